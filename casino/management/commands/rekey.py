from typing import Any

from django.core.management import CommandParser

from casino.management import arguments
from casino.management.base import CasinoCommand
from casino.management.database import migrate, require_a_site, require_a_stopped_site
from casino.recovery import backups, keys
from casino.runtime import checks, site_keys


class Command(CasinoCommand):
    help = "Take a new dealing key into use, or accept a new secret key."

    def add_arguments(self, parser: CommandParser) -> None:
        arguments.add_key_options(parser)
        parser.add_argument(
            "--new-secret-key",
            action="store_true",
            help="accept the secret key now in use, in place of one that is lost or changed",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        require_a_site()
        require_a_stopped_site()
        checks.refuse_a_half_restored_database()
        if options["new_secret_key"]:
            keys.check_secret_key_is_new()
        migrate()  # as `serve` will not, while a key is wrong
        if options["new_secret_key"]:
            self.accept_the_secret_key()
        if not options["new_secret_key"] or options["old_key"] or options["old_key_lost"]:
            reissued = keys.rekey(options["old_key"], options["old_key_lost"])
            self.stdout.write(
                f"The database {checks.database_name()} now deals with the new key in "
                f"{site_keys.DEALING.source}.\n"
                f"Keep a copy, and give it to every machine.\n{reissued}"
            )

    def accept_the_secret_key(self) -> None:
        saved = backups.keep_before("rekey")
        ended = keys.accept_secret_key()
        lines = [
            f"The site’s secret key is now the one in {site_keys.SECRET.source}.",
            "Keep a copy, and give it to every machine. This has ended:",
            *(f"- {each}" for each in ended),
            "Passwords, API tokens and hands are as they were, and guests can continue.",
            f"If the old key turns up, put it back and run: casino restore {saved} --overwrite "
            "--as-it-was",
        ]
        self.stdout.write("\n".join(lines))
