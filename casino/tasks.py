import sqlite3
from contextlib import closing

from celery import shared_task
from django.conf import settings


@shared_task
def sweep_queue() -> None:
    """The built-in queue marks a message as consumed but never deletes it."""
    if settings.CASINO_QUEUE_FILE:
        with closing(sqlite3.connect(settings.CASINO_QUEUE_FILE, timeout=20)) as queue, queue:
            queue.execute("DELETE FROM kombu_message WHERE NOT visible")
