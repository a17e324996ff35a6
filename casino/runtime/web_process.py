"""What a web process does before it answers requests, under ASGI or WSGI."""

import multiprocessing
import os
from threading import Thread

import django
from django.core.signals import request_started


def start() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "casino.settings")
    Thread(target=_end_with_the_parent, daemon=True).start()
    django.setup()

    from accounts import outbox
    from casino.common.outages import drop_a_dead_connection
    from casino.runtime import run_lock

    request_started.connect(drop_a_dead_connection)
    run_lock.share()
    outbox.thread.wake()  # for mail that was waiting when the site last stopped


def _end_with_the_parent() -> None:
    """Exit this worker when its parent process ends.

    If the web server is killed, its workers would go on serving, with nobody to stop them.
    """
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
