"""Check that every settled hand follows from its seeds, its decision and its own pay table."""

from collections.abc import Iterable, Iterator
from typing import Any
from uuid import UUID

from casino.common.microseconds import format_exact_time
from casino.common.money import dollars
from games.audit.models import Finding, Purpose, Report
from games.engine import replay
from games.models import PayTable
from games.stored_rows import SETTLED, HandRow

_WRONG = {
    "commitment": ("wrong_seed", "The revealed seed does not match the commitment."),
    "dealt": ("wrong_cards", "The cards dealt do not follow from the seeds."),
    "cards": ("wrong_cards", "The final cards do not follow from the seeds and the decision."),
    "dealer_cards": ("wrong_cards", "The dealer's cards do not follow from the seeds."),
    "lines": ("wrong_result", "The hand does not have a draw for each line that was bet."),
    "category": ("wrong_result", "The category is not the one that the cards make."),
    "outcome": ("wrong_result", "The outcome does not follow from the cards and the decision."),
    "stake_cents": ("wrong_stake", "The stake does not follow from the wager and the decision."),
    "payout_cents": ("wrong_payout", "The payout is not what the hand's pay table gives."),
}
_UNREADABLE = ("unreadable_hand", "The hand's record or its pay table is damaged.")


def read_tables(pay_tables: Iterable[PayTable]) -> dict[int, Any]:
    """Read the pay tables, by id. A damaged one is left out, so each of its hands is a finding."""
    tables = {}
    for pay_table in pay_tables:
        try:
            tables[pay_table.id] = pay_table.read()
        except (LookupError, TypeError, ValueError):
            continue
    return tables


def check_hands(hands: Iterable[HandRow], tables: dict[int, Any]) -> Iterator[Finding]:
    for hand in hands:
        table = tables.get(hand.pay_table_id)
        for field, expected, found in replay(hand.record, table, hand.lines, hand.draws):
            line, separator, name = field.rpartition(": ")
            code, message = _WRONG.get(name, _UNREADABLE)
            yield Finding(
                code=code,
                message=f"{line.capitalize()}{separator}{message} ({_described(hand)})",
                hand_id=UUID(hand.id),
                player_id=hand.player_id,
                expected=_shown(field, expected),
                found=_shown(field, found),
            )


def check_void_hands(hands: Iterable[HandRow]) -> Iterator[Finding]:
    """Find hands that were played out but are not settled.

    Only a hand that was never decided can be void. Voiding any other undoes a result.
    """
    for hand in hands:
        record = hand.record
        if hand.state != SETTLED and (
            record.decision or record.outcome or record.server_seed or hand.draws
        ):
            yield Finding(
                code="wrong_result",
                message=f"A hand that was played out is not settled. ({_described(hand)})",
                hand_id=UUID(hand.id),
                player_id=hand.player_id,
                expected=SETTLED,
                found=hand.state,
            )


def check_pay_tables(pay_tables: Iterable[PayTable]) -> Iterator[Finding]:
    """Find pay tables that have changed since they were published.

    Each is compared with its own digest, and with the first sealed report that saw it.
    """
    sealed = Report.objects.filter(purpose=Purpose.SEALING).order_by("date")
    for table in pay_tables:
        seen = sealed.filter(begun_at__gte=table.published_at).values_list("figures", flat=True)
        witnessed = (seen.first() or {}).get("pay_tables", {}).get(str(table.pk), table.digest)
        found = table.digest_of_terms()
        if expected := next((each for each in (table.digest, witnessed) if each != found), None):
            message = f"{table} has been changed since it was published."
            yield Finding(code="changed_pay_table", message=message, expected=expected, found=found)


def _described(hand: HandRow) -> str:
    """Describe a hand well enough for a reader who cannot look it up."""
    record = hand.record
    against = f" against {record.dealer_cards}" if record.dealer_cards else ""
    lines = f" on {hand.lines} lines" if hand.lines != 1 else ""
    return (
        f"Recorded: {record.game}, {record.units} × {record.unit_cents}¢{lines}, "
        f"dealt {record.dealt}, "
        f"ended with {record.cards}{against}, {record.category}, "
        f"at {format_exact_time(hand.ended_at)}."
    )


def _shown(field: str, value: object) -> str:
    return dollars(value) if field.endswith("_cents") and isinstance(value, int) else str(value)
