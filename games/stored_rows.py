"""Hands, transfers and the meter's rows as named tuples, which are far quicker than models.

The audit and the coach read whole days of them. Ids are text, and times are microseconds.
"""

from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple

from django.db.models import Max, Min, QuerySet

from accounts.models import Transfer
from casino.common.bulk import UUIDText, ZeroOrOne
from casino.common.microseconds import Microseconds
from games.engine import Record
from games.engine.jackpot import Movement, Terms
from games.engine.lines import Line, every_line
from games.engine.totals import HandTotal
from games.jackpot.models import MeterRow
from games.models import Hand, State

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
    record: Record
    lines: int = 1
    draws: str = ""
    side_payout_cents: int | None = None  # None if the hand has no side bet

    @property
    def total(self) -> HandTotal:
        record = self.record
        return HandTotal.of(record.stake_cents, record.payout_cents, self.side_payout_cents)

    @property
    def wager_cents(self) -> int:
        """What the deal staked, on all lines."""
        return self.record.unit_cents * self.record.units * self.lines

    def every_line(self) -> list[Line]:
        record = self.record
        return every_line(record.cards, record.category, record.payout_cents, self.draws)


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


_HAND_COLUMNS = (
    *(UUIDText("id"), "player_id", "state", ZeroOrOne("finished_by_house")),
    *("pay_table_id", Microseconds("dealt_at"), Microseconds("ended_at")),
)
_make = tuple.__new__  # as a named tuple's `_make` does, without a call in Python for each row


def hand_rows(hands: QuerySet[Hand]) -> list[HandRow]:
    start, end = len(_HAND_COLUMNS), len(_HAND_COLUMNS) + len(Record._fields)
    columns = *_HAND_COLUMNS, *Record._fields, "lines", "draws", "side_bet__payout_cents"
    return [  # Adding tuples is quicker than unpacking them.
        _make(HandRow, row[:start] + (_make(Record, row[start:end]),) + row[end:])  # noqa: RUF005
        for row in hands.values_list(*columns)
    ]


def transfer_rows(transfers: QuerySet[Transfer]) -> list[TransferRow]:
    rows = transfers.values_list(*TransferRow._fields[:-1], Microseconds("made_at"))
    return [_make(TransferRow, row) for row in rows]


def meter_entries(rows: QuerySet[MeterRow]) -> list[MeterEntry]:
    own = (
        "number",
        Microseconds("made_at"),
        UUIDText("hand"),
        "player",
        "category",
        "terms_version",
    )
    terms, movement = slice(len(own), -len(Movement._fields)), slice(-len(Movement._fields), None)
    return [
        _make(
            MeterEntry, (*row[: len(own)], Terms._make(row[terms]), Movement._make(row[movement]))
        )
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


def any_between(starts_at: datetime, ends_at: datetime) -> bool:
    hands = Hand.objects.filter(ended_at__gte=starts_at, ended_at__lt=ends_at)
    transfers = Transfer.objects.filter(made_at__gte=starts_at, made_at__lt=ends_at)
    meter_rows = MeterRow.objects.filter(made_at__gte=starts_at, made_at__lt=ends_at)
    return transfers.exists() or hands.exists() or meter_rows.exists()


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
