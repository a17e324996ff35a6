from typing import Any

from django.core.management import CommandParser
from django.db import connection

from accounts.models import User
from casino.environment import path_to
from casino.management.base import BadInput, CasinoCommand, require_database
from casino.recovery import archive, backups


class Command(CasinoCommand):
    help = "Copy the database to a file, while play goes on. The file holds no key."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=path_to, metavar="FILE")

    def handle(self, *args: Any, **options: Any) -> None:
        path = options["file"]
        if not path.parent.is_dir():
            raise BadInput(f"There is no folder {path.parent}.")
        require_database()
        backups.back_up(path)
        accounts, source = User.objects.count(), connection.settings_dict["NAME"]
        self.stdout.write(
            f"Copied {source} to {path} ({path.stat().st_size / 1e6:,.1f} MB). "
            f"Accounts: {accounts:,}.\n{archive.NOTE}"
        )
        if not accounts:
            self.stderr.write("Warning: that database is empty. Are these the site's settings?")
