"""Making a consistent copy of a SQLite site, and restoring the site from it."""

import sqlite3
from contextlib import closing
from pathlib import Path

from django.db import connection

from casino.recovery import tables


def dump(path: Path) -> int:
    """Copy the database to `path`, less the tables left out, and give its number of open hands."""
    connection.ensure_connection()
    with closing(sqlite3.connect(path, isolation_level=None)) as copy:
        connection.connection.backup(copy)
        copy.execute("PRAGMA journal_mode=OFF")
        for table in {*tables.LEFT_OUT} & {*connection.introspection.table_names()}:
            copy.execute(f"DELETE FROM {table}")
        copy.execute("VACUUM")  # or deleted rows would linger in free pages
        return int(copy.execute(tables.COUNT_OPEN_HANDS).fetchone()[0])


def load(path: Path) -> None:
    """Replace the live database with the copy at `path`, either wholly or not at all."""
    connection.close()
    live = Path(connection.settings_dict["NAME"])
    with closing(sqlite3.connect(path, isolation_level=None)) as copy:
        copy.executescript(tables.MARK_EXPOSED)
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
