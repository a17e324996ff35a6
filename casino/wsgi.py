import multiprocessing
import os
from threading import Thread

from django.core.signals import request_started
from django.core.wsgi import get_wsgi_application

from casino.recovery import running
from casino.runtime.outages import drop_a_dead_connection


def _end_with_the_parent() -> None:
    """If Granian is killed outright, its workers would go on serving, with nobody to stop them."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


os.environ.setdefault("DJANGO_SETTINGS_MODULE", "casino.settings")

application = get_wsgi_application()
request_started.connect(drop_a_dead_connection)
running.join()
Thread(target=_end_with_the_parent, daemon=True).start()
