"""A hidden folder for a copy of the database, which must not outlive the work on it."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from django.core.files import locks

_OUR_FILES = {"lock", "archive", "database", "database-journal", "database-shm", "database-wal"}


@contextmanager
def folder(parent: Path, prefix: str) -> Iterator[Path]:
    """Make a temporary folder in `parent`, first removing any abandoned ones.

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
    if "database" not in names or not names <= _OUR_FILES:
        return False
    with (left / "lock").open("ab") as lock:
        return bool(locks.lock(lock, locks.LOCK_EX | locks.LOCK_NB))
