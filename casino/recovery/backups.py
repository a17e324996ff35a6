"""Making a backup and restoring one, on either kind of database."""

from pathlib import Path

from django.conf import settings
from django.core.management import call_command
from django.db import DatabaseError, connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone

from accounts.events import Actor
from accounts.models import Action, User
from casino.common import guards
from casino.recovery import archive, keys, postgresql, scratch, sqlite, tables
from casino.recovery.archive import Manifest
from casino.recovery.errors import CannotRecover
from games.operations.reissue_seeds import Reissued, reissue


def back_up(path: Path) -> None:
    if path.exists():
        raise CannotRecover(f"{path} already exists. Choose another name.")
    applied = MigrationRecorder(connection).applied_migrations()
    with scratch.folder(path.parent, ".backup-") as folder:
        copy = folder / "database"
        manifest = Manifest(
            version=archive.VERSIONS[connection.vendor],
            made_at=timezone.now().isoformat(timespec="seconds"),
            vendor=connection.vendor,
            migrations=sorted(map(".".join, applied)),
            dealing_key_fingerprint=keys.fingerprint_in_use(),
            secret_key_fingerprint=keys.secret_key_fingerprint(),
            open_hands=(sqlite if connection.vendor == "sqlite" else postgresql).dump(copy),
        )
        archive.pack(manifest, copy, path)


def restore(
    path: Path, overwrite: bool, given_key: Path | None, is_key_lost: bool
) -> tuple[Manifest, Reissued]:
    """Restore a backup, finish its open hands and issue new commitments.

    Everything that can be refused is refused before the database is touched.
    """
    with scratch.folder(settings.CASINO_DATA_DIR, ".restore-") as folder:
        copy = folder / "database"
        manifest = archive.unpack(path, copy)
        _check_fits(manifest)
        if not overwrite and _is_in_use():
            raise CannotRecover("The database is in use. To replace its data, add --overwrite.")
        fingerprint = manifest.dealing_key_fingerprint
        old_key = keys.old_key(fingerprint, manifest.open_hands, given_key, is_key_lost)
        _load(copy, manifest)
    if set(manifest.migrations) == _known_migrations():
        # Otherwise `migrate` would install them, and report that they had been tampered with.
        guards.install()
    call_command("migrate", verbosity=0, skip_checks=True, no_backup=True)
    actor = Actor(reason=f"The backup of {manifest.made_at}")
    return manifest, reissue(actor, Action.RESTORED, old_key, settings.CASINO_DEALING_KEY)


def _load(copy: Path, manifest: Manifest) -> None:
    if connection.vendor == "sqlite":
        sqlite.load(copy)
    elif manifest.vendor == "sqlite":
        postgresql.load_sqlite(copy, manifest.migrations)
    elif manifest.version == 1:
        postgresql.load_pg_dump(copy)
    else:
        postgresql.load(copy, manifest.migrations)


def _known_migrations() -> set[str]:
    return {".".join(name) for name in MigrationLoader(None).disk_migrations}


def check_not_half_restored() -> None:
    if keys.in_use().is_exposed:
        raise CannotRecover("A restore was cut short. Run it again, with --overwrite.")


def _check_fits(manifest: Manifest) -> None:
    if manifest.vendor not in ("sqlite", connection.vendor):
        raise CannotRecover(
            f"This is a backup of {manifest.vendor}, and the site runs on {connection.vendor}."
        )
    if unknown := set(manifest.migrations) - _known_migrations():
        raise CannotRecover(f"This backup is of a later version ({min(unknown)}). Upgrade first.")


def _is_in_use() -> bool:
    """Say whether the database holds any account, or any table that is not the casino's."""
    try:
        found = set(connection.introspection.table_names())
        return bool(found) and (bool(found - set(tables.site_tables())) or User.objects.exists())
    except DatabaseError:
        return True  # what cannot be read may yet be worth keeping
