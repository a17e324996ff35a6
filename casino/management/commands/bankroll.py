import json
from typing import Any

from django.core.management import CommandParser

from casino.management.base import BadInput, CasinoCommand, argument
from casino.management.solver_arguments import (
    add_lines_argument,
    add_shared_arguments,
    chosen_table,
)
from casino.runtime.environment import whole_number
from core.money import dollars, read_dollars, signed_dollars
from games.engine import IllegalWager, Rules, Wager
from games.odds.planner import MOST_LINES_PLAYED, TooLarge, unit_of
from games.odds.planner.maths import plan
from games.wording import as_percent, describe_accuracy, explain_limit

PERCENTILES = (5, 25, 50, 75, 95)


class Command(CasinoCommand):
    help = "Work out the odds of one sitting with best play: running out, and ending ahead."

    def add_arguments(self, parser: CommandParser) -> None:
        add_shared_arguments(parser)
        add_lines_argument(parser)
        parser.add_argument("--balance", required=True, metavar="DOLLARS")
        parser.add_argument(
            "--coin", metavar="DOLLARS", help="on a machine (default: the smallest)"
        )
        parser.add_argument("--ante", metavar="DOLLARS", help="in Stud (default: the smallest)")
        parser.add_argument(
            "--hands",
            required=True,
            type=argument(whole_number(1, MOST_LINES_PLAYED), "--hands"),
            metavar="N",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        solver, hands = options["solver"], options["hands"]
        table, understood = chosen_table(solver.rules, options)
        balance_cents = read_cents(options, "balance")
        try:
            wager = read_wager(solver.rules, table, options)
            solver.rules.check_wager(wager, table)
            sitting = plan(solver, table, wager, balance_cents, hands)
        except IllegalWager as error:
            raise BadInput(error) from None
        except TooLarge as refusal:
            raise BadInput(explain_limit(refusal.limit)) from None
        results = {share: sitting.result_at(share / 100) for share in PERCENTILES}

        if options["json"]:
            answer = {name: getattr(sitting, name) for name in ("ruin", "ahead", "royal")}
            answer |= {"needed_cents": sitting.needed_cents, "percentile_cents": results}
            answer["pay_table"] = solver.rules.write_table(table)
            self.stdout.write(json.dumps(answer | {"error": sitting.error}, indent=2))
            return
        report = [
            *understood,
            f"{hands:,} hands of {solver.rules.name} at {dollars(wager.cents)}, "
            f"from {dollars(balance_cents)}, with best play",
            f"Chance of running out: {as_percent(sitting.ruin)}",
            f"Chance of ending ahead: {as_percent(sitting.ahead)}",
            f"Chance of a royal flush, if every hand is played: {as_percent(sitting.royal)}",
            *(
                f"Balance needed for a {risk:.0%} risk: {dollars(cents)}"
                for risk, cents in sitting.needed_cents.items()
            ),
            *(
                f"{share}% of sittings "
                + ("run out" if cents is None else f"end at {signed_dollars(cents)} or worse")
                for share, cents in results.items()
            ),
            describe_accuracy(sitting.rounding_error),
        ]
        self.stdout.write("\n".join(report))


def read_cents(options: dict[str, Any], name: str) -> int:
    try:
        return read_dollars(options[name])
    except ValueError as error:
        raise BadInput(f"--{name}: {error}") from None


def read_wager(rules: Rules[Any, Any], table: Any, options: dict[str, Any]) -> Wager:
    unit = unit_of(rules)
    for other in {"coin", "ante"} - {unit}:
        if options[other] is not None:
            raise BadInput(f"{rules.name} takes --{unit}, not --{other}.")
    is_given = options[unit] is not None
    unit_cents = read_cents(options, unit) if is_given else rules.least_wager(table).unit_cents
    return Wager(unit_cents, min(options["coins"], rules.columns[-1]), options["lines"])
