import json
from pathlib import Path
from typing import Any

from django.core.management import CommandParser
from django.template.defaultfilters import pluralize

from casino.management.base import BadInput, CasinoCommand
from games.engine import Mismatch
from games.verify.files import Damaged, read_hands
from games.verify.hands import check, has_the_house_table


class Command(CasinoCommand):
    help = "Deal a player's exported hands again from their seeds, offline."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path, help="the export, as JSON or CSV")
        parser.add_argument("--json", action="store_true", help="print JSON")

    def handle(self, *args: Any, **options: Any) -> None:
        count = other_tables = 0
        failed: dict[str, list[Mismatch]] = {}
        try:
            for where, hand in read_hands(options["file"]):
                count += 1
                if mismatches := check(where, hand):
                    failed[hand["id"]] = mismatches
                other_tables += not has_the_house_table(hand)
        except Damaged as damage:
            raise BadInput(f"{options['file']}: {damage}") from None

        if options["json"]:
            details = {name: [each._asdict() for each in found] for name, found in failed.items()}
            answer = {"hands": count, "failed": list(failed), "mismatches": details}
            self.stdout.write(json.dumps(answer | {"under_other_tables": other_tables}, indent=2))
        else:
            self.tell(count, failed, other_tables)
        if failed:
            raise SystemExit(1)

    def tell(self, count: int, failed: dict[str, list[Mismatch]], other_tables: int) -> None:
        for hand_id, mismatches in failed.items():
            for field, expected, found in mismatches:
                self.stdout.write(f"{hand_id!r}: {field} should be {expected!r}, but is {found!r}")
        verdict = f"{len(failed):,} FAILED" if failed else "all follow from their seeds"
        self.stdout.write(f"{count:,} hand{pluralize(count)} checked: {verdict}.")
        if other_tables:
            self.stdout.write(f"{other_tables:,} name a pay table other than the standard one.")
