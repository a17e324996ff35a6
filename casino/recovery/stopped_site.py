"""Checking that the site is stopped, as it must be for a restore or a change of key."""

from contextlib import closing

from django.db import connection

from casino.recovery.errors import CannotRecover
from casino.runtime import run_lock


def require() -> None:
    if not run_lock.take_alone():
        raise CannotRecover("The casino is running. Stop its servers and workers first.")
    if connection.vendor == "postgresql":
        _check_runs_nowhere_else()


def _check_runs_nowhere_else() -> None:
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT pg_backend_pid(), count(*) FROM pg_stat_activity "
            "WHERE datname = current_database() AND pid <> pg_backend_pid() "
            "AND application_name = current_setting('application_name')"
        )
        process, others = cursor.fetchone()
    # A pooler tells each client a process id of its own making.
    if process != connection.connection.info.backend_pid and (others or _is_shared(process)):
        raise CannotRecover(
            "This needs a direct connection: through a pooler such as PgBouncer, it cannot tell "
            "whether the casino is running. Stop the casino and the pooler, and run this again "
            "with DATABASE_URL set to PostgreSQL's own address."
        )
    if others:
        raise CannotRecover(
            "The casino is running elsewhere, or a pooler still holds its connections. "
            "Stop its servers and workers, and any pooler, first."
        )


def _is_shared(process: int) -> bool:
    """Say whether a second connection gets the same server process, as it may through a pooler."""
    with closing(connection.copy()) as second, second.cursor() as cursor:
        cursor.execute("SELECT pg_backend_pid()")
        return bool(cursor.fetchone()[0] == process)
