"""A scheduler for Celery beat that keeps going when the clock is set back.

Celery's own scheduler goes by the time of day, and would fall silent.
"""

import time
from typing import Any

from celery.beat import Scheduler


class SteadyScheduler(Scheduler):
    """Sends each task at the start, and then whenever its interval has passed.

    It keeps nothing on disk: what is due is in the database, so there is nothing to remember.
    """

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._sent_at: dict[str, float] = {}

    def tick(self, *args: Any, **kwargs: Any) -> float:
        entry: Any
        for name, entry in self.schedule.items():
            now, last = time.monotonic(), self._sent_at.get(name)
            if last is None or not 0 <= now - last < entry.schedule.seconds:
                self._sent_at[name] = now
                self.apply_entry(entry, producer=self.producer)
        return 1
