"""The only way that money moves."""

from collections.abc import Sequence
from datetime import date, datetime
from typing import NamedTuple

from django.utils import timezone

from accounts import gaming_day, rows
from accounts.models import Kind, Transfer, User, Wallet
from accounts.refusals import InsufficientFunds

GRANT_CENTS = 1000_00
REFILL_BELOW_CENTS = 25_00


class Entry(NamedTuple):
    """A transfer to be made. No key can be used twice."""

    key: str
    kind: Kind
    amount_cents: int


def lock(player_id: int) -> Wallet:
    """The first step of every write for a player, so that their requests take turns."""
    (wallet,) = rows.select(Wallet, lock=True, player_id=player_id)
    return wallet


def balance_after(balance_cents: int, entry: Entry) -> int:
    if balance_cents + entry.amount_cents < 0:
        raise InsufficientFunds(-entry.amount_cents, balance_cents)
    return balance_cents + entry.amount_cents


def post(wallet: Wallet, entries: Sequence[Entry], at: datetime, lost_cents: int = 0) -> None:
    """Make these transfers in order, in the transaction that locked `wallet`.

    If they end a hand, `lost_cents` is its net loss, which counts towards the day's limit.
    """
    balance_cents = wallet.balance_cents
    transfers = []
    for entry in entries:
        balance_cents = balance_after(balance_cents, entry)
        transfers.append(
            Transfer(
                wallet_id=wallet.pk,
                balance_after_cents=balance_cents,
                made_at=at,
                **entry._asdict(),
            )
        )
    rows.insert(*transfers)
    rows.update(
        wallet,
        balance_cents=balance_cents,
        loss_cents=wallet.lost_cents(at) + lost_cents,
        loss_day=max(gaming_day.of(at), wallet.loss_day or date.min),
    )


def grant(player_id: int) -> Entry:
    return Entry(f"grant:{player_id}", Kind.GRANT, GRANT_CENTS)


def refill(player_id: int, balance_cents: int, at: datetime) -> Entry:
    return Entry(f"refill:{player_id}:{at.isoformat()}", Kind.REFILL, GRANT_CENTS - balance_cents)


def closure(player_id: int, balance_cents: int) -> Entry:
    return Entry(f"closure:{player_id}", Kind.CLOSURE, -balance_cents)


def open_wallet(player: User) -> None:
    wallet = Wallet.objects.create(player_id=player.pk)
    post(wallet, [grant(player.pk)], timezone.now())
