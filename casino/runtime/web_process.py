"""Set up a web process, under ASGI or WSGI: load Django, and check the database and keys."""

import os
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import django
from django.core.signals import request_started
from django.db import InterfaceError, OperationalError, connections


def start() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "casino.settings")
    django.setup()

    from accounts import outbox
    from core.database import drop_a_dead_connection

    request_started.connect(drop_a_dead_connection)
    request_started.connect(_check_the_database)
    # On a thread of its own, since an ASGI server may import this inside its event loop.
    with ThreadPoolExecutor(1) as thread:
        thread.submit(_check_the_database).result()
        thread.submit(connections.close_all)
    outbox.thread.wake()  # for mail that was waiting when the site last stopped


def _check_the_database(**_: object) -> None:
    """Check the keys, load the stored settings, and start the tables' clock.

    If the database is down or not yet set up, the next request tries again.
    """
    from accounts.services import installation
    from casino.runtime import checks, run_lock, site_keys
    from games.tables import clock

    with suppress(OperationalError, InterfaceError):
        if checks.check_before_a_start():
            site_keys.accept()
            run_lock.share()
            installation.load_settings()
            clock.start()
            request_started.disconnect(_check_the_database)
