"""Dump a PostgreSQL site's rows, and load any backup into one.

It all goes through the site's own connection, so it cannot reach another database, works through
a pooler, and does not depend on which version of PostgreSQL's tools a machine has.
"""

import re
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from graphlib import TopologicalSorter
from itertools import chain, islice, takewhile
from pathlib import Path
from typing import Any, TypeVar

from django.apps.registry import Apps
from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.models import Model

from casino.recovery import archive
from core import guards

T = TypeVar("T")
# The driver buffers whatever the server has not yet taken of one COPY, so each is kept short.
ROWS_A_COPY = 10_000
_END_OF_ROWS = b"\\.\n"


def dump(path: Path) -> int:
    """Write each table as a COPY block, all as of one moment. Give the number of open hands."""
    is_in_a_transaction = connection.in_atomic_block
    with _in_one_transaction() as cursor, path.open("wb") as file:
        if is_in_a_transaction:  # an upgrade's, for which it is too late to ask for a snapshot
            present = {*archive.site_tables()} & {*connection.introspection.table_names()}
            cursor.execute(f"LOCK {', '.join(sorted(present))} IN SHARE MODE")
        else:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
        loader = MigrationLoader(connection)
        applied = [name for name in loader.applied_migrations if name in loader.graph.nodes]
        for model in _parents_first(loader.project_state(applied).apps):
            if model._meta.db_table not in archive.TABLES_LEFT_OUT:
                file.write(f"{_copy_into(model)};\n".encode())
                with cursor.copy(f"COPY {_table_and_columns(model)} TO STDOUT") as rows:
                    file.writelines(rows)
                file.write(_END_OF_ROWS)
        cursor.execute(archive.COUNT_OPEN_HANDS)
        return int(cursor.fetchone()[0])


def size() -> int:
    with connection.cursor() as cursor:
        cursor.execute("SELECT sum(pg_table_size(relid)) FROM pg_stat_user_tables")
        return int(cursor.fetchone()[0])


def load(path: Path, migrations: list[str]) -> None:
    """Load what `dump` wrote."""
    with _replacing_the_site() as cursor, _new_tables(cursor, migrations):
        _run_script(cursor, path)


def load_pg_dump(path: Path) -> None:
    """Load a backup of version 1, whose script makes its own tables."""
    with _replacing_the_site() as cursor:
        cursor.execute(guards.POSTGRESQL_REFUSAL)
        _run_script(cursor, path)


def load_sqlite(path: Path, migrations: list[str]) -> None:
    """Load the backup of a SQLite site into PostgreSQL.

    Values go across as SQLite stores them. PostgreSQL reads each, to the microsecond.
    """
    with (
        _replacing_the_site() as cursor,
        _new_tables(cursor, migrations) as models,
        closing(sqlite3.connect(path)) as source,
    ):
        for model in models:
            rows = source.execute(f'SELECT {_columns(model)} FROM "{model._meta.db_table}"')
            for batch in _batches(rows):
                with cursor.copy(_copy_into(model)) as copy:
                    for row in batch:
                        copy.write_row(row)


@contextmanager
def _in_one_transaction() -> Iterator[Any]:
    with transaction.atomic(), connection.cursor() as cursor, connection.wrap_database_errors:
        cursor.execute("SET LOCAL statement_timeout = 0")
        yield cursor


@contextmanager
def _replacing_the_site() -> Iterator[Any]:
    """Drop the site's tables for the caller to replace, all in one transaction."""
    with _in_one_transaction() as cursor:
        cursor.execute(f"DROP TABLE IF EXISTS {', '.join(archive.site_tables())} CASCADE")
        yield cursor
        cursor.execute(archive.MARK_EXPOSED)


@contextmanager
def _new_tables(cursor: Any, migrations: list[str]) -> Iterator[list[type[Model]]]:
    """Create the tables as these migrations left them. Unlike `migrate`, put no row in any."""
    executor = MigrationExecutor(connection)
    whole_plan = executor.migration_plan(executor.loader.graph.leaf_nodes())
    plan = [step for step in whole_plan if str(step[0]) in migrations]
    models = _parents_first(executor.migrate([], plan).apps)
    # Check each row at once, or a deferred check for every row would wait in memory.
    cursor.execute("SET CONSTRAINTS ALL IMMEDIATE")
    yield models
    for statement in connection.ops.sequence_reset_sql(no_style(), models):
        cursor.execute(statement)


def _run_script(cursor: Any, path: Path) -> None:
    """Run a SQL script as psql would, skipping what only a later PostgreSQL or psql knows."""
    cursor.execute("SELECT name FROM pg_settings")
    known = {name.encode() for (name,) in cursor.fetchall()}
    sql = b""
    with path.open("rb") as script:
        # On Windows, pg_dump ends its lines with CRLF.
        lines = (line.replace(b"\r\n", b"\n") for line in script)
        for line in lines:
            if line.startswith(b"COPY "):
                cursor.execute(sql + b"SELECT")
                sql = b""
                for batch in _batches(takewhile(_END_OF_ROWS.__ne__, lines)):
                    with cursor.copy(line) as copy:
                        for row in batch:
                            copy.write(row)
            elif setting := re.match(rb"SET (\w+) ", line):
                sql += line.replace(b"SET", b"SET LOCAL", 1) if setting[1] in known else b""
            elif not line.startswith((b"\\", b"SELECT pg_catalog.set_config('search_path'")):
                sql += line
    cursor.execute(sql + b"SELECT")


def _batches(rows: Iterator[T]) -> Iterator[Iterable[T]]:
    """Split rows into batches, each of which must be used up before the next is asked for."""
    for first in rows:
        yield chain([first], islice(rows, ROWS_A_COPY - 1))


def _parents_first(registry: Apps) -> list[type[Model]]:
    """List the models, each after those that its foreign keys point at."""
    parents: dict[type[Model], list[Any]] = {
        model: [each.related_model for each in model._meta.concrete_fields if each.is_relation]
        for model in registry.get_models(include_auto_created=True)
    }
    return [model for model in TopologicalSorter(parents).static_order() if not model._meta.proxy]


def _columns(model: type[Model]) -> str:
    return ", ".join(f'"{field.column}"' for field in model._meta.concrete_fields)


def _table_and_columns(model: type[Model]) -> str:
    return f'"{model._meta.db_table}" ({_columns(model)})'


def _copy_into(model: type[Model]) -> str:
    return f"COPY {_table_and_columns(model)} FROM stdin"
