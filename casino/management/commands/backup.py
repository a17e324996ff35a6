from typing import Any

from django.conf import settings
from django.core.management import CommandParser
from django.utils import timezone

from casino.management.base import BadInput, CasinoCommand, require_database
from casino.recovery import archive, backups, keys
from casino.runtime.environment import path_to
from games import seeds


class Command(CasinoCommand):
    help = "Copy the database to a file, while play goes on. The file holds no key."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "file", type=path_to, metavar="FILE", help="or a folder, for a file named by the time"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        path = options["file"]
        if path.is_dir():
            path /= f"casino-{timezone.localtime():%Y-%m-%d-%H%M%S}.zip"
        if not path.parent.is_dir():
            raise BadInput(f"There is no folder {path.parent}.")
        require_database(may_be_earlier=True)
        backups.back_up(path)
        size = f"{path.stat().st_size / 1000:,.0f} kB"
        self.stdout.write(
            f"{self.name_the_database()} is copied to {path} ({size}).\n{archive.NOTE}"
        )
        if keys.fingerprint_in_use() != seeds.fingerprint(settings.CASINO_DEALING_KEY):
            self.stderr.write(
                "Warning: the site's dealing key is not the one that this database was dealt with. "
                "Do not copy it over a key that you have kept."
            )
