from typing import Any

from django.core.management import CommandParser
from django.utils import timezone

from accounts.models import User
from casino.management.base import BadInput, CasinoCommand
from casino.management.database import require_a_site
from casino.recovery import archive, backups
from casino.runtime import checks, site_keys
from casino.runtime.environment import path_to


class Command(CasinoCommand):
    help = "Copy the database to a file, while play goes on. The file holds no key."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "file", type=path_to, metavar="FILE", help="or a folder, for a file named by the time"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        require_a_site()
        if not User.objects.exists():
            raise BadInput(
                f"The database {checks.database_name()} has no account, so nothing was backed up. "
                "Are CASINO_DATA_DIR and DATABASE_URL as the site has them?"
            )
        path = options["file"]
        if path.is_dir():
            path /= f"casino-{timezone.localtime():%Y-%m-%d-%H%M%S}.zip"
        if not path.parent.is_dir():
            raise BadInput(f"There is no folder {path.parent}.")
        backups.back_up(path)
        size = f"{path.stat().st_size / 1000:,.0f} kB"
        self.stdout.write(
            f"The database {checks.database_name()} is copied to {path} ({size}).\n{archive.NOTE}"
        )
        for trouble in filter(None, map(site_keys.trouble_with, site_keys.BOTH)):
            self.stderr.write(f"Warning: {trouble}")
