"""The ledger: the only code that moves money into or out of a wallet."""

from collections.abc import Iterable, Sequence
from datetime import UTC, datetime, timedelta
from typing import Any, NamedTuple

from django.db import connection
from django.db.models import Max, Sum
from django.utils import timezone

from accounts import starting_money
from accounts.models import CLOCKS_MAY_DIFFER, Books, Sitting, Transfer, TransferKind, Wallet
from accounts.refusals import CannotBeDone, InsufficientFunds
from core import bulk, gaming_day
from core.money import dollars

# Every bet runs this, so it is written out: the ORM would build its SQL anew each time.
_READ_WALLET = """
    SELECT wallet.*, books.closed_until
    FROM accounts_wallet wallet LEFT JOIN accounts_books books ON TRUE
    WHERE wallet.player_id = %s
"""
_CHANGED_BY_A_POST = (
    *("balance_cents", "loss_day", "loss_cents"),
    *("sitting_began_at", "sitting_net_cents", "played_at"),
)


class Entry(NamedTuple):
    """A transfer to be made. No key can be used twice."""

    key: str
    kind: TransferKind
    amount_cents: int


def lock(player_id: int) -> Wallet:
    """Lock a player's wallet and return it.

    This is the first step of every write for a player, so that their requests take turns.
    """
    # SQLite needs no row lock, as its transaction is the lock.
    row_lock = "FOR UPDATE OF wallet" if connection.features.has_select_for_update else ""
    for wallet in Wallet.objects.raw(_READ_WALLET + row_lock, [player_id]):
        if wallet.closed_until:  # which SQLite gives without its zone
            wallet.closed_until = wallet.closed_until.replace(tzinfo=UTC)
        return wallet
    raise Wallet.DoesNotExist


def lock_all(player_ids: Iterable[int]) -> dict[int, Wallet]:
    """Lock many wallets with one statement, in the order that avoids a deadlock."""
    wallets = list(Wallet.objects.select_for_update().filter(pk__in=player_ids).order_by("pk"))
    for wallet in wallets[1:]:
        wallet.closed_until = wallets[0].closed_until
    return {wallet.pk: wallet for wallet in wallets}


def booking_time(wallet: Wallet) -> datetime:
    """Give the time at which to date a locked wallet's next transfers, which is normally now.

    If a wrong clock puts now inside a sealed day, the time is moved to after that day.
    """
    now = timezone.now()
    if wallet.closed_until is None or now >= wallet.closed_until:
        return now
    latest = wallet.transfers.aggregate(at=Max("made_at", default=now))["at"]
    return max(wallet.closed_until, latest + timedelta(microseconds=1))


def close_books(until: datetime) -> None:
    books = Books.objects.select_for_update().get_or_create(pk=1)[0]
    books.closed_until = max(until, books.closed_until or until)
    books.save()


def post(
    wallet: Wallet,
    entries: Sequence[Entry],
    at: datetime,
    lost_cents: int = 0,
    is_played: bool = False,
) -> None:
    """Make these transfers in order, in the transaction that locked `wallet`.

    `at` is its `booking_time`. If they end a hand, `lost_cents` is its net loss, which counts
    towards the day's limit. `is_played` says that the player made this move, and so is sitting.
    """
    transfers = [Transfer(**_apply(wallet, entry, at)) for entry in entries]
    _update_loss_and_sitting(wallet, min(at, timezone.now()), lost_cents, is_played)
    for transfer in transfers:
        transfer.save(force_insert=True)
    wallet.save(update_fields=_CHANGED_BY_A_POST)


class Batch:
    """Transfers by the thousand, for simulated players. They count towards no limit."""

    def __init__(self) -> None:
        self._transfers: list[dict[str, Any]] = []
        self._wallets: set[Wallet] = set()

    def post(self, wallet: Wallet, entries: Sequence[Entry], at: datetime) -> None:
        self._transfers += [_apply(wallet, entry, at) for entry in entries]
        self._wallets.add(wallet)

    def save(self) -> None:
        bulk.insert(Transfer, self._transfers)
        Wallet.objects.bulk_update(self._wallets, ["balance_cents"], batch_size=500)


def _apply(wallet: Wallet, entry: Entry, at: datetime) -> dict[str, Any]:
    """Change the wallet's balance, and give the columns of the transfer that records it."""
    if wallet.balance_cents + entry.amount_cents < 0:
        raise InsufficientFunds(-entry.amount_cents, wallet.balance_cents)
    wallet.balance_cents += entry.amount_cents
    return {
        "wallet_id": wallet.pk,
        "key": entry.key,
        "kind": entry.kind.value,
        "amount_cents": entry.amount_cents,
        "balance_after_cents": wallet.balance_cents,
        "made_at": at,
    }


def repair(wallet: Wallet) -> None:
    """Set a locked wallet's balance back to the sum of its transfers.

    The ledger is the truth and the balance only its sum, so this makes no transfer.
    """
    sum_cents = wallet.transfers.aggregate(cents=Sum("amount_cents", default=0))["cents"]
    if sum_cents == wallet.balance_cents:
        raise CannotBeDone("The balance already is the sum of its transfers.")
    if sum_cents < 0:
        raise CannotBeDone(
            f"The transfers come to {dollars(sum_cents)}, and no balance can be negative. "
            f"Credit {dollars(-sum_cents)} first."
        )
    wallet.balance_cents = sum_cents
    wallet.save(update_fields=["balance_cents"])


def _update_loss_and_sitting(
    wallet: Wallet, now: datetime, lost_cents: int, is_played: bool
) -> None:
    """Add to the day's loss and to the current sitting.

    Both go by the clock, even when the transfers have to be dated later.
    """
    sitting = wallet.sitting(now) or Sitting(now, now, 0)
    wallet.loss_cents = wallet.lost_cents(now) + lost_cents
    if wallet.loss_day != gaming_day.of(now + CLOCKS_MAY_DIFFER):
        wallet.loss_day = gaming_day.of(now)
    wallet.sitting_began_at = sitting.began_at
    wallet.sitting_net_cents = sitting.net_cents - lost_cents
    if is_played:
        wallet.played_at = now


def grant(player_id: int, at: datetime) -> Entry:
    """Give a new player's grant, of the amount in force at this time."""
    return grant_of(player_id, starting_money.in_force(at).grant_cents)


def grant_of(player_id: int, cents: int) -> Entry:
    return Entry(f"grant:{player_id}", TransferKind.GRANT, cents)


def refill(player_id: int, balance_cents: int, at: datetime) -> Entry:
    cents = starting_money.in_force(at).refill_cents - balance_cents
    return Entry(f"refill:{player_id}:{at.isoformat()}", TransferKind.REFILL, cents)


def closure(player_id: int, balance_cents: int) -> Entry:
    return Entry(f"closure:{player_id}", TransferKind.CLOSURE, -balance_cents)
