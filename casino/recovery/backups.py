"""Making a backup, on either kind of database."""

import secrets
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone

from accounts import guest_keys, last_backup
from casino.recovery import archive, keys, postgresql, scratch, sqlite
from casino.recovery.archive import Manifest
from casino.recovery.errors import CannotRecover
from casino.runtime import site_keys


def back_up(path: Path) -> None:
    if path.exists():
        raise CannotRecover(f"{path} already exists. Choose another name.")
    applied, now = MigrationRecorder(connection).applied_migrations(), timezone.now()
    with scratch.folder(path.parent, ".backup-") as folder:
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
    """Give that of the site's own secret key, which is not always the one in the settings."""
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
