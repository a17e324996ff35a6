import os
import socket
import warnings
from typing import Any

from django.conf import settings
from django.core.management import CommandParser

from casino.celery import app
from casino.management.base import CasinoCommand
from casino.management.database import prepare_to_run
from casino.runtime import celery_internals


class Command(CasinoCommand):
    help = "Run a Celery worker. Start more of them to finish an audit sooner."
    cleans_up_when_stopped = False  # until Celery takes over the signals, there is nothing to undo

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--beat", action="store_true", help="also run the schedule")

    def handle(self, *args: Any, **options: Any) -> None:
        prepare_to_run(may_upgrade=False)
        os.environ["CELERY_SKIP_CHECKS"] = "1"  # Django's would load every page and template tag
        app.loader.import_default_modules()
        if settings.CASINO_QUEUE_FILE:
            celery_internals.create_queue(app, settings.CASINO_QUEUE_FILE)
        if options["beat"]:
            celery_internals.start_beat(app)
        # Celery warns root about pickled messages, but this site accepts only JSON.
        warnings.filterwarnings("ignore", "You're running the worker with superuser")
        worker = app.Worker(
            hostname=f"{os.getpid()}@{socket.gethostname()}",
            pool="solo",  # which needs no fork, and so runs on every platform
            quiet=True,
            without_gossip=True,
            without_mingle=True,
            without_heartbeat=True,
        )
        worker.start()
        raise SystemExit(worker.exitcode)
