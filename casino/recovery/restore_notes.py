"""The notes that a restore keeps in the data folder, as it replaces the database itself."""

import pickle
import time
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta
from pathlib import Path

from django.conf import settings

from casino import __version__
from casino.recovery.safeguards import Safeguards
from casino.runtime import data_folder

KEPT_FOR = timedelta(days=30)


@dataclass(frozen=True)
class Note:
    name: str

    @property
    def _path(self) -> Path:
        """Give the file, which is a working note that only the version that wrote it can read."""
        return Path(settings.CASINO_DATA_DIR, f"{self.name}-{__version__}.pickle")

    def read(self) -> Safeguards | None:
        return pickle.loads(self._path.read_bytes()) if self._path.exists() else None

    def write(self, safeguards: Safeguards) -> None:
        data_folder.write_durably(self._path, pickle.dumps(safeguards))

    def delete(self) -> None:
        self._path.unlink(missing_ok=True)


# What is to be carried over, so that a restore which is cut short can be run again.
TO_CARRY = Note("restore-to-carry")
# The accounts that a backup lacked, in case the next restore is of one that has them.
LEFT_BEHIND = Note("restore-left-behind")


def delete_old_notes() -> None:
    for path in settings.CASINO_DATA_DIR.glob("restore-*.pickle"):
        with suppress(FileNotFoundError):
            if time.time() - path.stat().st_mtime > KEPT_FOR.total_seconds():
                path.unlink()
