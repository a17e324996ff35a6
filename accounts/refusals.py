"""Refusals: requests that are understood and turned down.

A refusal that is raised inside a transaction moves no money.
"""

from datetime import datetime, timedelta
from typing import ClassVar, NamedTuple

from django.utils import timezone

from casino.common.money import dollars


class Refusal(Exception):
    """A request that is turned down.

    `code` is stable, for programs. The message is for the player, and says what to do.
    """

    code: ClassVar[str]

    def __init__(self, detail: str, **facts: object) -> None:
        super().__init__(detail)
        self.facts = facts


def format_time(moment: datetime, after_the_day: str = "%B %Y at %H:%M %Z") -> str:
    """Write a time in the player's zone, rounded up so that its minute is never too early."""
    local = timezone.localtime(moment + timedelta(minutes=1, microseconds=-1))
    return f"{local.day} {local:{after_the_day}}"


class InsufficientFunds(Refusal):
    code = "insufficient_funds"

    def __init__(
        self, needed_cents: int, balance_cents: int, includes_a_raise: bool = False
    ) -> None:
        purpose = "Playing this hand to its end" if includes_a_raise else "This bet"
        super().__init__(
            f"{purpose} needs {dollars(needed_cents)}, and you have {dollars(balance_cents)}."
        )


class Suspended(Refusal):
    code = "suspended"

    def __init__(self) -> None:
        super().__init__(
            "Your account is suspended, so you cannot play on. Ask whoever runs this site."
        )


class TimedOut(Refusal):
    code = "timed_out"

    def __init__(self, until: datetime) -> None:
        super().__init__(f"You are taking a time-out until {format_time(until)}.", lifts_at=until)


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
        if limit.lifts_at:
            advice = f"This lifts on {format_time(limit.lifts_at)}."
        elif limit.smallest_bet_cents <= limit.room_cents:
            advice = "Bet less."
        elif limit.smallest_bet_cents <= limit.limit_cents:
            new_day = format_time(limit.day_ends_at)
            advice = f"A smaller bet will fit in a new day, which starts on {new_day}."
        else:
            smallest = dollars(limit.smallest_bet_cents)
            advice = f"Even the smallest bet in this game could lose {smallest}."
        super().__init__(
            f"This hand could lose {dollars(limit.bet_cents)}, and your daily loss limit of "
            f"{dollars(limit.limit_cents)} leaves {dollars(limit.room_cents)}"
            f"{' beside your open hand' if limit.open_hands_cents else ''}. {advice}",
            lifts_at=limit.lifts_at,
        )


class CannotBeDone(Refusal):
    """A refusal of something that is asked for on a page, and never through the API."""

    code = "invalid"
