"""Do the hands, the transfers and the wallets agree?"""

from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from typing import TypeVar

from django.db.models import F, Q, Sum

from accounts.models import Transfer, Wallet
from accounts.money import dollars
from games import entries
from games.audit.models import Finding
from games.audit.rows import HandRow, TransferRow, hand_rows, transfer_rows
from games.models import Hand, State

T = TypeVar("T")
Movement = tuple[int, str, int, datetime | None]  # wallet, kind, amount, time
_BATCH = 500


def check_transfers(hands: list[HandRow], transfers: list[TransferRow]) -> Iterator[Finding]:
    """Each hand has just the transfers that it calls for, and each such transfer has its hand.

    A hand's deal and its ending can fall in different stretches of time, so whatever has no
    partner in this one is looked up before it becomes a finding.
    """
    made = {row.key: row for row in transfers if _is_of_a_hand(row)}
    called_for = _called_for(hands)

    for keys in _batches([key for key in called_for if key not in made]):
        made |= {row.key: row for row in transfer_rows(Transfer.objects.filter(key__in=keys))}
    for key, movement in called_for.items():
        yield from _compare(key, movement, made.pop(key, None))

    for keys in _batches(list(made)):
        hand_ids = filter(None, map(entries.hand_id_in, keys))
        called_for = _called_for(hand_rows(Hand.objects.filter(pk__in=list(hand_ids))))
        for key in keys:
            yield from _compare(key, called_for.get(key), made[key])


def _is_of_a_hand(transfer: TransferRow) -> bool:
    return transfer.kind in entries.KINDS or transfer.key.startswith("hand:")


def _called_for(hands: list[HandRow]) -> dict[str, Movement]:
    movements: dict[str, Movement] = {}
    for hand in hands:
        record = hand.record
        wager_cents = record.unit_cents * record.units
        for key, kind, cents in entries.for_the_deal(hand.id, wager_cents):
            movements[key] = (hand.player_id, kind, cents, hand.dealt_at)
        if hand.state != State.OPEN:
            for key, kind, cents in entries.for_the_ending(
                hand.id, hand.state, wager_cents, record.stake_cents, record.payout_cents
            ):
                movements[key] = (hand.player_id, kind, cents, hand.ended_at)
    return movements


def _compare(key: str, expected: Movement | None, row: TransferRow | None) -> Iterator[Finding]:
    found = (row.wallet_id, row.kind, row.amount_cents, row.made_at) if row else None
    if expected == found:
        return
    if expected and found:
        code, message = "wrong_transfer", f"Transfer {key} is not as its hand calls for."
    elif expected:
        code, message = "missing_transfer", f"Transfer {key} is missing."
    else:
        code, message = "stray_transfer", f"No hand calls for transfer {key}."
    yield Finding(
        code=code,
        message=message,
        hand_id=entries.hand_id_in(key),
        player_id=next(movement[0] for movement in (expected, found) if movement),
        expected=_in_words(expected),
        found=_in_words(found),
    )


def _in_words(movement: Movement | None) -> str:
    if movement is None:
        return "no transfer"
    wallet_id, kind, cents, at = movement
    when = f" at {at.astimezone(UTC):%Y-%m-%d %H:%M:%S.%f} UTC" if at else ""
    return f"{kind} of {dollars(cents)} for player {wallet_id}{when}"


def check_wallets() -> Iterator[Finding]:
    """Each wallet is summed in the statement that reads it, so play going on cannot mislead."""
    for ids in _batches(list(Wallet.objects.values_list("pk", flat=True))):
        wallets = Wallet.objects.filter(pk__in=ids).annotate(
            ledger_cents=Sum("transfers__amount_cents", default=0)
        )
        for wallet in wallets.exclude(balance_cents=F("ledger_cents")):
            yield Finding(
                code="wrong_balance",
                message="The wallet's balance is not the sum of its transfers.",
                player_id=wallet.pk,
                expected=dollars(wallet.ledger_cents),
                found=dollars(wallet.balance_cents),
            )


def balances_cents(at: datetime) -> int:
    earlier = Transfer.objects.filter(made_at__lt=at)
    return int(earlier.aggregate(cents=Sum("amount_cents", default=0))["cents"])


def open_stakes_cents(at: datetime) -> int:
    hands = Hand.objects.filter(Q(ended_at=None) | Q(ended_at__gte=at), dealt_at__lt=at)
    return int(hands.aggregate(cents=Sum(F("unit_cents") * F("units"), default=0))["cents"])


def _batches(items: Sequence[T]) -> Iterator[Sequence[T]]:
    return (items[start : start + _BATCH] for start in range(0, len(items), _BATCH))
