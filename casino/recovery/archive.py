"""The backup file, a ZIP of `manifest.json` and `database`, and the tables that it holds."""

import errno
import hashlib
import json
import os
import shutil
import zipfile
import zlib
from contextlib import suppress
from dataclasses import asdict, dataclass, fields
from pathlib import Path, PurePosixPath

from django.db import connection

from casino.recovery import CannotRecover
from casino.runtime.data_folder import rename_durably

# Version 2 changed only what a PostgreSQL site's `database` is: its rows, not pg_dump's script.
VERSIONS = {"sqlite": 1, "postgresql": 2}
NOTE = (
    "A backup holds no key. Keep secret.key and dealing.key, or CASINO_SECRET_KEY and "
    "CASINO_DEALING_KEY, in another safe place."
)
# These tables are left out of a backup, because whoever had their rows could sign in.
TABLES_LEFT_OUT = (
    *("usersessions_usersession", "django_session"),
    *("accounts_token", "accounts_invitation", "accounts_outgoingmail"),
)
COUNT_OPEN_HANDS = "SELECT count(*) FROM games_hand WHERE state = 'open'"
# Run as the copy is loaded, so that nothing can be dealt until the restore is finished.
MARK_EXPOSED = "UPDATE games_dealingkey SET is_exposed = true; UPDATE games_seat SET salt = ''"
_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    LookupError,
    RuntimeError,
    TypeError,
    ValueError,
)


@dataclass(frozen=True)
class Manifest:
    version: int
    made_at: str
    vendor: str
    migrations: list[str]
    dealing_key_fingerprint: str
    secret_key_fingerprint: str
    open_hands: int
    guest_key_hashes: dict[str, str]  # by id, only of a database that has no column for them


def site_tables() -> list[str]:
    return ["django_migrations", *connection.introspection.django_table_names()]


def pack(manifest: Manifest, database: Path, path: Path) -> None:
    """Write the backup file at `path`, where it appears only once it has been read back whole.

    `database` must be on the same disk as `path`.
    """
    stored = {**asdict(manifest), "note": NOTE, "sha256": _digest(database)}
    draft = database.with_name("archive")
    draft.touch(0o600)
    with draft.open("wb") as file:
        with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            archive.writestr("manifest.json", json.dumps(stored, indent=2))
            archive.write(database, "database")
        file.flush()
        os.fsync(file.fileno())
    if not _reads_back(draft):
        raise CannotRecover(f"{path} did not read back as it was written. Check the disk.")
    rename_durably(draft, path)


def _reads_back(path: Path) -> bool:
    with suppress(*_DAMAGE), zipfile.ZipFile(path) as archive:
        return archive.testzip() is None
    return False


def unpack(path: Path, database: Path) -> Manifest:
    if path.is_dir():
        raise CannotRecover(
            f"{path} is a folder. If it is a backup that was unzipped, zip it again."
        )
    with path.open("rb") as file, database.open("wb") as copy:
        try:
            contents = _folder_of_the_manifest(zipfile.ZipFile(file), path)
            stored = {"guest_key_hashes": {}} | json.loads(
                (contents / "manifest.json").read_bytes()
            )
            if stored["version"] > max(VERSIONS.values()):
                raise CannotRecover(f"{path} was made by a later version. Upgrade first.")
            manifest = Manifest(**{field.name: stored[field.name] for field in fields(Manifest)})
            shutil.copyfileobj((contents / "database").open("rb"), copy)
            copy.flush()
            if stored["sha256"] == _digest(database):
                return manifest
        except OSError as error:
            # These two mean a damaged archive: a bad offset, or a bad compression method.
            if error.errno not in (errno.EINVAL, None):
                raise
        except _DAMAGE:
            pass
    raise CannotRecover(f"{path} is damaged, or is not a backup of this casino.")


def _folder_of_the_manifest(archive: zipfile.ZipFile, path: Path) -> zipfile.Path:
    """Find the backup in the ZIP. One that was unzipped and zipped again is inside a folder."""
    found = [name for name in archive.namelist() if PurePosixPath(name).name == "manifest.json"]
    if found[1:]:
        raise CannotRecover(f"{path} holds {len(found)} backups. Zip one of them alone.")
    return zipfile.Path(archive, found[0].removesuffix("manifest.json"))


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
