import json
from pathlib import Path
from typing import Any

from django.core.management import CommandParser
from django.template.defaultfilters import pluralize

from casino.management.base import BadInput, CasinoCommand
from games.engine import Mismatch
from games.verify.hands import check, has_the_house_table, read, side_bet_is_unknown
from games.verify.readers import UnreadableExport, read_hands


class Command(CasinoCommand):
    help = "Deal a player's exported hands again from their seeds, offline."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path, help="the export, as JSON or CSV")
        parser.add_argument("--json", action="store_true", help="print JSON")

    def handle(self, *args: Any, **options: Any) -> None:
        checked: set[str] = set()
        void: set[str] = set()
        other_tables: set[str] = set()
        no_side_bets: set[str] = set()
        failed: dict[str, list[Mismatch]] = {}
        try:
            for where, as_saved in read_hands(options["file"]):
                hand = read(where, as_saved)
                if mismatches := check(where, hand):
                    failed[hand["id"]] = mismatches
                checked.add(hand["id"])
                if side_bet_is_unknown(hand):
                    no_side_bets.add(hand["id"])
                if hand["state"] == "void":
                    void.add(hand["id"])
                elif not has_the_house_table(hand):
                    other_tables.add(hand["id"])
        except UnreadableExport as damage:
            raise BadInput(f"{options['file']}: {damage}") from None

        answer = {
            "hands": len(checked),
            "failed": list(failed),
            "mismatches": {
                name: [each._asdict() for each in found] for name, found in failed.items()
            },
            "void": len(void),
            "under_other_tables": len(other_tables),
            "side_bet_unknown": len(no_side_bets),
        }
        self.stdout.write(
            json.dumps(answer, indent=2) if options["json"] else describe_result(answer)
        )
        if no_side_bets:
            self.stderr.write(
                "Like the first release's exports, this has no side_bet field. So no side bet was "
                f"checked, in {len(no_side_bets):,} hand{pluralize(len(no_side_bets))} of Stud.",
                style_func=str,
            )
        if failed:
            raise SystemExit(1)


def describe_result(answer: dict[str, Any]) -> str:
    lines = [
        "{!a}: {field} should be {expected!a}, but is {found!a}".format(hand_id, **mismatch)
        for hand_id, mismatches in answer["mismatches"].items()
        for mismatch in mismatches
    ]
    verdict = f"{len(answer['failed']):,} FAILED" if answer["failed"] else "none failed"
    lines.append(f"{answer['hands']:,} hand{pluralize(answer['hands'])} checked: {verdict}.")
    if answer["void"]:
        lines.append(f"Void, so with only a refund to check: {answer['void']:,}.")
    if answer["under_other_tables"]:
        lines.append(
            f"Under a pay table other than the standard one: {answer['under_other_tables']:,}."
        )
    return "\n".join(lines)
