"""The data folder, and the keys that are kept in it."""

import os
import secrets
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured

from casino.runtime.environment import dealing_key


def prepare(folder: Path) -> Path:
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        (folder / "static").mkdir(exist_ok=True)
    except OSError as error:
        message = f"CASINO_DATA_DIR: {folder} cannot be used as a folder ({error.strerror})."
        raise ImproperlyConfigured(message) from None
    return folder


def secret_key(folder: Path) -> str:
    """Give the folder's secret key. A new one is made only for a folder that no site has used."""
    path = folder / "secret.key"
    was_used = any((folder / name).exists() for name in ("casino.sqlite3", "running.lock"))
    if was_used and not path.exists():
        raise ImproperlyConfigured(
            f"{path} is missing. Put it back, or set CASINO_SECRET_KEY. If the key is lost for "
            "good, set that to 50 new random characters: everyone is then signed out, and second "
            "factors must be reset."
        )
    return stored_key(path)


def stored_key(path: Path) -> str:
    """Give the 32-byte key kept at `path`, in hex, making it on first use."""
    if not path.exists():
        # The key is linked into place, so that if several processes start at once, one key wins.
        with _written_aside(path, secrets.token_hex(32)) as draft, suppress(FileExistsError):
            os.link(draft, path)
    return read_key(path)


def read_key(path: Path) -> str:
    try:
        return dealing_key(path.read_text(encoding="utf-8-sig").strip())
    except OSError as error:
        raise ImproperlyConfigured(f"{path} cannot be used ({error.strerror}).") from None
    except ValueError:
        raise ImproperlyConfigured(f"{path} is damaged: it must hold 64 hex digits.") from None


def write_key(path: Path, key: str) -> None:
    with _written_aside(path, key) as draft:
        rename_durably(draft, path)


def rename_durably(draft: Path, path: Path) -> None:
    """Rename `draft` to `path`, and make that outlast a power cut where the system allows."""
    draft.replace(path)
    with suppress(OSError):
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


@contextmanager
def _written_aside(path: Path, key: str) -> Iterator[Path]:
    """Write the key to a temporary file near `path`, with mode 0600, and flush it to disk."""
    try:
        with tempfile.TemporaryDirectory(dir=path.parent) as folder:
            descriptor, name = tempfile.mkstemp(dir=folder)
            with os.fdopen(descriptor, "w") as file:
                print(key, file=file, flush=True)
                os.fsync(descriptor)
            yield Path(name)
    except OSError as error:
        raise ImproperlyConfigured(f"{path} cannot be written ({error.strerror}).") from None
