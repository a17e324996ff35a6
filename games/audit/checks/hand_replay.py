"""Check that every settled hand follows from its seeds, its decision and its own pay table."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from games.audit.faults import Fault
from games.audit.models import Finding, Report
from games.engine.replay import replay_main_bet
from games.models import PayTable
from games.stored_rows import SETTLED, HandRow

_FAULTS = {
    "commitment": Fault.WRONG_SEED,
    "dealt": Fault.WRONG_DEAL,
    "cards": Fault.WRONG_FINAL_CARDS,
    "dealer_cards": Fault.WRONG_DEALER_CARDS,
    "lines": Fault.WRONG_LINES,
    "category": Fault.WRONG_CATEGORY,
    "outcome": Fault.WRONG_OUTCOME,
    "stake_cents": Fault.WRONG_STAKE,
    "payout_cents": Fault.WRONG_PAYOUT,
}


def read_tables(pay_tables: Iterable[PayTable]) -> dict[int, Any]:
    """Read the pay tables, by id. A damaged one is left out, so each of its hands is a finding."""
    tables = {}
    for pay_table in pay_tables:
        try:
            tables[pay_table.id] = pay_table.read()
        except (LookupError, TypeError, ValueError):
            continue
    return tables


def check_hands(hands: Sequence[HandRow], tables: dict[int, Any]) -> Iterator[Finding]:
    yield from _replay([hand for hand in hands if hand.state == SETTLED], tables)
    yield from _check_void_hands(hands)


def _replay(settled: Iterable[HandRow], tables: dict[int, Any]) -> Iterator[Finding]:
    for hand in settled:
        table = tables.get(hand.pay_table_id)
        for wrong in replay_main_bet(hand.record, table):
            if wrong.name == "record":  # `found` is an exception's text, so it identifies nothing
                yield _finding(Fault.UNREADABLE_RECORD, hand, details={"found": wrong.found})
            else:
                fault = _FAULTS.get(wrong.name, Fault.UNREADABLE_FIELD)
                yield _finding(
                    fault, hand, line=wrong.line, expected=wrong.expected, found=wrong.found
                )


def _check_void_hands(hands: Iterable[HandRow]) -> Iterator[Finding]:
    """Find hands that were played out but are not settled.

    Only a hand that was never decided can be void. Voiding any other undoes a result.
    At a shared table a decision comes before its result, and so may stand alone.
    """
    for hand in hands:
        record = hand.record
        if hand.state != SETTLED and (
            (record.decision and record.seat is None)
            or (record.outcome or record.server_seed or record.draws or record.table_seeds)
        ):
            yield _finding(Fault.NOT_SETTLED, hand, expected=SETTLED, found=hand.state)


def check_pay_tables(pay_tables: Iterable[PayTable]) -> Iterator[Finding]:
    """Find pay tables that have changed since they were published.

    Each is compared with its own digest, and with the first sealed report that saw it.
    """
    sealed = Report.objects.sealings().order_by("date")
    for table in pay_tables:
        seen = sealed.filter(begun_at__gte=table.published_at).values_list("figures", flat=True)
        witnessed = (seen.first() or {}).get("pay_tables", {}).get(str(table.pk), table.digest)
        found = table.digest_of_terms()
        if expected := next((each for each in (table.digest, witnessed) if each != found), None):
            yield Finding.of(
                Fault.CHANGED_PAY_TABLE,
                game=table.game,
                pay_table=table.pk,
                expected=expected,
                found=found,
            )


def _finding(fault: Fault, hand: HandRow, **values: Any) -> Finding:
    """Make a finding that has enough of the hand for a reader who cannot look it up."""
    names = "game", "units", "unit_cents", "dealt", "cards", "dealer_cards", "category"
    recorded = {name: getattr(hand.record, name) for name in names}
    recorded |= {"lines": hand.record.lines, "ended_at": hand.ended_at}
    return Finding.of(fault, hand.id, hand.player_id, recorded=recorded, **values)
