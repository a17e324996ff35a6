"""Mail is sent on a thread of its own, so that no request waits for a mail server.

It is not left to Celery, whose worker may be deep in an audit, or not running at all.
"""

import logging
from collections.abc import Callable
from threading import Event, Lock, Thread

from django.db import connection, transaction

logger = logging.getLogger(__name__)
LOOK_AGAIN_SECONDS = 2
AFTER_AN_ERROR_SECONDS = 30


class MailThread:
    """Calls `send_due` whenever it is woken, and again for as long as that says mail is left."""

    def __init__(self, send_due: Callable[[], bool | None]) -> None:
        self._send_due = send_due
        self._woken, self._lock = Event(), Lock()
        self._thread: Thread | None = None

    @property
    def is_running(self) -> bool:
        return bool(self._thread and self._thread.is_alive())

    def wake_on_commit(self) -> None:
        transaction.on_commit(self.wake)

    def wake(self) -> None:
        with self._lock:
            self._woken.set()
            if not self.is_running:
                self._thread = Thread(target=self._run, name="mail", daemon=True)
                self._thread.start()

    def _run(self) -> None:
        while True:
            self._woken.clear()
            if seconds := self._send_once():
                self._woken.wait(seconds)
                continue
            with self._lock:
                if not self._woken.is_set():
                    self._thread = None
                    return

    def _send_once(self) -> int:
        """Send what is due. Give the seconds until the next try, or 0 if nothing is left."""
        try:
            return LOOK_AGAIN_SECONDS if self._send_due() else 0
        except Exception:
            logger.exception("Mail could not be sent.")
            return AFTER_AN_ERROR_SECONDS
        finally:
            connection.close()
