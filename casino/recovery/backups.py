"""Make a backup, on either kind of database."""

import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings
from django.core.files import locks
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone

from accounts import guest_keys, last_backup
from casino.recovery import CannotRecover, archive, keys, postgresql, sqlite
from casino.recovery.archive import Manifest
from casino.runtime import site_keys

_SCRATCH_FILES = {"lock", "archive", "database", "database-journal", "database-shm", "database-wal"}


def back_up(path: Path) -> None:
    if path.exists():
        raise CannotRecover(f"{path} already exists. Choose another name.")
    applied, now = MigrationRecorder(connection).applied_migrations(), timezone.now()
    with scratch_folder(path.parent, ".backup-") as folder:
        copy = folder / "database"
        manifest = Manifest(
            version=archive.VERSIONS[connection.vendor],
            made_at=now.isoformat(timespec="seconds"),
            vendor=connection.vendor,
            migrations=sorted(map(".".join, applied)),
            dealing_key_fingerprint=keys.fingerprint_in_use(),
            secret_key_fingerprint=_secret_key_fingerprint(),
            guest_key_hashes=guest_keys.hashes_before_the_upgrade(),
            open_hands=(sqlite if connection.vendor == "sqlite" else postgresql).dump(copy),
        )
        archive.pack(manifest, copy, path)
    last_backup.record(now)


def _secret_key_fingerprint() -> str:
    """Give the fingerprint of the site's own secret key, even if the settings have another."""
    if site_keys.trouble_with(site_keys.SECRET):
        return site_keys.recorded_fingerprint(site_keys.SECRET)
    return site_keys.fingerprint(site_keys.SECRET)


def own_folder() -> Path:
    """Give the folder for the backups that the site makes by itself, making it if need be."""
    folder: Path = settings.CASINO_BACKUP_DIR or settings.CASINO_DATA_DIR / "backups"
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def keep_before(change: str) -> Path:
    """Back up before a change that cannot be undone. The site never deletes this file."""
    moment = f"{timezone.localtime():%Y-%m-%d-%H%M%S}-{secrets.token_hex(2)}"
    path = own_folder() / f"before-{change}-{moment}.zip"
    back_up(path)
    return path


@contextmanager
def scratch_folder(parent: Path, prefix: str) -> Iterator[Path]:
    """Make a hidden temporary folder for a copy of the database, and remove abandoned ones.

    A process that is killed outright cannot remove its folder, so the next one does.
    """
    for left in parent.glob(f"{prefix}{'?' * 8}"):
        with suppress(OSError):
            if _is_abandoned(left):
                shutil.rmtree(left)
    with (
        TemporaryDirectory(dir=parent, prefix=prefix) as name,
        Path(name, "lock").open("ab") as lock,
    ):
        locks.lock(lock, locks.LOCK_EX)
        yield Path(name)


def _is_abandoned(left: Path) -> bool:
    names = {each.name for each in left.iterdir()}
    if "database" not in names or not names <= _SCRATCH_FILES:
        return False
    with (left / "lock").open("ab") as lock:
        return bool(locks.lock(lock, locks.LOCK_EX | locks.LOCK_NB))
