import shutil
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandParser

from accounts.models import User
from casino.management import arguments
from casino.management.base import CasinoCommand
from casino.management.database import require_a_stopped_site
from casino.recovery import backups, restoring
from casino.runtime import checks, run_lock, site_keys
from casino.runtime.environment import path_to


class Command(CasinoCommand):
    help = "Bring back a backup, finish its open hands and issue new commitments."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", help="or - for standard input")
        parser.add_argument(
            "--overwrite", "--force", action="store_true", help="replace a site that is in use"
        )
        parser.add_argument(
            "--as-it-was", action="store_true", help="carry nothing over from what is replaced"
        )
        parser.add_argument(
            "--no-backup", action="store_true", help="do not first save what is replaced"
        )
        arguments.add_key_options(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        was_used = run_lock.path().exists()
        try:
            require_a_stopped_site()
            self.restore_from_the_source(options)
        except BaseException:
            if not was_used:  # or a new folder would pass for one whose database has gone
                with suppress(OSError):
                    run_lock.path().unlink()
            raise

    def restore_from_the_source(self, options: dict[str, Any]) -> None:
        if options["file"] != "-":
            self.restore(path_to(options["file"]), options)
            return
        with backups.scratch_folder(settings.CASINO_DATA_DIR, ".restore-") as folder:
            with (folder / "database").open("wb") as copy:
                shutil.copyfileobj(sys.stdin.buffer, copy)
            self.restore(folder / "database", options)

    def restore(self, path: Path, options: dict[str, Any]) -> None:
        choices = restoring.Choices(
            may_overwrite=options["overwrite"],
            saves_first=not options["no_backup"],
            carries_over=not options["as_it_was"],
            old_key=options["old_key"],
            is_old_key_lost=options["old_key_lost"],
        )
        had_no_dealing_key = site_keys.DEALING.is_missing
        done = restoring.restore(path, choices, self.say_where_it_is_saved)
        lines = [
            f"Restored the backup of {done.made_at}. "
            f"The database {checks.database_name()} holds it.",
            str(done.reissued),
            "All sign-ins, API tokens and confirmation links have ended.",
            *done.carried,
        ]
        if guests := User.objects.filter(is_guest=True, is_active=True):
            with_a_key = sum(bool(guest.guest_key_hash) for guest in guests)
            lines.append(
                f"Guests who can continue in their browsers: {with_a_key} of {len(guests)}."
            )
        if had_no_dealing_key:
            lines.append(f"The site deals with a new key, {site_keys.DEALING.path}. Keep a copy.")
        if trouble := site_keys.trouble_with(site_keys.SECRET):
            lines.append(f"The site will not start yet. {trouble}")
            lines.append("That is also the step if you changed the key after this backup was made.")
        self.stdout.write("\n".join(lines))

    def say_where_it_is_saved(self, path: Path) -> None:
        self.stdout.write(f"What this replaces is saved in {path}")
        self.stdout.flush()
