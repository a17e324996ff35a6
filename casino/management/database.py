"""Getting the database ready for a command, or refusing to go on with it."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.core.management import call_command
from django.db import connection, transaction

from accounts import installation
from casino.management.base import BadInput
from casino.recovery import restore_notes, upgrades
from casino.runtime import run_lock, site_database, site_keys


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
    call_command("migrate", verbosity=0, skip_checks=True)
    installation.load_settings()


@_one_process_at_a_time()
def require_database() -> None:
    """Set up a new site's database. Upgrading one in use is left to `serve` and `migrate`."""
    site_database.check_is_not_gone()
    steps = upgrades.steps_to_upgrade()
    if steps is None:
        migrate()
    elif steps:
        raise BadInput("The database is of an earlier version. Run `casino migrate` first.")
    installation.load_settings()


def require_a_site() -> None:
    """Refuse unless a site is already there, of this version or an earlier one."""
    site_database.check_is_not_gone()
    if not site_database.is_set_up():
        raise BadInput(
            f"There is no site in {site_database.name()}. Are CASINO_DATA_DIR and DATABASE_URL "
            "as the site has them?"
        )
    upgrades.steps_to_upgrade()
    installation.load_settings()


def prepare_to_run(may_upgrade: bool) -> None:
    """Make every check that can stop a server or a worker, before anything is changed."""
    run_lock.share_if_the_folder_is_used()
    site_database.check_is_not_gone()
    if site_database.is_set_up():
        site_database.check_is_not_half_restored()
        site_keys.check()
        site_database.check_has_not_moved()
    if may_upgrade:
        migrate()
    else:
        require_database()
    site_keys.accept()
    run_lock.share()
    restore_notes.TO_CARRY.delete()
