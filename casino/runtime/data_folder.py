"""The data folder, and the keys that are kept in it."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured
from django.core.files import locks

from casino.runtime.environment import dealing_key

_OWN_FILES = (
    *("casino.sqlite3*", "queue.sqlite3*", "secret.key", "dealing*.key", "before-rewind-*.zip"),
    *("backups", "cache", "locale", "mail", "metrics", "static"),
    *("restore-*.pickle", "moved-to-postgresql"),
    *(f"{name}.lock" for name in ("running", "keys", "backup")),
    *(f"{job}.lock" for job in ("logo", "machines", "planner", "preview")),
)


def prepare(folder: Path) -> Path:
    """Make the folder if need be, and close what the site keeps in it to other users.

    A folder that also holds other things, such as a home folder, keeps its own permissions.
    """
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        (folder / "static").mkdir(exist_ok=True)
        own = {path for pattern in _OWN_FILES for path in folder.glob(pattern)}
        make_private(*own, *([folder] if own.issuperset(folder.iterdir()) else []))
    except OSError as error:
        message = f"CASINO_DATA_DIR: {folder} cannot be used as a folder ({error.strerror})."
        raise ImproperlyConfigured(message) from None
    return folder


def make_private(*paths: Path) -> None:
    """Take away other users' access, where this user and this kind of disk can."""
    for path in paths:
        with suppress(OSError):
            if (mode := path.stat().st_mode) & 0o077:
                path.chmod(mode & ~0o077)


def key_or_candidate(path: Path) -> str:
    """Give the key kept at `path`, or else a new one that is not saved.

    Only the database can tell a new site from one that has lost its key. See `site_keys`.
    """
    return read_key(path) if path.exists() else secrets.token_hex(32)


def keep_key(path: Path, candidate: str) -> str:
    """Save the candidate, unless another process has saved its own first. Give the key kept."""
    if not path.exists():
        with path.with_name("keys.lock").open("ab") as turn:
            locks.lock(turn, locks.LOCK_EX)
            if not path.exists():
                write_key(path, candidate)
    return read_key(path)


def read_key(path: Path) -> str:
    try:
        return dealing_key(path.read_text(encoding="utf-8-sig").strip())
    except OSError as error:
        raise ImproperlyConfigured(f"{path} cannot be used ({error.strerror}).") from None
    except ValueError:
        raise ImproperlyConfigured(
            f"{path} is damaged: it must hold 64 hex digits. Put back a copy. If you have none, "
            "delete it, and the next start will say how to go on."
        ) from None


def write_key(path: Path, key: str) -> None:
    write_durably(path, f"{key}\n".encode())


def write_durably(path: Path, content: bytes) -> None:
    """Write a file with mode 0600, which appears whole or not at all."""
    try:
        with tempfile.TemporaryDirectory(dir=path.parent) as folder:
            descriptor, draft = tempfile.mkstemp(dir=folder)
            with os.fdopen(descriptor, "wb") as file:
                file.write(content)
                file.flush()
                os.fsync(descriptor)
            rename_durably(Path(draft), path)
    except OSError as error:
        raise ImproperlyConfigured(f"{path} cannot be written ({error.strerror}).") from None


def rename_durably(draft: Path, path: Path) -> None:
    """Rename `draft` to `path`, and make that outlast a power cut where the system allows."""
    draft.replace(path)
    with suppress(OSError):
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
