"""Count a month's members as they were then, whatever has become of their accounts since."""

from datetime import date, datetime
from typing import NamedTuple

from django.db.models import Exists, OuterRef

from accounts.models import Action, Event, User
from games.audit.models import Finding, PlayerLuck, Report
from games.models import Hand, State
from games.monthly.periods import Period


class Members(NamedTuple):
    """`at_the_start`, plus `new` and less `closed`, is `at_the_end`."""

    at_the_start: int
    new: int
    closed: int
    at_the_end: int
    active: int
    lapsed: int
    guests_who_played: int

    @property
    def players(self) -> int:
        return self.active + self.guests_who_played


def count(period: Period) -> Members:
    # A guest is a member from when they signed up, and not from their first visit.
    joined_at = dict(User.objects.filter(is_guest=False).values_list("pk", "date_joined"))
    joined_at |= _when(Action.GUEST_SIGNED_UP)
    closed_at = _when(Action.ACCOUNT_CLOSED)

    joined = _before(period.ends_at, joined_at)
    earlier = _before(period.starts_at, joined_at)
    at_the_start = earlier - _before(period.starts_at, closed_at)
    at_the_end = joined - _before(period.ends_at, closed_at)
    new = joined - earlier

    previous = period.month.previous
    played = _who_played(period.first_day, period.last_day)
    played_before = _who_played(previous.first_day, previous.last_day)
    return Members(
        at_the_start=len(at_the_start),
        new=len(new),
        closed=len((at_the_start | new) - at_the_end),
        at_the_end=len(at_the_end),
        active=len(played & joined),
        lapsed=len((at_the_end & played_before) - played),
        guests_who_played=len(played - joined),
    )


def _when(action: Action) -> dict[int, datetime]:
    return dict(Event.objects.filter(action=action).values_list("player", "made_at"))


def _before(moment: datetime, times: dict[int, datetime]) -> set[int]:
    return {player_id for player_id, at in times.items() if at < moment}


def _who_played(first: date, last: date) -> set[int]:
    """Ask the sealed days, which keep the luck of sound hands, and a finding for any other."""
    luck = PlayerLuck.objects.filter(date__range=(first, last))
    ended_that_day = Hand.objects.filter(
        pk=OuterRef("hand_id"),
        player=OuterRef("player_id"),
        state=State.SETTLED,
        ended_at__gte=OuterRef("report__starts_at"),
        ended_at__lt=OuterRef("report__ends_at"),
    )
    sealings = Report.objects.sealings().filter(date__range=(first, last))
    faulty = Finding.objects.filter(Exists(ended_that_day), report__in=sealings).order_by()
    return {row["player_id"] for row in luck.values("player_id").union(faulty.values("player_id"))}
