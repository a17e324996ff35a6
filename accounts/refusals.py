"""A request that is understood and turned down. Raised inside a transaction, it moves nothing."""

from datetime import datetime, timedelta
from typing import ClassVar

from django.utils import timezone

from casino.common.money import dollars


class Refusal(Exception):
    """`code` is stable, for programs. The message is for the player, and says what to do."""

    code: ClassVar[str]

    def __init__(self, detail: str, **facts: object) -> None:
        super().__init__(detail)
        self.facts = facts


def format_time(moment: datetime, after_the_day: str = "%B %Y at %H:%M %Z") -> str:
    """In the player's time zone, and rounded up, so that the minute named is never too early."""
    local = timezone.localtime(moment + timedelta(minutes=1, microseconds=-1))
    return f"{local.day} {local:{after_the_day}}"


class InsufficientFunds(Refusal):
    code = "insufficient_funds"

    def __init__(self, needed_cents: int, balance_cents: int, purpose: str = "This bet") -> None:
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


class LimitReached(Refusal):
    code = "limit_reached"


class CannotBeDone(Refusal):
    """Of what is asked on a page, and never through the API."""

    code = "invalid"
