"""The development server's WSGI application. Each reload migrates, and starts a new worker."""

import os
from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIEnvironment

from django.conf import settings
from django.http.request import split_domain_port
from django.utils.module_loading import import_string

from casino.management.database import prepare_to_run
from casino.runtime.supervisor import Supervisor
from core.network_addresses import LOOPBACK_NAMES
from dev.worker import run_the_worker

_PROXY_HEADERS = ("HTTP_FORWARDED", "HTTP_X_FORWARDED_", "HTTP_X_REAL_IP", "HTTP_VIA")

prepare_to_run(may_upgrade=True)
site = import_string("casino.wsgi.application")
supervisor = Supervisor(forks=False)  # its child exits when this process does
supervisor.start("Celery worker", run_the_worker, quiet=True)


def is_from_this_machine(environ: WSGIEnvironment) -> bool:
    """Say whether a request shows no sign of a proxy, a tunnel or another site's host name."""
    return (
        split_domain_port(environ.get("HTTP_HOST", ""))[0] in LOOPBACK_NAMES
        and not any(name.startswith(_PROXY_HEADERS) for name in environ)
        and environ["SERVER_PROTOCOL"] != "HTTP/1.0"  # which nginx speaks, with no such header
    )


def application(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
    # Django's own check of the host would answer with a traceback page.
    if not is_from_this_machine(environ):
        start_response("403 Forbidden", [("Content-Type", "text/plain")])
        return [f"The development server answers only at {settings.CASINO_URL}\n".encode()]
    # `runserver` copies the shell's variables into each request, and so into a traceback page.
    own = {name: value for name, value in environ.items() if os.environ.get(name) != value}
    response: Iterable[bytes] = site(own, start_response)
    return response
