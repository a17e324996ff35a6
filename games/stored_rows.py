"""Hands, transfers and the meter's rows as named tuples, which are far quicker than models.

The audit, the coach and the exports read many at once. Ids are text, and times are microseconds.
"""

from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple

from django.db.models import Max, Min, QuerySet

from accounts.models import Transfer
from core import paging
from core.bulk import UUIDText, ZeroOrOne
from core.microseconds import Microseconds, from_microseconds, to_microseconds
from games.engine import Record
from games.engine.jackpot import Movement, SideBet, Terms
from games.jackpot.models import MeterRow
from games.models import RECORD_COLUMNS, Hand, State

WINDOW_ROWS = 20_000
# A loop over rows compares with these, since finding a member of an enum takes ten times as long.
OPEN, SETTLED, VOID = State.OPEN, State.SETTLED, State.VOID


class HandRow(NamedTuple):
    id: str
    player_id: int
    state: str
    finished_by_house: int
    pay_table_id: int
    dealt_at: int
    ended_at: int | None
    decided_at: int | None  # at a shared table
    record: Record


class TransferRow(NamedTuple):
    key: str
    wallet_id: int
    kind: str
    amount_cents: int
    balance_after_cents: int
    made_at: int


class MeterEntry(NamedTuple):
    """A row of the jackpot's meter."""

    number: int
    made_at: int
    hand_id: str | None
    player_id: int | None
    category: str
    terms_version: int
    terms: Terms
    movement: Movement


def hand_rows(hands: QuerySet[Hand]) -> list[HandRow]:
    own = UUIDText("id"), "player", "state", ZeroOrOne("finished_by_house"), "pay_table"
    times = Microseconds("dealt_at"), Microseconds("ended_at"), Microseconds("decided_at")
    side = ("payout_cents", "meter_cents", "terms_version", *Terms._fields)
    rows = hands.values_list(*own, *times, *RECORD_COLUMNS, *(f"side_bet__{each}" for each in side))
    start, end = len(own + times), -len(side)
    return [
        HandRow._make((*row[:start], Record._make((*row[start:end], _side_bet(*row[end:])))))
        for row in rows
    ]


def hand_chunks(hands: QuerySet[Hand]) -> Iterator[list[HandRow]]:
    """Yield the hands in chunks, oldest first. No cursor stays open during a slow download."""
    rest = hands = hands.order_by("dealt_at", "pk")
    while chunk := hand_rows(rest[: paging.CHUNK]):
        yield chunk
        last = chunk[-1]
        rest = paging.past(hands, "dealt_at", from_microseconds(last.dealt_at), last.id)


def row_of(hand: Hand) -> HandRow:
    return HandRow(
        id=str(hand.id),
        player_id=hand.player_id,
        state=hand.state,
        finished_by_house=hand.finished_by_house,
        pay_table_id=hand.pay_table_id,
        dealt_at=to_microseconds(hand.dealt_at),
        ended_at=to_microseconds(hand.ended_at) if hand.ended_at else None,
        decided_at=to_microseconds(hand.decided_at) if hand.decided_at else None,
        record=hand.record,
    )


def _side_bet(
    payout_cents: int | None, meter_cents: int, version: int, *terms: int
) -> SideBet | None:
    if payout_cents is None:
        return None
    return SideBet(payout_cents, meter_cents, version, Terms(*terms))


def transfer_rows(transfers: QuerySet[Transfer]) -> list[TransferRow]:
    rows = transfers.values_list(*TransferRow._fields[:-1], Microseconds("made_at"))
    return [TransferRow._make(row) for row in rows]


def meter_entries(rows: QuerySet[MeterRow]) -> list[MeterEntry]:
    own = "number", Microseconds("made_at"), UUIDText("hand"), "player", "category", "terms_version"
    start, end = len(own), -len(Movement._fields)
    return [
        MeterEntry._make((*row[:start], Terms._make(row[start:end]), Movement._make(row[end:])))
        for row in rows.values_list(*own, *Terms._fields, *Movement._fields)
    ]


def meter_windows(starts_at: datetime, ends_at: datetime) -> Iterator[list[MeterEntry]]:
    """Give the meter's rows of a stretch of time, in order, in parts that fit in memory."""
    rows = MeterRow.objects.filter(made_at__gte=starts_at, made_at__lt=ends_at)
    numbers = rows.aggregate(first=Min("number"), last=Max("number"))
    first = numbers["first"]
    while first is not None and first <= numbers["last"]:
        entries = meter_entries(rows.filter(number__gte=first).order_by("number")[:WINDOW_ROWS])
        yield entries
        first = entries[-1].number + 1


def windows(
    starts_at: datetime, ends_at: datetime
) -> Iterator[tuple[list[HandRow], list[TransferRow]]]:
    """Give the hands ended and the transfers made, in order, in stretches that fit in memory.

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
