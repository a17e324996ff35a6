from typing import Any

from django.conf import settings
from django.core.management import CommandParser

from casino.management import old_key
from casino.management.base import CasinoCommand, require_database
from casino.recovery import keys, stopped_site


class Command(CasinoCommand):
    help = "Take a new dealing key into use: finish open hands, and issue new commitments."

    def add_arguments(self, parser: CommandParser) -> None:
        old_key.add_arguments(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        stopped_site.require()
        require_database()
        reissued = keys.rekey(options["old_key"], options["old_key_lost"])
        in_a_file = settings.CASINO_DATA_DIR / "dealing.key"
        source = "CASINO_DEALING_KEY" if keys.is_from_the_environment() else in_a_file
        self.stdout.write(
            f"{self.name_the_database()} now deals with the new key in {source}.\n"
            f"Keep a copy, and give it to every machine.\n{reissued}"
        )
