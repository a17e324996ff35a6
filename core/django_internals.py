"""Everything that the site needs from Django's private parts.

requirements.txt pins Django to its minor version for this module's sake.
"""

import random
import threading
import time
from contextlib import suppress
from pathlib import Path

from django.core.cache.backends.filebased import FileBasedCache
from django.core.files import locks
from django.db import OperationalError
from django.db.backends.sqlite3 import base
from django.http import HttpRequest

_turn = threading.Lock()


def set_base_url(request: HttpRequest, url: str) -> None:
    """Have `build_absolute_uri` start with this URL, whatever the Host header says."""
    request._current_scheme_host = url  # type: ignore[attr-defined]


class ExpiringFileCache(FileBasedCache):
    """A file cache that culls only expired entries. When full, Django's drops them at random."""

    def _cull(self) -> None:
        if random.random() < 0.01:
            for path in Path(self._dir).glob(f"*{self.cache_suffix}"):  # type: ignore[attr-defined]
                with suppress(FileNotFoundError), path.open("rb") as entry:
                    self._is_expired(entry)  # type: ignore[attr-defined]  # which deletes it


class QueuedSQLite(base.DatabaseWrapper):
    """A SQLite backend whose transactions wait in a queue.

    SQLite lets one transaction write at a time, and the others sleep and try again. Those sleeps
    grow to a tenth of a second, while newcomers get in first. So the threads of a process queue
    for a lock, and processes for a file that is held until SQLite has let them in. Only the first
    in line waits for SQLite, and no other transaction can pass it.
    """

    _has_the_turn = False

    def is_usable(self) -> bool:
        """Django asks after an error. A connection opened on a read-only disk stays read-only."""
        return False

    def _start_transaction_under_autocommit(self) -> None:
        patience = self.settings_dict["OPTIONS"]["timeout"]
        deadline = time.monotonic() + patience
        if not _turn.acquire(timeout=patience):
            raise OperationalError("database is locked")
        self._has_the_turn = True
        try:
            with Path(f"{self.settings_dict['NAME']}-queue").open("ab") as first_in_line:
                # A file's lock has no time limit of its own.
                while not locks.lock(first_in_line, locks.LOCK_EX | locks.LOCK_NB):
                    if time.monotonic() > deadline:
                        raise OperationalError("database is locked")
                    time.sleep(0.001)
                super()._start_transaction_under_autocommit()  # type: ignore[misc]
        except BaseException:
            self._pass_the_turn()
            raise

    def _set_autocommit(self, autocommit: bool) -> None:
        """Django turns autocommit on again once a transaction has ended, in whatever way."""
        try:
            super()._set_autocommit(autocommit)  # type: ignore[misc]
        finally:
            if autocommit:
                self._pass_the_turn()

    def _close(self) -> None:
        try:
            super()._close()  # type: ignore[misc]
        finally:
            self._pass_the_turn()

    def _pass_the_turn(self) -> None:
        if self._has_the_turn:
            self._has_the_turn = False
            _turn.release()
