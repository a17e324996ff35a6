import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event, Thread
from typing import Any

from django.core.management import CommandParser
from django.core.management.commands import migrate
from django.db import DatabaseError, transaction

from accounts.services import installation
from casino import __version__
from casino.management.base import BadInput, CasinoCommand
from casino.recovery import upgrades
from casino.runtime import checks, run_lock, site_keys

SECONDS_BETWEEN_SIGNS_OF_LIFE = 10


class Command(CasinoCommand, migrate.Command):
    help = "Bring the database up to this version. It is backed up first."
    requires_system_checks = migrate.Command.requires_system_checks
    _steps: list[str] = []

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--no-backup", action="store_true", help="keep no backup first")

    def execute(self, *args: Any, **options: Any) -> Any:
        checks.refuse_a_missing_database()  # before Django's checks, which would make an empty file
        return super().execute(*args, **options)

    def handle(self, *args: Any, **options: Any) -> None:
        steps = upgrades.steps_to_upgrade()
        if options["plan"] or options["check_unapplied"] or options["app_label"] or steps == []:
            super().handle(*args, **options)
        elif steps is None:
            checks.refuse_a_database_not_in_utf8()
            super().handle(*args, **options)
            self._begin_a_new_site()
        else:
            self._steps = [*map(str, steps)]
            self._say(f"Upgrading the database to version {__version__}.")
            with self._signs_of_life():
                if not options["no_backup"]:
                    self._keep_a_backup()
                super().handle(*args, **options)

    def _begin_a_new_site(self) -> None:
        installation.begin_a_new_site()
        site_keys.SECRET.keep()
        site_keys.DEALING.keep()
        transaction.on_commit(run_lock.path().touch)

    def _keep_a_backup(self) -> None:
        try:
            self._say(f"A backup from before the upgrade is kept in {upgrades.keep_a_backup()}")
        except (OSError, DatabaseError, sqlite3.Error) as error:
            raise BadInput(
                f"Nothing was upgraded, because no backup could be kept first ({error}). Make "
                "room or check CASINO_BACKUP_DIR, or back up elsewhere and run "
                "`casino migrate --no-backup`."
            ) from None

    def migration_progress_callback(
        self, action: str, migration: Any = None, fake: bool = False
    ) -> None:
        if str(migration) not in self._steps:
            super().migration_progress_callback(action, migration, fake)
        elif action == "apply_start":
            number = self._steps.index(str(migration)) + 1
            self._say(f"  Step {number} of {len(self._steps)}: {migration}")

    @contextmanager
    def _signs_of_life(self) -> Iterator[None]:
        """Show that a long step is still going, as a database does not say how far it has got."""
        started, is_done = time.monotonic(), Event()

        def keep_saying() -> None:
            while not is_done.wait(SECONDS_BETWEEN_SIGNS_OF_LIFE):
                self._say(f"  Still working, after {time.monotonic() - started:.0f} s")

        Thread(target=keep_saying, daemon=True).start()
        try:
            yield
        finally:
            is_done.set()

    def _say(self, line: str) -> None:
        self.stdout.write(line)
        self.stdout.flush()
