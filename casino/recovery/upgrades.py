"""Compare a database's version with this code's, and back it up before an upgrade."""

from pathlib import Path

from django.apps import apps
from django.db import connection
from django.db.migrations import Migration
from django.db.migrations.executor import MigrationExecutor
from django.db.models import Max

from accounts.models import Event, Transfer
from casino import __version__
from casino.recovery import CannotRecover, backups
from casino.runtime import checks


def steps_to_upgrade() -> list[Migration] | None:
    """Give the migrations that the database lacks, or None if it has never been set up.

    A database that a later version has migrated is refused.
    """
    executor = MigrationExecutor(connection)
    loader = executor.loader
    # A library's own migrations say nothing of the casino's version.
    libraries = {
        app.label for app in apps.get_app_configs() if app.name.startswith(("django.", "allauth"))
    }
    unknown = loader.applied_migrations.keys() - loader.disk_migrations.keys()
    if later := [f"{label}.{name}" for label, name in unknown if label not in libraries]:
        raise CannotRecover(
            f"The database is newer than casino {__version__}: it has {min(later)}. "
            "Install the later version again, or restore a backup from before it."
        )
    if not checks.is_set_up():
        return None
    return [migration for migration, _ in executor.migration_plan(loader.graph.leaf_nodes())]


def keep_a_backup() -> Path:
    """Make a backup, or give an earlier try's if no money has moved and nothing was logged since.

    A service that keeps starting an upgrade that fails must not fill the disk.
    """
    last_transfer = Transfer.objects.aggregate(last=Max("pk", default=0))["last"]
    last_event_at = Event.objects.aggregate(last=Max("made_at"))["last"]
    since = f"-{last_event_at:%Y-%m-%d-%H%M%S}" if last_event_at else ""
    path = backups.own_folder() / f"before-{__version__}-at-transfer-{last_transfer}{since}.zip"
    if not path.exists():
        backups.back_up(path)
    return path
