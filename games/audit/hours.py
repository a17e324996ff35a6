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
    """Give the unsaved hours. The empty ones are already done, so a year of them is quick."""
    hours, starts_at = [], report.starts_at
    while starts_at < report.ends_at:
        ends_at = min(starts_at + timedelta(hours=1), report.ends_at)
        hours.append(Hour(report=report, starts_at=starts_at, ends_at=ends_at))
        starts_at = ends_at
    empty_result = Hour.result_without_sums(seal.hour_digest(report).finish())
    for hour in _empty_ones(hours):
        hour.result = empty_result
    return hours


def _empty_ones(hours: list[Hour]) -> list[Hour]:
    """Give the hours that have no record, found by bisection."""
    if not hours or not _has_records(hours[0].starts_at, hours[-1].ends_at):
        return hours
    half = len(hours) // 2
    return _empty_ones(hours[:half]) + _empty_ones(hours[half:]) if half else []


def _has_records(starts_at: datetime, ends_at: datetime) -> bool:
    """Let the database compare the times, as one that was edited by hand may not be readable."""
    return any(
        model._default_manager.filter(
            **{f"{field}__gte": starts_at, f"{field}__lt": ends_at}
        ).exists()
        for model, field in _DATED_BY.items()
    )
