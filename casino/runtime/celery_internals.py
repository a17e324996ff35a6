"""Everything that the site needs from the private parts of Celery and of its kombu.

requirements.txt pins both to their minor versions for this module's sake.
"""

import logging
import sqlite3
import time
from contextlib import closing
from pathlib import Path
from threading import Thread
from typing import Any, cast

from celery import Celery
from celery.beat import EmbeddedService, Scheduler
from django.db import connection

from core.database import drop_a_dead_connection

logger = logging.getLogger(__name__)


class SteadyScheduler(Scheduler):
    """A scheduler for beat that looks at each task at the start, and then at its interval.

    Celery's own goes by the time of day, and would fall silent when the clock is set back. This
    one keeps nothing on disk, as what is due is in the database.
    """

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._looked_at: dict[str, float] = {}

    def tick(self, *args: Any, **kwargs: Any) -> float:
        entry: Any
        for name, entry in self.schedule.items():
            now, last = time.monotonic(), self._looked_at.get(name)
            if last is None or not 0 <= now - last < entry.schedule.seconds:
                self._looked_at[name] = now
                if _is_needed(self.app.tasks[entry.task]):
                    self.apply_entry(entry, producer=self.producer)
        return 1


def _is_needed(task: Any) -> bool:
    """Ask a task of `core.scheduling` whether it has work. Any other is always sent."""
    try:
        drop_a_dead_connection()
        return not hasattr(task, "is_needed") or bool(task.is_needed())
    except Exception:
        logger.exception("Beat could not tell whether %s is needed.", task.name)
        connection.close()
        return False


def start_beat(app: Celery) -> None:
    """Run beat on a thread. Celery's `--beat` would fork, which Windows cannot."""
    beat = EmbeddedService(app, thread=True, scheduler_cls=app.conf.beat_scheduler)
    cast("Thread", beat).start()


def create_queue(app: Celery, queue_file: Path) -> None:
    """Create the built-in queue's tables, or the worker and beat would both try at once."""
    with closing(sqlite3.connect(queue_file, timeout=20)) as file:
        file.execute("PRAGMA journal_mode=WAL")  # which writes far less for each message
    with app.connection_for_write() as broker:
        queue = app.amqp.queues[app.conf.task_default_queue]
        queue(broker.default_channel).declare()


def delete_consumed_messages(queue_file: Path) -> None:
    """Delete consumed messages from the built-in queue, in which kombu only marks them."""
    with closing(sqlite3.connect(queue_file, timeout=20)) as queue, queue:
        queue.execute("DELETE FROM kombu_message WHERE NOT visible")
