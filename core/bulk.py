"""Tools for working on millions of rows."""

import gc
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from typing import Any, TypeVar
from uuid import UUID

from django.db import connection, models

T = TypeVar("T")


@contextmanager
def without_collecting_cycles() -> Iterator[None]:
    """Turn off Python's garbage collector for the length of the block.

    Millions of short-lived rows hold no cycle, and looking for one is slow.
    """
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


def batches(items: Sequence[T], size: int = 500) -> Iterator[Sequence[T]]:
    """Split `items` into parts, which by default are each small enough for one `IN (…)`."""
    return (items[start : start + size] for start in range(0, len(items), size))


def insert(model: type[models.Model], rows: Sequence[dict[str, Any]]) -> None:
    """Insert rows by the thousand, several times as quickly as `bulk_create`.

    The rows must all have the same keys, which are the names of columns.
    """
    if not rows:
        return
    columns = ", ".join(map(connection.ops.quote_name, rows[0]))
    table = f"{model._meta.db_table} ({columns})"
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            with cursor.copy(f"COPY {table} FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(tuple(row.values()))
        else:
            marks = ", ".join(["%s"] * len(rows[0]))
            values = [[*map(_for_sqlite, row.values())] for row in rows]
            cursor.executemany(f"INSERT INTO {table} VALUES ({marks})", values)


def _for_sqlite(value: Any) -> Any:
    """Write a time or a UUID as Django does, as SQLite has no type for either."""
    if isinstance(value, datetime):
        return connection.ops.adapt_datetimefield_value(value)
    return value.hex if isinstance(value, UUID) else value


class AsTheDatabaseGivesIt(models.Func):
    """An expression whose values Django need not convert, which spares a pass over every row."""

    def get_db_converters(self, connection: Any) -> list[Any]:
        return []


class ZeroOrOne(AsTheDatabaseGivesIt):
    template = "CAST(%(expressions)s AS integer)"
    output_field = models.IntegerField()


class UUIDText(AsTheDatabaseGivesIt):
    """A UUID column as text with its dashes, which spares Python making a UUID of each."""

    template = "%(expressions)s::text"
    output_field = models.TextField()

    def as_sqlite(self, compiler: Any, connection: Any, **context: Any) -> Any:
        groups = ((1, 8), (9, 4), (13, 4), (17, 4), (21, 12))
        parts = (f"substr(%(expressions)s, {start}, {length})" for start, length in groups)
        return self.as_sql(compiler, connection, template=" || '-' || ".join(parts), **context)
