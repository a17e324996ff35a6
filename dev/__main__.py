"""Serve the development site with Django's `runserver`, or run a command on that site.

    python -m dev
    python -m dev simulate --hands 1000

A traceback page shows code and data to whoever asks. So this site has a port and a data folder of
its own, and takes none of an operator's settings from the environment or a `.env` file.
"""

import os
import sys
from pathlib import Path

import django
from django.conf import settings
from django.core.management import execute_from_command_line
from django.urls import reverse
from django.utils.autoreload import DJANGO_AUTORELOAD_ENV, BaseReloader, autoreload_started

from casino import cli
from casino.runtime.environment import SETTING_NAME
from dev.worker import log_plain_tracebacks

ROOT = Path(__file__).resolve().parents[1]


def isolate_the_site() -> None:
    for name in [*filter(SETTING_NAME.fullmatch, os.environ)]:
        del os.environ[name]
    os.environ.update(
        DJANGO_SETTINGS_MODULE="casino.settings",
        DJANGO_RUNSERVER_HIDE_WARNING="true",
        CASINO_ENV_FILE=os.devnull,
        CASINO_HOST="127.0.0.1",
        CASINO_PORT=os.environ.get("DEV_PORT") or "8800",
        CASINO_DATA_DIR=str(ROOT / "data-dev"),
        CASINO_BACKUP_DIR="off",
    )
    log_plain_tracebacks()


def set_up_the_site() -> None:
    """Do what is needed only once, and not after each reload."""
    django.setup()

    from accounts.services import first_operator
    from casino.management.database import prepare_to_run

    prepare_to_run(may_upgrade=True)
    print(f"The development site keeps its data in {settings.CASINO_DATA_DIR}", flush=True)
    if token := first_operator.invite():
        link = f"{settings.CASINO_URL}{reverse('setup')}?token={token}"
        print(f"Create the first operator with this one-use link: {link}", flush=True)


def watch_every_module(sender: BaseReloader, **kwargs: object) -> None:
    """Reload for the modules that only the worker imports, too."""
    for package in ROOT.glob("*/__init__.py"):
        if package.parent.name != "tests":
            sender.watch_dir(package.parent, "**/*.py")


def serve() -> None:
    autoreload_started.connect(watch_every_module)
    if DJANGO_AUTORELOAD_ENV not in os.environ:
        set_up_the_site()
    # These are set here and in no settings module, so that `casino serve` cannot be given them.
    settings.DEBUG = True
    settings.WSGI_APPLICATION = "dev.wsgi.application"
    address = f"{settings.CASINO_HOST}:{settings.CASINO_PORT}"
    # With --nostatic, every request passes through dev.wsgi, and WhiteNoise serves the files.
    execute_from_command_line(["dev", "runserver", "--nostatic", address])


if __name__ == "__main__":
    isolate_the_site()
    if sys.argv[1:]:
        cli.main()
    else:
        serve()
