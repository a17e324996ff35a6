"""Restore a backup, on either kind of database."""

import sqlite3
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from django.conf import settings
from django.core.management import call_command
from django.db import DatabaseError, connection, transaction
from django.db.migrations.loader import MigrationLoader

from accounts import last_backup
from accounts.events import Actor
from accounts.models import Action, User
from accounts.services import installation
from casino.recovery import (
    CannotRecover,
    archive,
    backups,
    carry_over,
    keys,
    postgresql,
    safeguards,
    sqlite,
    upgrades,
)
from casino.recovery.archive import Manifest
from casino.recovery.safeguards import LEFT_BEHIND, TO_CARRY, Safeguards
from casino.runtime import checks, site_keys
from core import database, guards
from games.models import DealingKey
from games.services import Reissued, reissue_seeds

# These SQLite errors are the machine's. Any other means that the file itself cannot be read.
_NOT_DAMAGE = ("SQLITE_BUSY", "SQLITE_CANTOPEN", "SQLITE_FULL", "SQLITE_IOERR", "SQLITE_READONLY")


@dataclass(frozen=True)
class Choices:
    may_overwrite: bool
    saves_first: bool
    carries_over: bool
    old_key: Path | None
    is_old_key_lost: bool


@dataclass(frozen=True)
class Restored:
    made_at: str
    reissued: Reissued
    carried: list[str]


def restore(path: Path, choices: Choices, on_saved: Callable[[Path], None]) -> Restored:
    """Restore a backup, finish its open hands and issue new commitments.

    Everything that can be refused is refused before the database is touched.
    """
    with backups.scratch_folder(settings.CASINO_DATA_DIR, ".restore-") as folder:
        copy = folder / "database"
        manifest = archive.unpack(path, copy)
        _check_fits(manifest)
        is_in_use = _is_in_use()
        if is_in_use and not choices.may_overwrite:
            raise CannotRecover(
                "The database is in use, or unreadable. To replace it, add --overwrite."
            )
        old_key = keys.find_old_key(
            manifest.dealing_key_fingerprint,
            manifest.open_hands,
            choices.old_key,
            choices.is_old_key_lost,
        )
        if not is_in_use:
            checks.refuse_a_database_not_in_utf8()
        elif not _was_cut_short():
            _note_what_to_carry()
            if choices.saves_first and (saved := _save_what_is_replaced()):
                on_saved(saved)
        site_keys.DEALING.keep()
        _load(copy, manifest)
    if set(manifest.migrations) == _known_migrations():
        # Otherwise `migrate` would install them, and report that they had been tampered with.
        guards.install()
    call_command("migrate", verbosity=0, skip_checks=True, no_backup=True)
    installation.load_settings()
    restored = _finish(manifest, old_key, choices.carries_over)
    TO_CARRY.delete()
    return restored


@transaction.atomic
def _finish(manifest: Manifest, old_key: str | None, carries_over: bool) -> Restored:
    """Do all that must be done before the site may run again."""
    unknown = DealingKey.objects.filter(secret_key_fingerprint="")
    unknown.update(secret_key_fingerprint=manifest.secret_key_fingerprint)
    for guest_id, key_hash in manifest.guest_key_hashes.items():
        User.objects.filter(pk=guest_id, is_guest=True).update(guest_key_hash=key_hash)
    User.objects.filter(days_away__gt=0).update(days_away=0)  # the backup lacks their last visits
    installation.end_confirmation_links()
    last_backup.record(datetime.fromisoformat(manifest.made_at))

    actor = Actor(reason=f"The backup of {manifest.made_at}")
    reissued = reissue_seeds(actor, Action.RESTORED, old_key, settings.CASINO_DEALING_KEY)
    if not carries_over:
        carried = ["Nothing was carried over, as you asked."]
    elif replaced := TO_CARRY.read():
        carried = carry_over.apply(replaced)
    else:
        carried = [carry_over.NOTHING_TO_CARRY_FROM]
    return Restored(manifest.made_at, reissued, carried)


def _note_what_to_carry() -> None:
    replaced: Safeguards | None = None
    with suppress(DatabaseError):
        replaced = safeguards.read() if database.has_columns(User) else None
    if replaced:
        TO_CARRY.write(replaced.with_those_left_behind(LEFT_BEHIND.read()))
    else:
        TO_CARRY.delete()


def _save_what_is_replaced() -> Path | None:
    try:
        if connection.vendor == "postgresql":
            if {*archive.site_tables()}.isdisjoint(connection.introspection.table_names()):
                return None
            upgrades.steps_to_upgrade()  # which refuses a later version: its rows would be left out
        if not database.has_columns(DealingKey):
            raise DatabaseError("it is not a casino’s")
        return backups.keep_before("restore")
    except (CannotRecover, OSError, DatabaseError, sqlite3.Error) as error:
        if connection.vendor == "sqlite" and _is_damage(error):
            return sqlite.set_aside()
        TO_CARRY.delete()
        raise CannotRecover(
            f"Nothing was restored, because the database could not be saved first ({error}). "
            "Mend that, or save it some other way and add --no-backup."
        ) from None


def _is_damage(error: BaseException) -> bool:
    name = getattr(error.__cause__ or error, "sqlite_errorname", "")
    return isinstance(error, DatabaseError | sqlite3.Error) and not name.startswith(_NOT_DAMAGE)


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


def _was_cut_short() -> bool:
    with suppress(DatabaseError):
        return checks.is_half_restored()
    return False


def _check_fits(manifest: Manifest) -> None:
    if manifest.vendor not in ("sqlite", connection.vendor):
        raise CannotRecover(
            f"This is a backup of {manifest.vendor}, and the site runs on {connection.vendor}. "
            "Set DATABASE_URL to a PostgreSQL database."
        )
    if unknown := set(manifest.migrations) - _known_migrations():
        raise CannotRecover(f"This backup is of a later version ({min(unknown)}). Upgrade first.")


def _is_in_use() -> bool:
    """Say whether the database holds any account, or any table that is not the casino's."""
    if connection.vendor == "sqlite" and not Path(checks.database_name()).exists():
        return False
    try:
        found = set(connection.introspection.table_names())
        return bool(found) and (bool(found - set(archive.site_tables())) or User.objects.exists())
    except DatabaseError:
        return True  # what cannot be read may yet be worth keeping
