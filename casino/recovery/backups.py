from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings
from django.core.management import call_command
from django.db import DatabaseError, connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone
from django.utils.crypto import salted_hmac

from accounts.events import By
from accounts.models import Action, User
from casino.recovery import archive, keys
from casino.recovery.archive import Manifest
from casino.recovery.databases import COPIERS, our_tables
from casino.recovery.errors import CannotRecover
from games.coach.reissue import Reissued, reissue


def secret_key_fingerprint() -> str:
    return salted_hmac("casino.backup", "", algorithm="sha256").hexdigest()


def back_up(path: Path) -> None:
    if path.exists():
        raise CannotRecover(f"{path} already exists. Choose another name.")
    applied = MigrationRecorder(connection).applied_migrations()
    with TemporaryDirectory(dir=path.parent, prefix=".backup-") as folder:
        copy = Path(folder) / "database"
        manifest = Manifest(
            made_at=timezone.now().isoformat(timespec="seconds"),
            vendor=connection.vendor,
            migrations=sorted(map(".".join, applied)),
            dealing_key_fingerprint=keys.in_use().fingerprint,
            secret_key_fingerprint=secret_key_fingerprint(),
            open_hands=COPIERS[connection.vendor].dump(copy),
        )
        archive.pack(manifest, copy, path)


def restore(
    path: Path, overwrite: bool, given_key: Path | None, is_key_lost: bool
) -> tuple[Manifest, Reissued]:
    """Everything that can be refused is refused before the database is touched."""
    with TemporaryDirectory(dir=settings.CASINO_DATA_DIR, prefix=".restore-") as folder:
        copy = Path(folder) / "database"
        manifest = archive.unpack(path, copy)
        _check_fits(manifest)
        if not overwrite and _is_in_use():
            raise CannotRecover("The database is in use. To replace its data, add --overwrite.")
        fingerprint = manifest.dealing_key_fingerprint
        old_key = keys.old_key(fingerprint, manifest.open_hands, given_key, is_key_lost)
        COPIERS[connection.vendor].load(copy)
    call_command("migrate", verbosity=0, skip_checks=True)
    by = By(reason=f"The backup of {manifest.made_at}")
    return manifest, reissue(by, Action.RESTORED, old_key, settings.CASINO_DEALING_KEY)


def check_not_half_restored() -> None:
    if keys.in_use().is_exposed:
        raise CannotRecover("A restore was cut short. Run it again, with --overwrite.")


def _check_fits(manifest: Manifest) -> None:
    if manifest.vendor != connection.vendor:
        raise CannotRecover(
            f"This is a backup of {manifest.vendor}, and the site runs on {connection.vendor}."
        )
    known = {".".join(name) for name in MigrationLoader(None).disk_migrations}
    if unknown := set(manifest.migrations) - known:
        raise CannotRecover(f"This backup is of a later version ({min(unknown)}). Upgrade first.")


def _is_in_use() -> bool:
    """Anything but an empty database, or a casino that nobody has joined."""
    try:
        tables = set(connection.introspection.table_names())
        return bool(tables) and (bool(tables - set(our_tables())) or User.objects.exists())
    except DatabaseError:
        return True  # what cannot be read may yet be worth keeping
