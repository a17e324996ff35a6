"""A gaming day runs from midnight to midnight in the site's time zone, whoever is looking."""

from datetime import UTC, date, datetime, time, timedelta

from django.utils import timezone


def of(moment: datetime) -> date:
    return moment.astimezone(timezone.get_default_timezone()).date()


def today() -> date:
    return of(timezone.now())


def moment(day: date, clock: time = time.min) -> datetime:
    return datetime.combine(day, clock, timezone.get_default_timezone()).astimezone(UTC)


def end(during: datetime) -> datetime:
    return moment(of(during) + timedelta(days=1))
