"""When a day begins, ends and falls due for its audit, and whether the clock has gone back."""

from datetime import date, datetime, timedelta

from django.conf import settings
from django.db.models import Max, Min
from django.utils import timezone

from accounts.models import Books, StartingMoney, Transfer
from core import gaming_day
from games.audit.models import TIME_ALLOWED, Day, Report
from games.jackpot.models import MeterRow
from games.models import Hand, PayTable

ONE_DAY = timedelta(days=1)
# A bet takes the time before it commits, so rows can still arrive just after midnight.
SETTLING_TIME = timedelta(minutes=5)


def bounds(day: date) -> tuple[datetime, datetime]:
    """Give the start and the end of a gaming day.

    A sealed day keeps its bounds, so a change of time zone leaves no cent in two days or in none.
    """
    if sealed := Day.objects.filter(date=day).first():
        return sealed.starts_at, sealed.ends_at
    before = Day.objects.filter(date=day - ONE_DAY).first()
    starts_at = before.ends_at if before else gaming_day.moment(day)
    return starts_at, max(starts_at, gaming_day.moment(day + ONE_DAY))


def can_be_sealed(day: date) -> bool:
    return timezone.now() >= bounds(day)[1] + SETTLING_TIME


def audit_time(day: date) -> datetime:
    """Give the time at which the nightly audit of `day` falls due."""
    return gaming_day.moment(day + ONE_DAY, settings.CASINO_AUDIT_TIME)


def last_due() -> date:
    """Give the latest day whose nightly audit has fallen due."""
    yesterday = timezone.localdate() - ONE_DAY
    is_due = timezone.now() >= audit_time(yesterday) and can_be_sealed(yesterday)
    return yesterday if is_due else yesterday - ONE_DAY


def next_to_seal() -> date:
    # This goes by the reports, so that a deleted seal is a finding and halts no later night.
    sealed = Report.objects.sealings().finished()
    if last := sealed.order_by("date").values_list("date", flat=True).last():
        return last + ONE_DAY
    # The first day is that of the first money, or of the first audit time the site was there for.
    opened_at = PayTable.objects.aggregate(at=Min("published_at"))["at"]
    eve = timezone.localdate(opened_at) - ONE_DAY
    first = eve if audit_time(eve) >= opened_at.replace(second=0, microsecond=0) else eve + ONE_DAY
    first_money_at = Transfer.objects.aggregate(at=Min("made_at"))["at"]
    return min(first, timezone.localdate(first_money_at)) if first_money_at else first


def overdue() -> date | None:
    """Give the first day whose nightly audit should have finished by now, and has not."""
    day = next_to_seal()
    return day if timezone.now() >= audit_time(day) + SETTLING_TIME + TIME_ALLOWED else None


def closed_ahead_until() -> datetime | None:
    """Give the end of the last sealed day, if by this clock that day is not over yet."""
    books = Books.objects.filter(closed_until__gt=timezone.now()).first()
    return books.closed_until if books else None


def records_ahead_until() -> datetime | None:
    """Give the time of the latest record, if it is further ahead than machines' clocks differ."""
    latest = (
        Transfer.objects.aggregate(at=Max("made_at"))["at"],
        Hand.objects.aggregate(at=Max("ended_at"))["at"],
        StartingMoney.objects.aggregate(at=Max("starts_at"))["at"],
        MeterRow.objects.aggregate(at=Max("made_at"))["at"],
    )
    ahead = [at for at in latest if at and at > timezone.now() + SETTLING_TIME]
    return max(filter(None, [closed_ahead_until(), *ahead]), default=None)
