import http.client
import os
import socket
from contextlib import closing
from typing import Any

from django.conf import settings
from django.core.management import CommandError, CommandParser, execute_from_command_line
from django.db import connections
from django.urls import reverse

from accounts.services import first_operator
from casino.management.base import BadInput, CasinoCommand, argument
from casino.management.database import prepare_to_run
from casino.runtime import shared_memory, static_files, web_server
from casino.runtime.environment import whole_number
from casino.runtime.supervisor import CAN_FORK, Supervisor
from core.network_addresses import in_url
from games.payouts.services import store_prices
from games.tournaments import scores

USUAL_MOST_WORKERS = 4


class Command(CasinoCommand):
    help = "Migrate, then run the site with Celery's worker and beat."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--workers",
            type=argument(whole_number(1, 256), "--workers"),
            default=min(os.cpu_count() or 1, USUAL_MOST_WORKERS),
            metavar="N",
            help=f"web processes (default: one for each core, up to {USUAL_MOST_WORKERS})",
        )
        parser.add_argument("--web-only", action="store_true", help="run no Celery worker or beat")

    def handle(self, *args: Any, **options: Any) -> None:
        host, port = settings.CASINO_HOST, settings.CASINO_PORT
        check_free(host, port)
        prepare_to_run(may_upgrade=True)
        static_files.collect()
        for counts_of_the_last_run in settings.CASINO_METRICS_DIR.glob("*.db"):
            counts_of_the_last_run.unlink()
        token = first_operator.invite()

        shared = web_server.shared_socket(host, port)
        if CAN_FORK:
            shared_memory.load_before_forking()
        connections.close_all()
        with Supervisor(forks=CAN_FORK) as supervisor:
            for number in range(1, options["workers"] + 1 if shared else 2):
                supervisor.start(
                    f"web worker {number}", web_server.run_a_worker, host, port, shared
                )
            if not options["web_only"]:
                command = ["casino", "worker", "--beat"]
                supervisor.start("Celery worker", execute_from_command_line, command, quiet=True)
            store_prices()  # while the others are starting
            scores.store_missing()
            connections.close_all()
            if supervisor.wait(until=lambda: is_answering(host, port)):
                self.announce(token)
                supervisor.keep_running()
            if not supervisor.told_to_stop:
                raise CommandError(f"The {supervisor.stopped()[0]} stopped, so the casino has too.")

    def announce(self, token: str | None) -> None:
        lines = [f"The casino is open at {' and '.join(f'{url}/' for url in settings.CASINO_URLS)}"]
        if token:
            link = f"{settings.CASINO_URL}{reverse('setup')}?token={token}"
            lines.append(f"Its days run from midnight to midnight in {settings.TIME_ZONE}.")
            lines.append(f"Create the first operator with this one-use link: {link}")
        self.stdout.write("\n".join([*lines, "Press Ctrl-C to stop."]))
        self.stdout.flush()


def check_free(host: str, port: int) -> None:
    """Refuse to start if the port cannot be listened on.

    This comes before migrating, as the port may be held by a casino that is still running.
    """
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        socket.create_server((host, port), family=family).close()
    except OSError as error:
        raise BadInput(
            f"Cannot listen on {in_url(host)}:{port}: {os.strerror(error.errno or 0).lower()}. "
            "Set CASINO_PORT or CASINO_HOST to another."
        ) from None


def is_answering(host: str, port: int) -> bool:
    local = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    try:
        with closing(http.client.HTTPConnection(local, port, timeout=2)) as connection:
            connection.request("GET", "/healthz", headers={"Host": "localhost"})
            connection.getresponse().read()
    except (OSError, http.client.HTTPException):
        return False
    return True
