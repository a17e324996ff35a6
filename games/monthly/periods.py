"""Which days a month's report covers: those that are sealed, and never any other."""

from dataclasses import dataclass
from datetime import date, datetime

from django.db.models import Count, Max, Min, QuerySet
from django.utils import dateformat, timezone

from accounts.models import Transfer
from core import gaming_day
from core.months import Month
from games.audit.models import Report
from games.models import PayTable


class NoReport(Exception):
    """A month has no report. The message says why."""


class NoSuchMonth(NoReport):
    """The month is still to come, or was over before the site opened."""


@dataclass(frozen=True)
class Period:
    """The sealed days of a month, with the bounds that they were sealed with."""

    month: Month
    first_day: date
    last_day: date
    starts_at: datetime
    ends_at: datetime

    @property
    def is_whole(self) -> bool:
        """Whether no day is still to be sealed. The site's first month may begin late."""
        return self.last_day == self.month.last_day

    @property
    def begins_late(self) -> bool:
        return self.first_day > self.month.first_day

    @property
    def is_over(self) -> bool:
        return gaming_day.today() > self.month.last_day

    @property
    def dates(self) -> str:
        last = _in_words(self.last_day)
        return f"{self.first_day.day} to {last}" if self.first_day < self.last_day else last

    def sealings(self) -> QuerySet[Report]:
        days = Report.objects.sealings().filter(date__range=(self.first_day, self.last_day))
        return days.order_by("date")


def of(month: Month) -> Period:
    """Give the month's sealed days, or raise `NoReport`."""
    opened_at, now = _opened_at(), timezone.now()
    opened_on, today = gaming_day.of(opened_at), gaming_day.of(now)
    # The audit may seal the eve of the opening. Under a wrong clock, it seals days still to come.
    sealed = Report.objects.sealings().finished().filter(ends_at__gt=opened_at, ends_at__lte=now)
    found = sealed.filter(date__range=(month.first_day, month.last_day)).aggregate(
        count=Count("pk"),
        first=Min("date"),
        last=Max("date"),
        start=Min("starts_at"),
        end=Max("ends_at"),
    )
    if found["count"]:
        period = Period(month, found["first"], found["last"], found["start"], found["end"])
        first_due = period.first_day if period.starts_at <= opened_at else month.first_day
        if found["count"] <= (period.last_day - first_due).days:
            raise NoReport(f"The audit of a day in {month.name} is missing, so it has no report.")
        return period
    if month.first_day > today:
        raise NoSuchMonth(f"{month.name} has not begun: today is {_in_words(today)}.")
    if month.last_day < opened_on:
        raise NoSuchMonth(f"{month.name} is before the site opened, on {_in_words(opened_on)}.")
    raise NoReport(f"No day of {month.name} is sealed yet. The audit seals each day once it ends.")


def if_any(month: Month) -> Period | None:
    try:
        return of(month)
    except NoReport:
        return None


def is_whole(month: Month) -> bool:
    period = if_any(month)
    return period is not None and period.is_whole


def every_month() -> list[Month]:
    """List the months since the site opened, the newest first."""
    first, months = Month.of(gaming_day.of(_opened_at())), [Month.of(gaming_day.today())]
    while months[-1] > first:
        months.append(months[-1].previous)
    return months


def _opened_at() -> datetime:
    """Give the time of the first start, or of the first money if simulated play dated it sooner."""
    first_table_at = PayTable.objects.aggregate(at=Min("published_at"))["at"]
    first_money_at = Transfer.objects.aggregate(at=Min("made_at"))["at"]
    opened_at: datetime = min(first_table_at, first_money_at or first_table_at)
    return opened_at


def _in_words(day: date) -> str:
    return dateformat.format(day, "j F Y")
