from typing import Any

from django.core.management import CommandParser

from casino.management import old_key
from casino.management.base import CasinoCommand
from casino.recovery import backups, keys, stopped_site
from casino.runtime.environment import path_to


class Command(CasinoCommand):
    help = "Bring back a backup, finish its open hands and issue new commitments."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=path_to, metavar="FILE")
        parser.add_argument(
            "--overwrite", "--force", action="store_true", help="replace a site that is in use"
        )
        old_key.add_arguments(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        stopped_site.require()
        manifest, reissued = backups.restore(
            options["file"], options["overwrite"], options["old_key"], options["old_key_lost"]
        )
        self.stdout.write(
            f"Restored the backup of {manifest.made_at}. {self.name_the_database()} holds it.\n"
            f"{reissued}\n"
            "All sign-ins and API tokens have ended.\n"
            "Warning: time-outs and limits set since that backup are lost. Passwords, roles, "
            "suspensions, closed accounts and shared hands are as they were then. "
            "Tell your players."
        )
        if manifest.secret_key_fingerprint != keys.secret_key_fingerprint():
            self.stdout.write(
                "Warning: the site had another secret key then. Put it back, or second factors "
                "must be reset, and time-outs will not follow addresses to new accounts. "
                "`casino recover NAME` lets a manager back in."
            )
