"""Check that every transfer has its reason, and every hand its transfers."""

from collections.abc import Iterator
from datetime import UTC, datetime

from django.utils import timezone

from accounts import ledger, starting_money
from accounts.models import StartingMoney, Transfer, TransferKind
from core.bulk import batches
from core.microseconds import from_microseconds
from games import hand_transfers
from games.audit.checks import tournaments
from games.audit.days import SETTLING_TIME
from games.audit.faults import Fault
from games.audit.models import Finding, Report
from games.jackpot.models import MeterRow
from games.models import Hand
from games.stored_rows import OPEN, HandRow, TransferRow, hand_rows, transfer_rows, windows

Movement = tuple[int, str, int, int | None]  # wallet, kind, amount, time
_SIDE_KINDS = frozenset(kind.value for kind in hand_transfers.SIDE_KINDS)
_KINDS_OF_A_HAND = _SIDE_KINDS | {kind.value for kind in hand_transfers.KINDS}
_KINDS_OF_STARTING_MONEY = (TransferKind.GRANT, TransferKind.REFILL)


def check_transfers(hands: list[HandRow], transfers: list[TransferRow]) -> Iterator[Finding]:
    """Check that each hand has just the transfers it calls for, and each transfer its reason.

    A hand's deal and its ending can fall in different stretches of time, so whatever has no partner
    in this one is looked up before it becomes a finding.
    """
    made = {row.key: row for row in transfers if _is_of_a_hand(row)}
    side = [made.pop(row.key) for row in transfers if row.kind in _SIDE_KINDS]
    yield from check_were_made(_called_for(hands), made)
    yield from _check_side_transfers(side)
    for keys in batches(list(made)):
        hand_ids = filter(None, map(hand_transfers.hand_id_in, keys))
        called_for = _called_for(hand_rows(Hand.objects.filter(pk__in=list(hand_ids))))
        for key in keys:
            yield from _compare(key, called_for.get(key), made[key])
    yield from _check_credits(transfers)


def check_were_made(
    called_for: dict[str, Movement], made: dict[str, TransferRow]
) -> Iterator[Finding]:
    """Check that these transfers were made, and take each out of `made`. Others are looked up."""
    for keys in batches([key for key in called_for if key not in made]):
        made |= {row.key: row for row in transfer_rows(Transfer.objects.filter(key__in=keys))}
    for key, movement in called_for.items():
        yield from _compare(key, movement, made.pop(key, None))


def _check_side_transfers(transfers: list[TransferRow]) -> Iterator[Finding]:
    """Check that the meter has a row that calls for each. `checks.meter` compares the amounts."""
    for some in batches(transfers):
        hand_ids = [hand_transfers.hand_id_in(row.key) for row in some]
        rows = MeterRow.objects.filter(hand__in=[*filter(None, hand_ids)])
        paid = dict(rows.values_list("hand", "payout_cents"))
        for row, hand_id in zip(some, hand_ids, strict=True):
            if hand_id and hand_id not in paid and row.kind == hand_transfers.SIDE_BET:
                yield Finding.of(Fault.SIDE_BET_WITHOUT_ROW, hand_id, row.wallet_id)
            elif hand_id not in paid or row.key not in [
                entry.key for entry in hand_transfers.for_the_side(str(hand_id), paid[hand_id])
            ]:
                yield from _compare(row.key, None, row)


def _check_credits(transfers: list[TransferRow]) -> Iterator[Finding]:
    """Check the transfers of no hand: one grant, refills, prizes, adjustments and a closure."""
    credits = [row for row in transfers if not _is_of_a_hand(row)]
    times = [row.made_at for row in credits if row.kind in _KINDS_OF_STARTING_MONEY]
    history = list(starting_money.begun_by(from_microseconds(max(times)))) if times else []
    for row in credits:
        if not _is_by_the_rules(row, history):
            yield from _compare(row.key, None, row)


def _is_of_a_hand(row: TransferRow) -> bool:
    return row.kind in _KINDS_OF_A_HAND or row.key.startswith("hand:")


def _in_force_for(row: TransferRow, history: list[StartingMoney]) -> StartingMoney:
    at = from_microseconds(row.made_at)
    return next((each for each in history if each.starts_at <= at), None) or StartingMoney()


def _is_by_the_rules(row: TransferRow, history: list[StartingMoney]) -> bool:
    """Judge a transfer of no hand. `history` has the starting amounts, the newest first."""
    if row.kind == TransferKind.GRANT:
        due = ledger.grant_of(row.wallet_id, _in_force_for(row, history).grant_cents)
        return (row.key, row.kind, row.amount_cents) == due
    if row.kind == TransferKind.REFILL:
        refill_cents = _in_force_for(row, history).refill_cents
        had_cents = refill_cents - row.amount_cents
        return (
            0 <= had_cents < starting_money.REFILL_BELOW_CENTS
            and row.balance_after_cents == refill_cents
        )
    if row.kind == TransferKind.CLOSURE:
        emptied = ledger.closure(row.wallet_id, abs(row.amount_cents))
        return (row.key, row.kind, row.amount_cents) == emptied and row.balance_after_cents == 0
    if row.kind == TransferKind.PRIZE:
        return tournaments.is_a_prize(row)
    return row.kind == TransferKind.ADJUSTMENT


def check_outside_the_day(report: Report) -> Iterator[Finding]:
    """Check open hands, and transfers dated in the future, which no hour of any day reads."""
    still_open = Hand.objects.filter(ended_at=None, dealt_at__lt=report.ends_at)
    yield from check_transfers(hand_rows(still_open), [])
    # A wrong clock can put honest transfers in the future too. Each of those has its reason, and is
    # audited on its own day.
    future = max(report.ends_at, timezone.now() + SETTLING_TIME), datetime.max.replace(tzinfo=UTC)
    for _, transfers in windows(*future):
        yield from check_transfers([], transfers)


def _called_for(hands: list[HandRow]) -> dict[str, Movement]:
    movements: dict[str, Movement] = {}
    for hand in hands:
        for key, kind, cents in hand_transfers.for_the_deal(hand.id, hand.record):
            movements[key] = (hand.player_id, kind, cents, hand.dealt_at)
        if hand.record.seat is not None:
            for key, kind, cents in hand_transfers.for_the_raise(hand.id, hand.record):
                movements[key] = (hand.player_id, kind, cents, hand.decided_at)
        if hand.state != OPEN:
            for key, kind, cents in hand_transfers.for_the_ending(hand.id, hand.state, hand.record):
                movements[key] = (hand.player_id, kind, cents, hand.ended_at)
    return movements


def _compare(key: str, expected: Movement | None, row: TransferRow | None) -> Iterator[Finding]:
    found = (row.wallet_id, row.kind, row.amount_cents, row.made_at) if row else None
    if expected == found:
        return
    if expected and found:
        fault = Fault.WRONG_TRANSFER
    else:
        fault = Fault.MISSING_TRANSFER if expected else Fault.STRAY_TRANSFER
    yield Finding.of(
        fault,
        hand_transfers.hand_id_in(key),
        next(movement[0] for movement in (expected, found) if movement),
        key=key,
        expected=_by_name(expected),
        found=_by_name(found),
    )


def _by_name(movement: Movement | None) -> dict[str, object] | None:
    return dict(zip(("player", "kind", "cents", "at"), movement, strict=True)) if movement else None
