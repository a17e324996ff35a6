"""A consistent copy of each kind of database, and the way back from it."""

import os
import sqlite3
import subprocess
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from django.db import connection, transaction
from django.db.backends.postgresql.client import DatabaseClient

from accounts import guards
from casino.recovery.errors import CannotRecover

# Whoever had these rows could sign in.
LEFT_OUT = ("usersessions_usersession", "django_session", "accounts_token", "accounts_invitation")
_COUNT_OPEN_HANDS = "SELECT count(*) FROM games_hand WHERE state = 'open'"
# Run as the copy is loaded, so that nothing can be dealt until the restore is finished.
_MARK_EXPOSED = "UPDATE games_dealingkey SET is_exposed = true; UPDATE games_seat SET salt = ''"


class Copier(NamedTuple):
    dump: Callable[[Path], int]  # gives the number of open hands in the copy
    load: Callable[[Path], None]  # all or nothing


def our_tables() -> list[str]:
    return ["django_migrations", *connection.introspection.django_table_names()]


def _dump_sqlite(path: Path) -> int:
    connection.ensure_connection()
    with closing(sqlite3.connect(path, isolation_level=None)) as copy:
        connection.connection.backup(copy)
        copy.execute("PRAGMA journal_mode=OFF")
        for table in LEFT_OUT:
            copy.execute(f"DELETE FROM {table}")
        copy.execute("VACUUM")  # or deleted rows would linger in free pages
        return int(copy.execute(_COUNT_OPEN_HANDS).fetchone()[0])


def _load_sqlite(path: Path) -> None:
    connection.close()
    live = Path(connection.settings_dict["NAME"])
    with closing(sqlite3.connect(path, isolation_level=None)) as copy:
        copy.executescript(_MARK_EXPOSED)
        try:
            _overwrite(live, copy)
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorname not in ("SQLITE_NOTADB", "SQLITE_CORRUPT"):
                raise
            for part in (Path(f"{live}{ending}") for ending in ("-wal", "-shm", "")):
                if part.exists():
                    part.replace(f"{part}.damaged")
            _overwrite(live, copy)


def _overwrite(path: Path, source: sqlite3.Connection) -> None:
    with closing(sqlite3.connect(path, timeout=20)) as target:
        source.backup(target)


def _dump_postgresql(path: Path) -> int:
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
        cursor.execute(f"SELECT pg_export_snapshot(), ({_COUNT_OPEN_HANDS})")
        snapshot, open_hands = cursor.fetchone()
        _run(
            *("pg_dump", f"--snapshot={snapshot}", f"--file={path}"),
            *("--no-owner", "--no-privileges"),
            *(f"--table={table}" for table in our_tables()),
            *(f"--exclude-table-data={table}" for table in LEFT_OUT),
        )
    return int(open_hands)


def _load_postgresql(path: Path) -> None:
    connection.close()
    _run(
        *("psql", "--no-psqlrc", "--quiet", "--single-transaction", "--set=ON_ERROR_STOP=1"),
        "--command=SET client_min_messages = error",
        f"--command=DROP TABLE IF EXISTS {', '.join(our_tables())} CASCADE",
        f"--command={guards.POSTGRESQL_REFUSAL}",
        f"--file={path}",
        f"--command=RESET search_path; {_MARK_EXPOSED}",
    )


def _run(program: str, *options: str) -> None:
    (_, *target), secrets = DatabaseClient.settings_to_cmd_args_env(
        connection.settings_dict, options
    )
    try:
        done = subprocess.run(
            [program, "--no-password", *target],
            env=os.environ | (secrets or {}),
            capture_output=True,
            text=True,
        )
    except FileNotFoundError:
        raise CannotRecover(f"{program} was not found. Install PostgreSQL's client.") from None
    if done.returncode:
        raise CannotRecover(f"{program} failed: {done.stderr[:500]}")


COPIERS = {
    "sqlite": Copier(_dump_sqlite, _load_sqlite),
    "postgresql": Copier(_dump_postgresql, _load_postgresql),
}
