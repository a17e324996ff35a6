"""The ledger: the only code that moves money into or out of a wallet."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from django.db.models import Max
from django.utils import timezone

from accounts import gaming_day, starting_money, wallet_queries
from accounts.models import CLOCKS_MAY_DIFFER, Books, Sitting, Transfer, TransferKind, Wallet
from accounts.refusals import InsufficientFunds
from casino.common import sql


class Entry(NamedTuple):
    """A transfer to be made. No key can be used twice."""

    key: str
    kind: TransferKind
    amount_cents: int


def lock(player_id: int) -> Wallet:
    """Lock a player's wallet and return it.

    This is the first step of every write for a player, so that their requests take turns.
    """
    return wallet_queries.read_and_lock(player_id)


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


def balance_after(balance_cents: int, entry: Entry) -> int:
    if balance_cents + entry.amount_cents < 0:
        raise InsufficientFunds(-entry.amount_cents, balance_cents)
    return balance_cents + entry.amount_cents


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
    balance_cents, transfers = wallet.balance_cents, []
    for entry in entries:
        balance_cents = balance_after(balance_cents, entry)
        transfers.append(transfer_row(wallet.pk, entry, balance_cents, at))
    _update_loss_and_sitting(wallet, min(at, timezone.now()), lost_cents, is_played)
    wallet.balance_cents = balance_cents
    sql.insert(Transfer, transfers)
    wallet_queries.save_totals(wallet)


def transfer_row(
    wallet_id: int, entry: Entry, balance_after_cents: int, at: datetime
) -> dict[str, Any]:
    return {
        "wallet_id": wallet_id,
        "key": entry.key,
        "kind": entry.kind.value,
        "amount_cents": entry.amount_cents,
        "balance_after_cents": balance_after_cents,
        "made_at": at,
    }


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
