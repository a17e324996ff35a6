import io
import json
from pathlib import Path
from typing import Any

from django.core.management import CommandParser
from rich import box
from rich.console import Console
from rich.table import Column, Table

from casino.common.text_files import as_text_stream
from casino.management.base import BadInput, CasinoCommand, argument
from casino.management.solving import add_shared_arguments, one_in
from casino.runtime.environment import whole_number
from games.engine import IllegalWager, Rules
from games.solver import Analysis
from games.typed_tables.tables import MAX_CHARACTERS, TypedRow, read_row, read_table, with_row
from games.wording import vocabulary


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
        parser.add_argument(
            "--table", type=Path, metavar="FILE", help="a whole pay table, a row to a line"
        )
        parser.add_argument(
            "--lines",
            type=argument(whole_number(1, 10), "--lines"),
            default=1,
            metavar="N",
            help="lines played at once on a machine, which changes only the variance",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        solver, coins, lines = options["solver"], options["coins"], options["lines"]
        rules = solver.rules
        table, rows = rules.house_table, typed_rows(rules, options["table"], options["pay"])
        for typed in rows:
            table = with_row(rules, table, typed)
        try:
            variance = float(solver.variance_for_each_line(table, coins, lines))
        except IllegalWager as error:
            raise BadInput(f"--lines: {error}") from None
        analysis = solver.analyze(table, coins)
        figure, value = solver.quoted_figure(analysis.net)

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
            self.stdout.write(json.dumps(answer, indent=2))
        else:
            console = Console(highlight=False)
            for typed in rows:
                console.print(f"Read as: {understood(rules, typed)}", markup=False)
            column = [f"{coins}-coin bets"] if rules.columns[1:] else []
            title = ", ".join([rules.name_of_table(table) or rules.name, *column, "with best play"])
            console.print(endings(title, vocabulary(rules).unit, analysis))
            name = figure.replace("_", " ").capitalize()
            console.print(f"{name}: [bold]{float(value):.6%}[/], exactly {value}")
            console.print(
                f"Variance: {variance:.6f}" + (f" for each of {lines} lines" * (lines > 1))
            )


def typed_rows(rules: Rules[Any, Any], path: Path | None, changes: list[str]) -> list[TypedRow]:
    """Read the rows of `--table`, and then those of `--pay`."""
    try:
        rows = read_table(rules, read_file(path)) if path else []
    except OSError as error:
        raise BadInput(f"{path}: {error.strerror}.") from None
    except ValueError as error:
        raise BadInput(f"{path}: {error}") from None
    try:
        return rows + [read_row(rules, *change.partition("=")[::2]) for change in changes]
    except ValueError as error:
        raise BadInput(f"--pay: {error}") from None


def read_file(path: Path) -> str:
    with as_text_stream(io.FileIO(path)) as text:
        return text.read(MAX_CHARACTERS + 1)


def understood(rules: Rules[Any, Any], typed: TypedRow) -> str:
    prizes = " / ".join(f"{prize:,}" for prize in typed.prizes)
    how = "for 1 to 5 coins" if typed.prizes[1:] else "to 1" if rules.outcomes else "for each coin"
    return f"{typed.row.label} pays {prizes} {how}"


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
