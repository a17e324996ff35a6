import json
from typing import Any

from django.core.management import CommandParser
from rich import box
from rich.console import Console
from rich.table import Column, Table

from casino.management.base import BadInput, CasinoCommand
from casino.management.solver_arguments import (
    add_lines_argument,
    add_shared_arguments,
    chosen_table,
)
from games.engine import IllegalWager
from games.odds.planner import unit_of
from games.solver import Analysis
from games.solver.draw_poker import DrawPokerSolver
from games.wording import name_figure, one_in


class Command(CasinoCommand):
    help = "Work out a game's exact return with best play."

    def add_arguments(self, parser: CommandParser) -> None:
        add_shared_arguments(parser)
        add_lines_argument(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        solver, coins, lines = options["solver"], options["coins"], options["lines"]
        rules = solver.rules
        table, understood = chosen_table(rules, options)
        try:
            variance = float(solver.variance_for_each_line(table, coins, lines))
        except IllegalWager as error:
            raise BadInput(f"--lines: {error}") from None
        analysis = solver.analyze(table, coins)
        figure, value = solver.quoted_figure(analysis.net)
        is_a_machine = isinstance(solver, DrawPokerSolver)
        royal_coins = solver.break_even_royal_coins(table) if is_a_machine else None

        if options["json"]:
            answer = {
                figure: f"{value.numerator}/{value.denominator}",
                "percent": float(100 * value),
                "variance": variance,
                "mean_stake": str(analysis.mean_stake),
                "ways": analysis.ways,
                "counts": {ending.name: ending.ways for ending in analysis.endings},
                "pay_table": rules.write_table(table),
            }
            if royal_coins is not None:
                answer["break_even_royal_coins"] = royal_coins
            self.stdout.write(json.dumps(answer, indent=2))
        else:
            console = Console(highlight=False)
            for line in understood:
                console.print(line, markup=False)
            column = [f"{coins}-coin bets"] if rules.columns[1:] else []
            title = ", ".join([rules.name_of_table(table) or rules.name, *column, "with best play"])
            console.print(endings_table(title, unit_of(rules), analysis))
            console.print(f"{name_figure(figure)}: [bold]{float(value):.6%}[/], exactly {value}")
            console.print(
                f"Variance: {variance:.6f}" + (f" for each of {lines} lines" * (lines > 1))
            )
            if royal_coins is not None:
                console.print(describe_break_even(royal_coins))


def describe_break_even(royal_coins: int) -> str:
    if not royal_coins:
        return "Break-even: five coins return 100% or more even if the royal pays nothing"
    return f"Break-even: five coins return 100% once the royal pays {royal_coins:,} coins"


def endings_table(title: str, unit: str, analysis: Analysis) -> Table:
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
