"""A pay table as rows of prizes, whatever its game, and changing those rows."""

from collections.abc import Mapping
from functools import cache
from typing import Any, NamedTuple

from games.engine import Rules
from games.engine.draw_poker import PayTable
from games.engine.rules import LabelledCode

Prizes = Mapping[LabelledCode, list[int]]  # for each column, from the highest row down


class TypedRow(NamedTuple):
    row: LabelledCode
    prizes: list[int]  # one for each coin, or one for each column
    only_for_coins: int | None = None  # if the prize of one bet was given, and the others follow


def with_rows(rules: Rules[Any, Any], table: Any, rows: list[TypedRow]) -> Any:
    for row, prizes, _ in rows:
        if prizes[1:]:
            table = PayTable({**table.prizes, row: tuple(prizes)})
        else:
            table = rules.with_prize(table, row, prizes[0])
    return table


def prizes_of(rules: Rules[Any, Any], table: Any) -> Prizes:
    rows = next(each for each in rules.write_table(table).values() if isinstance(each, dict))
    return {row: rows[row] if rules.columns[1:] else [rows[row]] for row in rules.paid_rows}


@cache
def usual_prizes(rules: Rules[Any, Any]) -> Prizes:
    return prizes_of(rules, rules.house_table)


@cache
def known_prizes(rules: Rules[Any, Any]) -> list[Prizes]:
    """Give the house's prizes, and then those of each table that players know by name."""
    return [prizes_of(rules, table) for table in (rules.house_table, *rules.known_tables.values())]


def labelled_prizes(rules: Rules[Any, Any], table: Any) -> list[tuple[str, list[int]]]:
    return [(row.label, paid) for row, paid in prizes_of(rules, table).items()]
