"""The reasons for refusing a bet or a decision, each with its code in the API."""

from typing import Any
from uuid import UUID

from django.utils.translation import gettext as _

from accounts.refusals import Refusal
from core.money import dollars
from games.engine import Rules


class NoSuchHand(Refusal):
    code = "not_found"

    def __init__(self) -> None:
        super().__init__(_("You have no hand with this id that takes this decision."))


class HandOpen(Refusal):
    code = "hand_open"

    def __init__(self, hand_id: UUID) -> None:
        super().__init__(_("Finish your open hand before you start another."), hand_id=hand_id)


class NeededByAnOpenHand(Refusal):
    code = "insufficient_funds"

    def __init__(self, rules: Rules[Any, Any], needed_cents: int, left_cents: int) -> None:
        message = _(
            "Your open hand of %(game)s needs %(needed)s for its bet, "
            "and this one would leave you %(left)s."
        )
        values = {"game": rules.name, "needed": dollars(needed_cents), "left": dollars(left_cents)}
        super().__init__(message % values, open_game=rules.slug)


class HandSettled(Refusal):
    code = "hand_settled"

    def __init__(self) -> None:
        super().__init__(_("This hand has already ended, with another decision."))


class StaleCommitment(Refusal):
    code = "stale_commitment"

    def __init__(self, current: str) -> None:
        super().__init__(
            _("That commitment is used or unknown. Bet again with the current one."),
            commitment=current,
        )


class StalePayTable(Refusal):
    code = "stale_pay_table"

    def __init__(self) -> None:
        super().__init__(_("The pay table has changed. Look at the new one before you bet."))


class StaleSideTerms(Refusal):
    code = "stale_pay_table"

    def __init__(self) -> None:
        super().__init__(
            _("The side bet’s terms have changed. Look at the new ones before you bet.")
        )


class GameClosed(Refusal):
    code = "game_closed"

    def __init__(self, name: str) -> None:
        message = _("%(game)s is closed for now, so no new hand can start. Try again later.")
        super().__init__(message % {"game": name})


class SideBetClosed(Refusal):
    code = "side_bet_closed"

    def __init__(self) -> None:
        super().__init__(_("No bet was taken: the side bet is closed for now. Deal without it."))


class WrongDealingKey(Refusal):
    """Its message is for the operator, and is logged, so it stays in English."""

    code = "unavailable"

    def __init__(self) -> None:
        super().__init__(
            "The site cannot deal: its dealing key is not the one that made its commitments. "
            "An operator must put back dealing.key or CASINO_DEALING_KEY, or run `casino rekey`."
        )
