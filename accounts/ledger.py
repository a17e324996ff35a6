"""The only way that money moves."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from django.db.models import Max
from django.utils import timezone

from accounts import gaming_day, rows
from accounts.models import CLOCKS_MAY_DIFFER, Books, Sitting, Transfer, TransferKind, User, Wallet
from accounts.refusals import InsufficientFunds

GRANT_CENTS = 1000_00
REFILL_BELOW_CENTS = 25_00
_CLOSED_UNTIL = Books._meta.get_field("closed_until")


class Entry(NamedTuple):
    """A transfer to be made. No key can be used twice."""

    key: str
    kind: TransferKind
    amount_cents: int


def lock(player_id: int) -> Wallet:
    """The first step of every write for a player, so that their requests take turns."""
    (wallet,) = rows.select(Wallet, lock=True, also=_CLOSED_UNTIL, player_id=player_id)
    return wallet


def booking_time(wallet: Wallet) -> datetime:
    """Now, for a locked wallet. But a wrong clock never dates anything in a day that is sealed."""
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
    counts = _counts_after(wallet, min(at, timezone.now()), lost_cents, is_played)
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
    rows.update(wallet, balance_cents=balance_cents, **counts)


def _counts_after(
    wallet: Wallet, now: datetime, lost_cents: int, is_played: bool
) -> dict[str, Any]:
    """The day's loss and the sitting go by the clock, even where a booking cannot."""
    is_counting = wallet.loss_day == gaming_day.of(now + CLOCKS_MAY_DIFFER)
    sitting = wallet.sitting(now) or Sitting(now, now, 0)
    return {
        "loss_day": wallet.loss_day if is_counting else gaming_day.of(now),
        "loss_cents": wallet.lost_cents(now) + lost_cents,
        "sitting_began_at": sitting.began_at,
        "sitting_net_cents": sitting.net_cents - lost_cents,
        "played_at": now if is_played else wallet.played_at,
    }


def grant(player_id: int) -> Entry:
    return Entry(f"grant:{player_id}", TransferKind.GRANT, GRANT_CENTS)


def refill(player_id: int, balance_cents: int, at: datetime) -> Entry:
    return Entry(
        f"refill:{player_id}:{at.isoformat()}", TransferKind.REFILL, GRANT_CENTS - balance_cents
    )


def closure(player_id: int, balance_cents: int) -> Entry:
    return Entry(f"closure:{player_id}", TransferKind.CLOSURE, -balance_cents)


def open_wallet(player: User) -> None:
    Wallet.objects.create(player_id=player.pk)
    wallet = lock(player.pk)
    post(wallet, [grant(player.pk)], booking_time(wallet))
