"""A file lock that servers and workers share, and that a restore or a rekey holds alone.

The file stays afterwards, and so also marks the data folder as one that a site has used.
"""

from functools import cache
from pathlib import Path
from typing import IO

from django.conf import settings
from django.core.files import locks


def path() -> Path:
    return Path(settings.CASINO_DATA_DIR, "running.lock")


@cache
def _lock_file() -> IO[bytes]:
    """Open the lock file once. It stays open, and so locked, for as long as the process lives."""
    return path().open("ab")


def share() -> None:
    """Mark the site as running. This waits for any restore to end."""
    locks.lock(_lock_file(), locks.LOCK_SH)


def share_if_the_folder_is_used() -> None:
    """Share the lock early, without marking a new folder whose first start may yet be refused."""
    if path().exists():
        share()


def take_alone() -> bool:
    """Take the lock if no server or worker on this machine shares it, and say whether it did."""
    return bool(locks.lock(_lock_file(), locks.LOCK_EX | locks.LOCK_NB))
