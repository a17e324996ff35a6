"""Dump a SQLite site to a consistent copy, and load the site from one."""

import sqlite3
from contextlib import closing
from itertools import count
from pathlib import Path

from django.db import connection

from casino.recovery import archive


def dump(path: Path) -> int:
    """Copy the database to `path`, less the tables left out, and give its number of open hands."""
    connection.ensure_connection()
    with closing(sqlite3.connect(path, isolation_level=None)) as copy:
        connection.connection.backup(copy)
        copy.execute("PRAGMA journal_mode=OFF")
        for table in {*archive.TABLES_LEFT_OUT} & {*connection.introspection.table_names()}:
            copy.execute(f"DELETE FROM {table}")
        copy.execute("VACUUM")  # or deleted rows would linger in free pages
        if (verdict := copy.execute("PRAGMA quick_check(1)").fetchone()[0]) != "ok":
            raise sqlite3.DatabaseError(verdict)
        return int(copy.execute(archive.COUNT_OPEN_HANDS).fetchone()[0])


def load(path: Path) -> None:
    """Replace the live database with the copy at `path`, either wholly or not at all."""
    connection.close()
    live = Path(connection.settings_dict["NAME"])
    with closing(sqlite3.connect(path, isolation_level=None)) as copy:
        copy.executescript(archive.MARK_EXPOSED)
        try:
            _overwrite(live, copy)
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorname not in ("SQLITE_NOTADB", "SQLITE_CORRUPT"):
                raise
            set_aside()
            _overwrite(live, copy)


def set_aside() -> Path:
    """Rename a database that cannot be read, so that nothing which is left in it is lost."""
    connection.close()
    live = Path(connection.settings_dict["NAME"])
    names = (f"{live}.damaged{f'-{number}' if number > 1 else ''}" for number in count(1))
    aside = next(name for name in names if not Path(name).exists())
    for ending in ("-wal", "-shm", ""):
        if (part := Path(f"{live}{ending}")).exists():
            part.replace(f"{aside}{ending}")
    return Path(aside)


def size() -> int:
    with connection.cursor() as cursor:
        cursor.execute("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")
        return int(cursor.fetchone()[0])


def _overwrite(path: Path, source: sqlite3.Connection) -> None:
    with closing(sqlite3.connect(path, timeout=20)) as target:
        source.backup(target)
