"""The tables' clock: a thread in each web process, which moves a round on when its time is up.

It needs neither a browser nor the Celery worker. The clocks of several processes take turns at a
table's lock, and each then looks again at what is due.
"""

import logging
import threading
import time

from django.db import connection
from django.utils import timezone

from core.database import is_outage
from games.tables.services import house

logger = logging.getLogger(__name__)
# This is shorter than any stage, so each deadline is seen before it comes.
LOOK_EVERY_SECONDS = 2.0
_started = threading.Lock()


def start() -> None:
    if _started.acquire(blocking=False):
        threading.Thread(target=_run, name="table clock", daemon=True).start()


def _run() -> None:
    was_down, failures = True, 0
    while True:
        seconds = LOOK_EVERY_SECONDS
        try:
            if was_down:
                house.start_the_time_afresh()
            was_down = False
            seconds, failures = tick(), 0
        except Exception as error:
            if not failures:
                logger.error("The tables' clock has stopped until the database answers: %s", error)
            failures += 1
            was_down = was_down or failures > 1  # one failure may be only a stale connection
            connection.close()
        time.sleep(seconds)


def tick() -> float:
    """Move on every table that is due, and give the seconds until the next look."""
    now = timezone.now()
    for table_id in house.tables_due(now):
        try:
            house.keep_time(table_id)
        except Exception as error:
            if is_outage(error):
                raise
            logger.exception("Table %s could not be moved on.", table_id)
    closes_at = house.next_closing(now)
    left = (closes_at - timezone.now()).total_seconds() if closes_at else LOOK_EVERY_SECONDS
    return min(max(left, 0), LOOK_EVERY_SECONDS)
