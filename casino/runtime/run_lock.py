"""A file lock that servers and workers share, and that a restore or a rekey holds alone."""

from functools import cache
from typing import IO

from django.conf import settings
from django.core.files import locks


@cache
def _lock_file() -> IO[bytes]:
    """Open the lock file once. It stays open, and so locked, for as long as the process lives."""
    return (settings.CASINO_DATA_DIR / "running.lock").open("ab")


def share() -> None:
    """Mark the site as running. This waits for any restore to end."""
    locks.lock(_lock_file(), locks.LOCK_SH)


def take_alone() -> bool:
    """Take the lock if no server or worker on this machine shares it, and say whether it did."""
    return bool(locks.lock(_lock_file(), locks.LOCK_EX | locks.LOCK_NB))
