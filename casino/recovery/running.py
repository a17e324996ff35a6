"""Whether the site is running: a restore or a change of key must not happen under it."""

from functools import cache
from typing import IO

from django.conf import settings
from django.core.files import locks
from django.db import connection

from casino.recovery.errors import CannotRecover


@cache
def _lock_file() -> IO[bytes]:
    """Open, and so locked, for as long as the process lives."""
    return (settings.CASINO_DATA_DIR / "running.lock").open("ab")


def join() -> None:
    """For a server or a worker. It waits for any restore to end."""
    locks.lock(_lock_file(), locks.LOCK_SH)


def take_over() -> None:
    if not locks.lock(_lock_file(), locks.LOCK_EX | locks.LOCK_NB) or _runs_elsewhere():
        raise CannotRecover("The casino is running. Stop its servers and workers first.")


def _runs_elsewhere() -> bool:
    if connection.vendor != "postgresql":
        return False
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() "
            "AND application_name = current_setting('application_name') AND pid <> pg_backend_pid()"
        )
        return cursor.fetchone() is not None
