"""Work on rows by the million."""

import gc
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from django.db import connection, models


@contextmanager
def without_collecting_cycles() -> Iterator[None]:
    """Millions of short-lived rows hold no cycle, and looking for one is slow."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


def insert(model: type[models.Model], rows: Sequence[dict[str, Any]]) -> None:
    """Straight to the table: the ORM would take longer than working the rows out.

    Every row has the same keys, which are column names.
    """
    if not rows:
        return
    table, columns = model._meta.db_table, list(rows[0])
    quoted = ", ".join(map(connection.ops.quote_name, columns))
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            with cursor.copy(f"COPY {table} ({quoted}) FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(tuple(row.values()))
            return
        # SQLite has no type for these, so each is written as Django would write it.
        db = connection.ops.connection
        for field in model._meta.concrete_fields:
            kind = getattr(field, "target_field", field)
            if (
                isinstance(kind, models.DateTimeField | models.UUIDField)
                and field.column in columns
            ):
                for row in rows:
                    row[field.column] = field.get_db_prep_value(
                        row[field.column], db, prepared=True
                    )
        marks = ", ".join(["%s"] * len(columns))
        cursor.executemany(
            f"INSERT INTO {table} ({quoted}) VALUES ({marks})",
            [tuple(row.values()) for row in rows],
        )
