import os
import socket
import warnings
from threading import Thread
from typing import Any, cast

from celery.beat import EmbeddedService
from django.core.management import CommandParser

from casino.celery import app
from casino.management.base import CasinoCommand
from casino.management.database import prepare_to_run


class Command(CasinoCommand):
    help = "Run a Celery worker. Start more of them to finish an audit sooner."
    cleans_up_when_stopped = False  # until Celery takes over the signals, there is nothing to undo

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--beat", action="store_true", help="also run the schedule")

    def handle(self, *args: Any, **options: Any) -> None:
        prepare_to_run(may_upgrade=False)
        # Create the built-in queue's tables now, or the worker and beat would both try at once.
        app.loader.import_default_modules()
        if app.conf.broker_url.startswith("sqla"):
            with app.connection_for_write() as connection:
                queue = app.amqp.queues[app.conf.task_default_queue]
                queue(connection.default_channel).declare()
        # A thread and the solo pool need no fork, so this runs on every platform.
        if options["beat"]:
            beat = EmbeddedService(app, thread=True, scheduler_cls=app.conf.beat_scheduler)
            cast("Thread", beat).start()
        # Celery warns root about pickled messages, but this site accepts only JSON.
        warnings.filterwarnings("ignore", "You're running the worker with superuser")
        worker = app.Worker(
            hostname=f"{os.getpid()}@{socket.gethostname()}",
            pool="solo",
            quiet=True,
            without_gossip=True,
            without_mingle=True,
            without_heartbeat=True,
        )
        worker.start()
        raise SystemExit(worker.exitcode)
