"""Cut a report's day into hours, each of which is a row of work."""

from datetime import datetime, timedelta

from django.db.models import Model

from accounts.models import Transfer
from games.audit import seal
from games.audit.models import Hour, Report
from games.jackpot.models import MeterRow
from games.models import Hand
from games.tables.models import Round

# Every kind of record that `examine_hour` reads, with the time that puts it in an hour.
_DATED_BY: dict[type[Model], str] = {
    Hand: "ended_at",
    Transfer: "made_at",
    MeterRow: "made_at",
    Round: "ended_at",
}


def hours_of(report: Report) -> list[Hour]:
    """Give the unsaved hours. Those before the first record and after the last are already done.

    That makes a year of empty days quick to audit.
    """
    times = _first_and_last_times(report)
    empty_result = Hour.result_without_sums(seal.hour_digest(report).finish())
    hours, starts_at = [], report.starts_at
    while starts_at < report.ends_at:
        ends_at = min(starts_at + timedelta(hours=1), report.ends_at)
        hour = Hour(report=report, starts_at=starts_at, ends_at=ends_at)
        # In the last hour of today so far, a bet may still be on its way into the database.
        is_last = ends_at == report.ends_at
        if not times or ends_at <= min(times) or (starts_at > max(times) and not is_last):
            hour.result = empty_result
        hours.append(hour)
        starts_at = ends_at
    return hours


def _first_and_last_times(report: Report) -> list[datetime]:
    """Give those of each kind of record. Each is one step in an index, however busy the day."""
    times = []
    for model, field in _DATED_BY.items():
        within = {f"{field}__gte": report.starts_at, f"{field}__lt": report.ends_at}
        in_order = model._default_manager.filter(**within).order_by(field)
        if first := in_order.values_list(field, flat=True).first():
            times += [first, in_order.values_list(field, flat=True).last() or first]
    return times
