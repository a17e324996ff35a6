"""The base class of the casino's commands, for which bad input is one line and exit status 2."""

import os
import signal
import sqlite3
import sys
from collections.abc import Callable
from typing import Any, NoReturn

from django.core.exceptions import ImproperlyConfigured
from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import DatabaseError

from casino.recovery import CannotRecover


class BadInput(CommandError):
    def __init__(self, message: object) -> None:
        super().__init__(" ".join(str(message).split()), returncode=2)


class Stopped(KeyboardInterrupt):
    """A signal to stop, which unwinds the command as Ctrl-C does, so that it can clean up."""

    def __init__(self, number: int) -> None:
        self.exit_status = 128 + number


def _unwind_on_signals() -> None:
    def stop(number: int, _frame: object) -> NoReturn:
        raise Stopped(number)

    for name in ("SIGTERM", "SIGHUP"):
        if (number := getattr(signal, name, None)) and signal.getsignal(number) == signal.SIG_DFL:
            signal.signal(number, stop)


class CasinoCommand(BaseCommand):
    requires_system_checks: Any = []
    cleans_up_when_stopped = True

    def create_parser(self, prog_name: str, subcommand: str, **kwargs: Any) -> CommandParser:
        def refuse(message: str) -> NoReturn:
            raise BadInput(message)

        parser = super().create_parser(prog_name, subcommand, **kwargs)
        parser.error = refuse  # type: ignore[method-assign]
        return parser

    def run_from_argv(self, argv: list[str]) -> None:
        if self.cleans_up_when_stopped:
            _unwind_on_signals()
        # Django would put "CommandError:" first, and show a traceback for a bad argument.
        try:
            options = vars(self.create_parser(argv[0], argv[1]).parse_intermixed_args(argv[2:]))
            self.execute(**options)
        except CommandError as error:
            self._exit(error)
        except (CannotRecover, ImproperlyConfigured) as error:
            self._exit(BadInput(error))
        except (DatabaseError, sqlite3.Error) as error:
            self._exit(BadInput(f"The database cannot be used: {error}{_way_on_from(error)}"))
        except BrokenPipeError:
            # The reader has closed the pipe, as `head` does. Python would complain as it exits.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        except OSError as error:
            self._exit(BadInput(f"{error.filename or 'A file'} cannot be used: {error.strerror}."))
        except MemoryError:  # Python would exit with 1, which means a finding
            self._exit(BadInput("There is not enough memory to finish."))
        except KeyboardInterrupt as stop:
            raise SystemExit(getattr(stop, "exit_status", 130)) from None

    def _exit(self, error: CommandError) -> NoReturn:
        self.stderr.write(str(error))
        raise SystemExit(error.returncode)


def _way_on_from(error: BaseException) -> str:
    name = getattr(error.__cause__ or error, "sqlite_errorname", "")
    if name.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
        return ". It is damaged: run `casino restore FILE --overwrite` with the newest backup."
    return ""


def argument(parse: Callable[[str], Any], name: str) -> Callable[[str], Any]:
    """Make an argparse type from `parse`, whose ValueError ends a sentence that `name` begins."""

    def checked(text: str) -> Any:
        try:
            return parse(text.strip())
        except ValueError as error:
            raise BadInput(f"{name} {error}, not {text!r}.") from None

    return checked
