"""Get the database ready for a command, or refuse to go on with it."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

from django.core.management import call_command
from django.db import connection, transaction

from accounts.services import installation
from casino.management.base import BadInput
from casino.recovery import CannotRecover, safeguards, upgrades
from casino.runtime import checks, run_lock, site_keys


@contextmanager
def _one_process_at_a_time() -> Iterator[None]:
    """Hold a lock on PostgreSQL, so that processes which start together migrate in turn.

    The lock is the transaction's: behind a pooler, a session's lock would outlive this process.
    """
    if connection.vendor != "postgresql":
        yield
        return
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_xact_lock(hashtext('casino migrations'))")
        yield


@_one_process_at_a_time()
def migrate() -> None:
    """Set up or upgrade the database, and load the settings that it holds."""
    call_command("migrate", verbosity=0, skip_checks=True)
    installation.load_settings()


@_one_process_at_a_time()
def require_database() -> None:
    """Set up a new site's database. Upgrading one in use is left to `serve` and `migrate`."""
    checks.refuse_a_missing_database()
    steps = upgrades.steps_to_upgrade()
    if steps is None:
        migrate()
    elif steps:
        raise BadInput("The database is of an earlier version. Run `casino migrate` first.")
    installation.load_settings()


def require_a_site() -> None:
    """Refuse unless a site is already there, of this version or an earlier one."""
    checks.refuse_a_missing_database()
    if not checks.is_set_up():
        raise BadInput(
            f"There is no site in {checks.database_name()}. Are CASINO_DATA_DIR and DATABASE_URL "
            "as the site has them?"
        )
    upgrades.steps_to_upgrade()
    installation.load_settings()


def prepare_to_run(may_upgrade: bool) -> None:
    """Make every check that can stop a server or a worker, before anything is changed."""
    checks.check_before_a_start()
    if may_upgrade:
        migrate()
    else:
        require_database()
    site_keys.accept()
    run_lock.share()
    safeguards.TO_CARRY.delete()


def require_a_stopped_site() -> None:
    """Refuse while a server or a worker is running, here or on another machine."""
    if not run_lock.take_alone():
        raise CannotRecover("The casino is running. Stop its servers and workers first.")
    if connection.vendor == "postgresql":
        _refuse_other_connections()


def _refuse_other_connections() -> None:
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
