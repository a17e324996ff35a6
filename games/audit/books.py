"""Do the hands, the transfers and the wallets agree?"""

from collections.abc import Iterator
from datetime import datetime

from django.db.models import OuterRef, Subquery, Sum
from django.db.models.functions import Coalesce

from accounts.models import Transfer, Wallet
from accounts.money import dollars
from games import entries
from games.audit.days import SETTLING_TIME
from games.audit.models import Finding, Report
from games.audit.rows import (
    HandRow,
    TransferRow,
    batches,
    hand_rows,
    in_words,
    transfer_rows,
)
from games.models import Hand, State

Movement = tuple[int, str, int, int | None]  # wallet, kind, amount, time


def check_transfers(hands: list[HandRow], transfers: list[TransferRow]) -> Iterator[Finding]:
    """Each hand has just the transfers that it calls for, and each such transfer has its hand.

    A hand's deal and its ending can fall in different stretches of time, so whatever has no
    partner in this one is looked up before it becomes a finding.
    """
    made = {
        row.key: row for row in transfers if row.key[:5] == "hand:" or row.kind in entries.KINDS
    }
    called_for = _called_for(hands)

    for keys in batches([key for key in called_for if key not in made]):
        made |= {row.key: row for row in transfer_rows(Transfer.objects.filter(key__in=keys))}
    for key, movement in called_for.items():
        row = made.pop(key, None)
        if row is None or movement != (row.wallet_id, row.kind, row.amount_cents, row.made_at):
            yield from _compare(key, movement, row)

    for keys in batches(list(made)):
        hand_ids = filter(None, map(entries.hand_id_in, keys))
        called_for = _called_for(hand_rows(Hand.objects.filter(pk__in=list(hand_ids))))
        for key in keys:
            yield from _compare(key, called_for.get(key), made[key])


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
    return f"{kind} of {dollars(cents)} for player {wallet_id} at {in_words(at)}"


def balance(report: Report, moved_cents: int) -> tuple[dict[str, int], list[Finding]]:
    """The opening balances by the ledger, and the closing ones by the wallets.

    Each wallet is summed in the statement that reads it, so play going on cannot mislead.
    """
    wallets = Wallet.objects.annotate(
        ledger=_moved(),
        since_start=_moved(made_at__gte=report.starts_at),
        since_end=_moved(made_at__gte=report.ends_at),
    ).values_list("pk", "balance_cents", "ledger", "since_start", "since_end")
    player_ids = list(Wallet.objects.values_list("pk", flat=True))
    opening_cents = closing_cents = 0
    findings = []
    for ids in batches(player_ids):
        for player_id, held, ledger, since_start, since_end in wallets.filter(pk__in=ids):
            opening_cents += ledger - since_start
            closing_cents += held - since_end
            if held != ledger:
                message = "The wallet's balance is not the sum of its transfers."
                findings.append(_off("wrong_balance", message, ledger, held, player_id))

    if report.begun_at < report.ends_at + SETTLING_TIME:
        # Bets timed just before the end may have committed after their hour was read.
        closing_cents = opening_cents + moved_cents
    elif closing_cents != opening_cents + moved_cents:
        message = (
            "The opening balances and the day's transfers do not come to the closing balances."
        )
        findings.append(
            _off("books_do_not_balance", message, opening_cents + moved_cents, closing_cents)
        )
    return {
        "wallets": len(player_ids),
        "opening_cents": opening_cents,
        "closing_cents": closing_cents,
        "open_stakes_cents": _open_stakes_cents(report.ends_at),
    }, findings


def _moved(**when: datetime) -> Coalesce:
    transfers = Transfer.objects.filter(wallet=OuterRef("pk"), **when).values("wallet")
    return Coalesce(Subquery(transfers.annotate(cents=Sum("amount_cents")).values("cents")), 0)


def _off(
    code: str, message: str, expected: int, found: int, player_id: int | None = None
) -> Finding:
    """As play goes on both amounts change, but the same fault is off by the same."""
    return Finding(
        code=code,
        message=message,
        player_id=player_id,
        expected=dollars(expected),
        found=dollars(found),
        identity=f"off by {found - expected}",
    )


def _open_stakes_cents(at: datetime) -> int:
    """One statement of two parts, each of which has an index."""
    dealt = Hand.objects.filter(dealt_at__lt=at).values_list("id", "unit_cents", "units")
    hands = dealt.filter(state=State.OPEN).union(dealt.filter(ended_at__gte=at))
    return sum(unit_cents * units for _, unit_cents, units in hands)
