import json
import re
from typing import Any

from django.core.management import CommandParser
from rich import box
from rich.console import Console
from rich.table import Column, Table

from casino.management.base import BadInput, CasinoCommand
from casino.management.solving import add_shared_arguments, as_name, one_in
from games.engine import Rules
from games.solver import Analysis
from games.wording import vocabulary

MAX_PRIZE = 1_000_000_000


class Command(CasinoCommand):
    help = "Work out a game's exact return with best play."

    def add_arguments(self, parser: CommandParser) -> None:
        add_shared_arguments(parser)
        parser.add_argument(
            "--pay",
            action="append",
            default=[],
            metavar="NAME=PRIZE",
            help="change a row: its prize per coin, or its odds",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        solver = options["solver"]
        table = solver.rules.house_table
        for change in options["pay"]:
            table = changed(solver.rules, table, change)
        analysis = solver.analyze(table, options["coins"])
        figure, value = solver.quoted_figure(analysis.net)

        if options["json"]:
            answer = {
                figure: f"{value.numerator}/{value.denominator}",
                "percent": float(100 * value),
                "variance": float(analysis.variance),
                "mean_stake": str(analysis.mean_stake),
                "ways": analysis.ways,
                "counts": {ending.name: ending.ways for ending in analysis.endings},
            }
            self.stdout.write(json.dumps(answer, indent=2))
        else:
            console = Console(highlight=False)
            rules = solver.rules
            column = [f"{options['coins']}-coin bets"] if rules.columns[1:] else []
            title = ", ".join([rules.name, *column, *options["pay"], "with best play"])
            console.print(endings(title, vocabulary(rules).unit, analysis))
            name = figure.replace("_", " ").capitalize()
            console.print(f"{name}: [bold]{float(value):.6%}[/], exactly {value}")
            console.print(f"Variance: {float(analysis.variance):.6f}")


def changed(rules: Rules[Any, Any], table: Any, change: str) -> Any:
    name, _, prize = change.partition("=")
    rows = {as_name(words): row for row in rules.paid_rows for words in (row.value, row.label)}
    if as_name(name) not in rows:
        raise BadInput(f"--pay: {name!r} is not a row. Use {', '.join(rules.paid_rows)}.")
    number = re.fullmatch(
        r"\s*([0-9]{1,3}(?:,[0-9]{3})+|[0-9]{1,12})\s*(?:(?::|to)\s*1\s*)?", prize
    )
    if not number or (amount := int(number[1].replace(",", ""))) > MAX_PRIZE:
        raise BadInput(
            f"--pay: {name} must be given a whole number up to {MAX_PRIZE:,}, as {name}=9."
        )
    return rules.with_prize(table, rows[as_name(name)], amount)


def endings(title: str, unit: str, analysis: Analysis) -> Table:
    numbers = (
        Column(name, justify="right") for name in (f"Net gain per {unit}", "Chance", "How often")
    )
    table = Table("Ending", *numbers, title=title, box=box.SIMPLE_HEAD)
    for ending in analysis.endings:
        chance = f"{ending.ways / analysis.ways:.5%}"
        table.add_row(
            ending.label, f"{float(ending.net):+,.10g}", chance, one_in(ending.ways, analysis.ways)
        )
    return table
