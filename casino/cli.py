"""The `casino` command."""

import atexit
import gc
import os
import sys
from contextlib import suppress
from typing import NoReturn

import django
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line, get_commands, load_command_class
from django.db import DatabaseError, connections

from casino import __version__

# These commands never read the site's settings, and so need and make no data folder.
STANDALONE = {"advise", "analyze", "bankroll", "strategy", "verify"}


def main() -> None:
    name = sys.argv[1] if sys.argv[1:] else "--help"
    if name in ("--version", "version"):
        print(f"casino {__version__}")
        return
    if name in STANDALONE:
        settings.configure(INSTALLED_APPS=["casino"], USE_I18N=False)
    else:
        os.umask(0o077)  # what the site stores is for its own user alone
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "casino.settings")
    try:
        django.setup()
    except ImproperlyConfigured as error:
        _refuse(str(error))
    gc.freeze()  # or looking for garbage among the modules would be a third of a short command
    atexit.register(connections.close_all)  # which nothing else would now do after a refusal

    for warning in getattr(settings, "CASINO_WARNINGS", ()):
        print(f"Warning: {warning}", file=sys.stderr)
    if name in ("--help", "-h"):
        print("usage: casino COMMAND [--help]\n")
        for each in sorted(each for each, app in get_commands().items() if app == "casino"):
            print(f"  {each:9} {load_command_class('casino', each).help}")
        print("\n`casino help` lists Django's own commands too.")
    elif name in {*get_commands(), "help"}:
        if name == "shell":
            _load_stored_settings()
        execute_from_command_line(["casino", *sys.argv[1:]])
    else:
        _refuse(f"There is no command {name!r}. `casino --help` lists them.")


def _load_stored_settings() -> None:
    """Give Django's shell the site's time zone, as the casino's own commands have it."""
    from accounts.services import installation
    from casino.runtime import checks

    with suppress(DatabaseError):
        if checks.is_set_up():
            installation.load_settings()


def _refuse(reason: str) -> NoReturn:
    print(reason, file=sys.stderr)
    sys.exit(2)
