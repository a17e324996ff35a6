"""A database that may not be as expected: of an earlier version, empty, or not answering."""

import errno
import os
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.sessions.backends.base import UpdateError
from django.contrib.sessions.exceptions import SessionInterrupted
from django.db import InterfaceError, InternalError, OperationalError, connection
from django.db.models import Model

from core import jobs

_READ_ONLY = "25006"  # PostgreSQL's code for being read-only, as during a failover


def stored_columns(model: type[Model]) -> list[str]:
    """List the columns that a model's table has in the database. The table must exist."""
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT * FROM {model._meta.db_table} LIMIT 0")
        return [column[0] for column in cursor.description]


def has_columns(model: type[Model], *fields: str) -> bool:
    """Say whether the database has this model's table, with these fields."""
    if model._meta.db_table not in connection.introspection.table_names():
        return False
    wanted = {each.column for each in model._meta.concrete_fields if each.name in fields}
    return wanted.issubset(stored_columns(model))


def rows_of_any_version(model: type[Model], *fields: str) -> list[dict[str, Any]]:
    """Give these fields of every row, or no rows if the database lacks any of the fields."""
    return list(model._default_manager.values(*fields)) if has_columns(model, *fields) else []


def is_outage(error: BaseException | None) -> bool:
    """Say whether an error means that the site cannot do its work just now.

    The database is down or read-only, the disk is full or read-only, or a job could not be run.
    """
    match error:
        case jobs.Busy() | jobs.Failed():
            return True
        case OSError():
            return error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG) or _is_read_only(error)
        case InternalError():
            return getattr(error.__cause__, "sqlstate", None) == _READ_ONLY
        # Django turns any failed session write into one of these, so look at what caused it.
        case SessionInterrupted() | UpdateError():
            return is_outage(error.__context__)
    return isinstance(error, OperationalError | InterfaceError)


def _is_read_only(error: OSError) -> bool:
    is_ours = str(error.filename).startswith(str(settings.CASINO_DATA_DIR))
    return error.errno == errno.EROFS or (isinstance(error, PermissionError) and is_ours)


def is_read_only() -> bool:
    """Say whether the database can be read, but not written. Asking writes nothing."""
    if connection.vendor == "sqlite":
        file = Path(connection.settings_dict["NAME"])
        paths = file.parent, *(Path(f"{file}{end}") for end in ("", "-wal", "-shm", "-queue"))
        return any(not os.access(path, os.W_OK) and path.exists() for path in paths)
    with connection.cursor() as cursor:
        cursor.execute("SHOW transaction_read_only")
        return bool(cursor.fetchone()[0] == "on")


def drop_a_dead_connection(**_: Any) -> None:
    """Close a connection that PostgreSQL has dropped, as it does when it restarts.

    Django's own check would cost each request a round trip.
    """
    if connection.vendor == "postgresql" and connection.connection:
        try:
            connection.connection.pgconn.consume_input()  # the server's last message, if any
            connection.connection.pgconn.consume_input()  # the end of the stream
        except connection.Database.OperationalError:  # type: ignore[attr-defined]
            connection.close()
