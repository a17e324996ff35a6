"""Hands and transfers as plain tuples, a few thousand at a time: ten times quicker than models.

Ids are text, and times are microseconds since 1970.
"""

from collections.abc import Iterator, Sequence
from datetime import UTC, datetime, timedelta
from typing import Any, NamedTuple, TypeVar

from django.core.exceptions import EmptyResultSet
from django.db import connection
from django.db.models import BigIntegerField, Field, Func, IntegerField, QuerySet, TextField
from django.db.models.functions import Cast

from accounts.models import Transfer
from games.engine import Record
from games.models import Hand

T = TypeVar("T")
EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
WINDOW_ROWS = 5000
_BATCH = 500


class HandRow(NamedTuple):
    id: str
    player_id: int
    state: str
    finished_by_house: int
    pay_table_id: int
    dealt_at: int
    ended_at: int | None
    record: Record


class TransferRow(NamedTuple):
    key: str
    wallet_id: int
    kind: str
    amount_cents: int
    balance_after_cents: int
    made_at: int


def format_exact_time(at: int | None) -> str:
    """To the microsecond, as a transfer must be made at the very time of its hand."""
    return f"{EPOCH + timedelta(microseconds=at):%Y-%m-%d %H:%M:%S.%f} UTC" if at else "no time"


def _in_sql(column: str, field: "Field[Any, Any]", sqlite: str, postgresql: str) -> Func:
    """The database converts these far quicker than Django makes UUIDs and datetimes."""
    template = sqlite if connection.vendor == "sqlite" else postgresql
    return Func(column, template=template.replace("{}", "%(expressions)s"), output_field=field)


def _microseconds(column: str) -> Func:
    """Since 1970."""
    seconds = "strftime('%%%%s', substr({}, 1, 19))"
    sqlite = f"({seconds} * 1000000 + CAST(substr({{}}, 21) AS INTEGER))"
    return _in_sql(column, BigIntegerField(), sqlite, "(extract(epoch FROM {}) * 1000000)::bigint")


def _with_dashes(column: str) -> Func:
    groups = [
        f"substr({{}}, {at}, {size})" for at, size in ((1, 8), (9, 4), (13, 4), (17, 4), (21, 12))
    ]
    return _in_sql(column, TextField(), " || '-' || ".join(groups), "{}::text")


def _fetch(rows: QuerySet[Any, Any]) -> list[tuple[Any, ...]]:
    try:
        statement = rows.query.sql_with_params()
    except EmptyResultSet:
        return []
    with connection.cursor() as cursor:
        cursor.execute(*statement)
        return list(cursor.fetchall())


def hand_rows(hands: QuerySet[Hand]) -> list[HandRow]:
    by_house = Cast("finished_by_house", IntegerField())
    own = _with_dashes("id"), "player_id", "state", by_house, "pay_table_id"
    rows = _fetch(
        hands.values_list(*own, *map(_microseconds, ("dealt_at", "ended_at")), *Record._fields)
    )
    make = tuple.__new__  # as `_make` does, without a call in Python for each row
    return [make(HandRow, (*row[:7], make(Record, row[7:]))) for row in rows]


def transfer_rows(transfers: QuerySet[Transfer]) -> list[TransferRow]:
    rows = _fetch(transfers.values_list(*TransferRow._fields[:-1], _microseconds("made_at")))
    return [tuple.__new__(TransferRow, row) for row in rows]


def any_between(starts_at: datetime, ends_at: datetime) -> bool:
    hands = Hand.objects.filter(ended_at__gte=starts_at, ended_at__lt=ends_at)
    transfers = Transfer.objects.filter(made_at__gte=starts_at, made_at__lt=ends_at)
    return transfers.exists() or hands.exists()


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


def batches(items: Sequence[T]) -> Iterator[Sequence[T]]:
    """Few enough at a time for one `IN (…)`."""
    return (items[start : start + _BATCH] for start in range(0, len(items), _BATCH))
