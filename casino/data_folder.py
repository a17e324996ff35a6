"""The data folder, and the keys that are kept in it."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured

from casino.environment import dealing_key


def prepare(folder: Path) -> Path:
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        (folder / "static").mkdir(exist_ok=True)
    except OSError as error:
        message = f"CASINO_DATA_DIR: {folder} cannot be used as a folder ({error.strerror})."
        raise ImproperlyConfigured(message) from None
    return folder


def stored_key(path: Path) -> str:
    """The 32 bytes kept at `path`, in hex. They are made on first use."""
    try:
        if not path.exists():
            _make_key(path)
        return dealing_key(path.read_text(encoding="utf-8-sig").strip())
    except OSError as error:
        raise ImproperlyConfigured(f"{path} cannot be used ({error.strerror}).") from None
    except ValueError:
        raise ImproperlyConfigured(f"{path} is damaged: it must hold 64 hex digits.") from None


def _make_key(path: Path) -> None:
    # Written aside with mode 0600 and linked into place, so that of several processes
    # starting at once one wins and none reads half a key.
    handle, draft = tempfile.mkstemp(dir=path.parent)
    try:
        with os.fdopen(handle, "w") as file:
            file.write(secrets.token_hex(32) + "\n")
            file.flush()
            os.fsync(handle)
        with suppress(FileExistsError):
            os.link(draft, path)
    finally:
        Path(draft).unlink()
