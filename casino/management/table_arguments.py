"""The `--table` and `--pay` arguments, by which a command is given another pay table."""

import io
from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from casino.common.text_files import as_text_stream
from casino.management.base import BadInput
from games.coach.wording.pasted_tables import describe_assumption, explain_refusal
from games.engine import Rules
from games.typed_tables import MAX_CHARACTERS, TypedRow, Unreadable, read_row, read_table, with_rows


def add_table_arguments(parser: CommandParser) -> None:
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


def chosen_table(rules: Rules[Any, Any], options: dict[str, Any]) -> tuple[Any, list[str]]:
    """Give the pay table that was asked for, and a line for each row as it was understood."""
    rows = typed_rows(rules, options["table"], options["pay"])
    lines = [*(f"Read as: {understood(rules, typed)}" for typed in rows), describe_assumption(rows)]
    return with_rows(rules, rules.house_table, rows), [line for line in lines if line]


def typed_rows(rules: Rules[Any, Any], path: Path | None, changes: list[str]) -> list[TypedRow]:
    """Read the rows of `--table`, and then those of `--pay`."""
    try:
        rows = read_table(rules, read_file(path)) if path else []
    except OSError as error:
        raise BadInput(f"{path}: {error.strerror}.") from None
    except Unreadable as refusal:
        raise BadInput(f"{path}: {explain_refusal(rules, refusal)}") from None
    for name, _, prizes in (change.partition("=") for change in changes):
        try:
            rows.append(read_row(rules, name, prizes))
        except Unreadable as refusal:
            raise BadInput(f"--pay: {explain_refusal(rules, refusal, name.strip())}") from None
    return rows


def read_file(path: Path) -> str:
    with as_text_stream(io.FileIO(path)) as text:
        return text.read(MAX_CHARACTERS + 1)


def understood(rules: Rules[Any, Any], typed: TypedRow) -> str:
    prizes = " / ".join(f"{prize:,}" for prize in typed.prizes)
    how = "for 1 to 5 coins" if typed.prizes[1:] else "to 1" if rules.outcomes else "for each coin"
    return f"{typed.row.label} pays {prizes} {how}"
