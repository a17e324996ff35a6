"""A request that is understood and turned down. Raised inside a transaction, it moves nothing."""

from typing import ClassVar

from accounts.money import dollars


class Refusal(Exception):
    """`code` is stable, for programs. The message is for the player, and says what to do."""

    code: ClassVar[str]

    def __init__(self, detail: str, **facts: object) -> None:
        super().__init__(detail)
        self.facts = facts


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
            "Your account is suspended, so you cannot start a hand. Ask whoever runs this site."
        )


class CannotBeDone(Refusal):
    """Of what is asked on a page, and never through the API."""

    code = "invalid"
