from typing import Any

from django.core.management import CommandParser
from django.utils import timezone

from casino.management.arguments import read_written_date
from casino.management.base import BadInput, CasinoCommand, argument
from casino.management.database import require_a_stopped_site, require_database
from casino.recovery import backups, clock_rewind
from games.audit.days import records_ahead_until


class Command(CasinoCommand):
    help = "Compare the clock with the site's records, and mend them after a clock that ran ahead."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--rewind-to",
            type=argument(read_written_date, "--rewind-to"),
            metavar="DATE",
            help="today's date, from a calendar, to confirm that the clock is right now",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        require_database()
        now, until = timezone.localtime(), records_ahead_until()
        says = f"The clock says {now:%Y-%m-%d %H:%M %Z}"
        if until is None:
            self.stdout.write(f"{says}, and no record is later than that.")
        elif options["rewind_to"] is None:
            ahead = clock_rewind.count_future_records(now)
            self.stdout.write(
                f"{says}, but the records go on to {timezone.localtime(until):%Y-%m-%d %H:%M %Z}.\n"
                f"Dated in the future: {describe(ahead)}.\n"
                "If the clock is wrong, set it right, and nothing more is needed.\n"
                "If it is right, stop the site and run `casino clock --rewind-to YYYY-MM-DD` "
                "with today's date."
            )
            raise SystemExit(1)
        elif options["rewind_to"] != now.date():
            raise BadInput(f"{says}, not {options['rewind_to']}. Set it right first.")
        else:
            self.rewind()

    def rewind(self) -> None:
        require_a_stopped_site()
        backup = backups.keep_before("rewind")
        self.stdout.write(
            f"Rewound: {describe(clock_rewind.rewind())}.\n"
            "Those days are open again, and those records are dated now, for tonight's audit.\n"
            f"The site as it was is in {backup}."
        )


def describe(ahead: clock_rewind.FutureRecords) -> str:
    counts = {"sealed day": ahead.sealed_days, "hand": ahead.hands, "transfer": ahead.transfers}
    return ", ".join(f"{n:,} {name}{'' if n == 1 else 's'}" for name, n in counts.items())
