"""Noticing that the clock is wrong, or was: the site's records go on past the present."""

from datetime import datetime

from django.db.models import Max
from django.utils import timezone

from accounts.models import Books, StartingMoney, Transfer
from games.audit.days import SETTLING_TIME
from games.jackpot.models import MeterRow
from games.models import Hand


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
