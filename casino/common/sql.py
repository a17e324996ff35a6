"""Using the database without the ORM, where a benchmark shows that the ORM is too slow.

That means the few statements of a bet, and rows by the thousand. Everything else uses the ORM.
"""

from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from typing import Any
from uuid import UUID

from django.db import connection
from django.db.models import Model

# From this many rows on, PostgreSQL takes them quicker by COPY.
_WORTH_A_COPY = 20


def columns_of(model: type[Model], alias: str) -> str:
    """List a table's columns, in the order in which its model's constructor takes them."""
    return ", ".join(f'{alias}."{field.column}"' for field in model._meta.concrete_fields)


def fetch_one(statement: str, values: Iterable[object]) -> list[Any]:
    """Give the first row, or an empty list. SQLite's times are given the zone that they lack."""
    with connection.cursor() as cursor:
        cursor.execute(statement, _for_the_database(values))
        row = cursor.fetchone() or ()
    return [each.replace(tzinfo=UTC) if isinstance(each, datetime) else each for each in row]


def execute(statement: str, values: Iterable[object]) -> None:
    with connection.cursor() as cursor:
        cursor.execute(statement, _for_the_database(values))


def insert(model: type[Model], rows: Sequence[dict[str, Any]]) -> None:
    """Insert rows that all have the same keys, which are the names of columns."""
    if not rows:
        return
    columns = ", ".join(f'"{name}"' for name in rows[0])
    table = f"{model._meta.db_table} ({columns})"
    marks = f"({', '.join(['%s'] * len(rows[0]))})"
    if len(rows) < _WORTH_A_COPY:
        values = [value for row in rows for value in row.values()]
        execute(f"INSERT INTO {table} VALUES {', '.join([marks] * len(rows))}", values)
    elif connection.vendor == "postgresql":
        with connection.cursor() as cursor, cursor.copy(f"COPY {table} FROM STDIN") as copy:
            for row in rows:
                copy.write_row(tuple(row.values()))
    else:
        with connection.cursor() as cursor:
            each_row = [_for_the_database(row.values()) for row in rows]
            cursor.executemany(f"INSERT INTO {table} VALUES {marks}", each_row)


def _for_the_database(values: Iterable[Any]) -> list[Any]:
    """Prepare values for a statement.

    SQLite has no type for a time or a UUID, so each is written as Django would write it.
    """
    if connection.vendor != "sqlite":
        return list(values)
    as_text = connection.ops.adapt_datetimefield_value
    return [
        as_text(each)
        if isinstance(each, datetime)
        else each.hex
        if isinstance(each, UUID)
        else each
        for each in values
    ]
