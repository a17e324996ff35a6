"""Refusals: requests that are understood and turned down, and how they write a time.

A refusal that is raised inside a transaction moves no money. `casino.api` answers one with
a problem document, and a page shows its message.
"""

import math
from datetime import datetime, timedelta
from typing import ClassVar, NamedTuple

from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from core.money import dollars


class Refusal(Exception):
    """A request that is turned down.

    `code` is stable, for programs. The message is for the player, and says what to do.
    """

    code: ClassVar[str]

    def __init__(self, detail: str, **facts: object) -> None:
        super().__init__(detail)
        self.facts = facts


def format_time(moment: datetime) -> str:
    """Write a time in the player's zone and language: "1 March 2027 at 09:30 CET"."""
    local = _rounded_up(moment)
    return _("%(date)s at %(time)s") % {
        "date": date_format(local, _("j F Y")),
        "time": f"{local:%H:%M %Z}",
    }


def format_brief_time(moment: datetime) -> str:
    """Write a time as `format_time` does, but to fit in a menu: "1 Mar 2027, 09:30"."""
    return date_format(_rounded_up(moment), _("j M Y, H:i"))


def _rounded_up(moment: datetime) -> datetime:
    """Give a time in the player's zone, rounded up so that its minute is never too early."""
    return timezone.localtime(moment + timedelta(minutes=1, microseconds=-1))


class TooOften(Refusal):
    code = "throttled"

    def __init__(self, detail: str, seconds_to_wait: float) -> None:
        super().__init__(detail)
        self.seconds_to_wait = max(1, math.ceil(seconds_to_wait))


class ChangedTooOften(TooOften):
    def __init__(self, most: int, until: datetime) -> None:
        message = _(
            "Nothing was changed: you have done this %(most)s times in 24 hours. "
            "You can do it again on %(time)s."
        )
        seconds = (until - timezone.now()).total_seconds()
        super().__init__(message % {"most": most, "time": format_time(until)}, seconds)


class InsufficientFunds(Refusal):
    code = "insufficient_funds"

    def __init__(
        self, needed_cents: int, balance_cents: int, includes_a_raise: bool = False
    ) -> None:
        if includes_a_raise:
            message = _("Playing this hand to its end needs %(needed)s, and you have %(balance)s.")
        else:
            message = _("This bet needs %(needed)s, and you have %(balance)s.")
        amounts = {"needed": dollars(needed_cents), "balance": dollars(balance_cents)}
        super().__init__(message % amounts)


class Suspended(Refusal):
    code = "suspended"

    def __init__(self) -> None:
        super().__init__(
            _("Your account is suspended, so you cannot play on. Ask whoever runs this site.")
        )


class NameLocked(Refusal):
    code = "name_locked"


class TimedOut(Refusal):
    code = "timed_out"

    def __init__(self, until: datetime) -> None:
        message = _("You are taking a time-out until %(until)s.") % {"until": format_time(until)}
        super().__init__(message, lifts_at=until)


class OverTheLimit(NamedTuple):
    """How a bet stands against the daily loss limit. Bets count for the most they could lose."""

    limit_cents: int
    room_cents: int
    bet_cents: int
    smallest_bet_cents: int
    open_hands_cents: int
    day_ends_at: datetime
    lifts_at: datetime | None  # when this very bet will fit, if it ever will


class LimitReached(Refusal):
    code = "limit_reached"

    def __init__(self, limit: OverTheLimit) -> None:
        if limit.open_hands_cents:
            message = _(
                "This hand could lose %(bet)s, and your daily loss limit of %(limit)s "
                "leaves %(room)s beside your open hand."
            )
        else:
            message = _(
                "This hand could lose %(bet)s, and your daily loss limit of %(limit)s "
                "leaves %(room)s."
            )
        amounts = {
            "bet": dollars(limit.bet_cents),
            "limit": dollars(limit.limit_cents),
            "room": dollars(limit.room_cents),
        }
        advice = _advice_on_the_limit(limit)
        super().__init__(f"{message % amounts} {advice}", lifts_at=limit.lifts_at)


def _advice_on_the_limit(limit: OverTheLimit) -> str:
    if limit.lifts_at:
        return _("This lifts on %(time)s.") % {"time": format_time(limit.lifts_at)}
    if limit.smallest_bet_cents <= limit.room_cents:
        return _("Bet less.")
    if limit.smallest_bet_cents <= limit.limit_cents:
        advice = _("A smaller bet will fit in a new day, which starts on %(time)s.")
        return advice % {"time": format_time(limit.day_ends_at)}
    advice = _("Even the smallest bet in this game could lose %(amount)s.")
    return advice % {"amount": dollars(limit.smallest_bet_cents)}


class CannotBeDone(Refusal):
    """A refusal of something that is asked for on a page, and never through the API."""

    code = "invalid"
