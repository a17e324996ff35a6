"""Hands and transfers as plain tuples, a few thousand at a time: ten times quicker than models."""

from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple
from uuid import UUID

from django.db.models import QuerySet

from accounts.models import Transfer
from games.engine import Record
from games.models import Hand

WINDOW_ROWS = 5000


class HandRow(NamedTuple):
    id: UUID
    player_id: int
    state: str
    pay_table_id: int
    dealt_at: datetime
    ended_at: datetime | None
    record: Record


class TransferRow(NamedTuple):
    key: str
    wallet_id: int
    kind: str
    amount_cents: int
    balance_after_cents: int
    made_at: datetime


def hand_rows(hands: QuerySet[Hand]) -> list[HandRow]:
    own = HandRow._fields[:-1]
    return [
        HandRow._make((*row[: len(own)], Record._make(row[len(own) :])))
        for row in hands.values_list(*own, *Record._fields)
    ]


def transfer_rows(transfers: QuerySet[Transfer]) -> list[TransferRow]:
    return [TransferRow._make(row) for row in transfers.values_list(*TransferRow._fields)]


def windows(
    starts_at: datetime, ends_at: datetime
) -> Iterator[tuple[list[HandRow], list[TransferRow]]]:
    """The hands ended and the transfers made, in order, over stretches of time that fit in memory.

    No cursor stays open between stretches, so SQLite goes on taking bets.
    """
    while starts_at < ends_at:
        later = Transfer.objects.filter(made_at__gt=starts_at, made_at__lt=ends_at)
        times = later.order_by("made_at").values_list("made_at", flat=True)
        cut = next(iter(times[WINDOW_ROWS : WINDOW_ROWS + 1]), ends_at)
        hands = Hand.objects.filter(ended_at__gte=starts_at, ended_at__lt=cut)
        transfers = Transfer.objects.filter(made_at__gte=starts_at, made_at__lt=cut)
        yield (
            hand_rows(hands.order_by("ended_at", "id")),
            transfer_rows(transfers.order_by("made_at", "id")),
        )
        starts_at = cut
