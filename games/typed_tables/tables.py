"""Reading a whole pay table, recognising its game, and changing one row of a table."""

import re
from typing import Any, NamedTuple

from games.engine import GAMES, Rules
from games.engine.draw_poker import PayTable
from games.engine.rules import LabelledCode
from games.typed_tables.columns import coins_bet, read_columns
from games.typed_tables.lines import AS_MEANT, NumberedLines, split_lines
from games.typed_tables.prizes import read_figures, read_prizes
from games.typed_tables.row_names import find_row
from games.typed_tables.rows import Found, find_rows
from games.typed_tables.slips import likely_slips, prizes_of, usual_prizes

MAX_CHARACTERS = 20_000
MAX_LINES = 200  # that have words
_MOST_ROWS_AMISS = 2  # in a paste whose game can still be recognised


class TypedRow(NamedTuple):
    row: LabelledCode
    prizes: list[int]  # one for each coin, or one for each column
    only_for_coins: int | None = None  # if the prize of one bet was given, and the others follow


def with_row(rules: Rules[Any, Any], table: Any, typed: TypedRow) -> Any:
    if typed.prizes[1:]:
        return PayTable({**table.prizes, typed.row: tuple(typed.prizes)})
    return rules.with_prize(table, typed.row, typed.prizes[0])


def with_rows(rules: Rules[Any, Any], table: Any, rows: list[TypedRow]) -> Any:
    for typed in rows:
        table = with_row(rules, table, typed)
    return table


def read_row(rules: Rules[Any, Any], name: str, prizes: str) -> TypedRow:
    if not (row := find_row(rules, name)):
        raise ValueError(_not_a_row(rules, name))
    try:
        return TypedRow(row, read_prizes(rules, prizes))
    except ValueError as reason:
        raise ValueError(f"{name.strip()} {reason}.") from None


def recognise_game(text: str, likeliest: Rules[Any, Any] | None = None) -> Rules[Any, Any] | None:
    """Give the one game that a paste is of, or very nearly is. `likeliest` wins if in doubt.

    `read_table` may still refuse the paste.
    """
    try:
        games = _games_that_fit(_lines_within_limits(text), text, likeliest)
    except ValueError:
        return None
    return games[0] if len(games) == 1 else None


def read_table(rules: Rules[Any, Any], text: str) -> list[TypedRow]:
    """Read every row, or raise a ValueError that names the line that is wrong or in doubt."""
    found = find_rows(rules, lines := _lines_within_limits(text))
    if found.faults:
        others = [each.name for each in _games_that_fit(lines, text, rules) if each is not rules]
        hint = f"These look like the rows of {' or '.join(others)}, not {rules.name}. "
        raise ValueError(hint * bool(others) + _fault_in_the_rows(rules, found))
    return _read_prizes(rules, found, text)


def _games_that_fit(
    lines: NumberedLines, text: str, likeliest: Rules[Any, Any] | None
) -> list[Rules[Any, Any]]:
    found = {rules: find_rows(rules, lines) for rules in GAMES.values()}
    fewest = min(each.faults for each in found.values())
    # Another game takes the place of the likeliest if it fits exactly, or far better.
    if likeliest and found[likeliest].faults <= (fewest and fewest + 1):
        return [likeliest]
    nearest = [rules for rules in found if found[rules].faults == fewest <= _MOST_ROWS_AMISS]
    return [rules for rules in nearest if _can_be_read(rules, found[rules], text)] or nearest


def _can_be_read(rules: Rules[Any, Any], found: Found, text: str) -> bool:
    try:
        return not found.faults and bool(_read_prizes(rules, found, text))
    except ValueError:
        return False


def _read_prizes(rules: Rules[Any, Any], found: Found, text: str) -> list[TypedRow]:
    prizes = read_columns(rules, found.lines)
    is_one_column = all(len(each) == 1 for each in prizes.values())
    is_as_meant = found.lines[rules.paid_rows[-1]].is_as_meant
    coins = 1
    if is_one_column and not is_as_meant:
        coins = coins_bet(rules, [prize for (prize,) in prizes.values()], text)
    rows = [_for_every_bet(rules, row, each, coins) for row, each in prizes.items()]
    table = with_rows(rules, rules.house_table, rows)
    _refuse_a_slip(rules, found, table)
    _refuse_a_bonus_in_a_note(rules, found, table)
    return rows


def assumption(rows: list[TypedRow]) -> str:
    """Say what was assumed of a paste that has the prizes of only one bet."""
    coins = rows[0].only_for_coins if rows else None
    said = f"Its one column was taken to be for a bet of {coins} coins. Other bets are filled in."
    return said if coins else ""


def labelled_prizes(rules: Rules[Any, Any], table: Any) -> list[tuple[str, list[int]]]:
    return [(row.label, [*paid]) for row, paid in prizes_of(rules, table).items()]


def write_table(rules: Rules[Any, Any], table: Any) -> str:
    """Write a table's prizes as `read_table` reads them."""
    prizes = prizes_of(rules, table)
    unusual = dict(likely_slips(rules, prizes))
    return "\n".join(
        f"{row.label}:  "
        + "  ".join(map(str, paid))
        + " to 1" * bool(rules.outcomes)
        + f"  {AS_MEANT}" * (row in unusual)
        for row, paid in prizes.items()
    )


def _lines_within_limits(text: str) -> NumberedLines:
    if len(text) > MAX_CHARACTERS:
        raise ValueError(f"It is over {MAX_CHARACTERS:,} characters, which no pay table is.")
    if len(lines := split_lines(text)) > MAX_LINES:
        raise ValueError(f"It has over {MAX_LINES} lines of words. Paste the pay table alone.")
    return lines


def _for_every_bet(
    rules: Rules[Any, Any], row: LabelledCode, prizes: list[int], coins: int
) -> TypedRow:
    """Fill in the columns that a paste leaves out. One prize alone is for a bet of `coins`."""
    *fewer, most = rules.columns
    if len(prizes) == 2:
        return TypedRow(row, [*(prizes[0] * each for each in fewer), prizes[1]])
    if coins == 1:
        return TypedRow(row, prizes)
    each_coin, usual = prizes[0] // coins, usual_prizes(rules)[row]
    if coins == most and usual[-1] > usual[0] * most:  # a royal's bonus is for the last coin alone
        each_coin = min(each_coin, usual[0])
    columns = [prizes[0] if each == coins else each_coin * each for each in rules.columns]
    return TypedRow(row, columns, coins)


def _refuse_a_slip(rules: Rules[Any, Any], found: Found, table: Any) -> None:
    for row, doubt in likely_slips(rules, prizes_of(rules, table)):
        line = found.lines[row]
        if not line.is_as_meant:
            is_the_bet = rules.columns[1:] and row == rules.paid_rows[-1] and not line.figures[1:]
            remedy = "Correct it, or add a line like “Bet 3 coins”" if is_the_bet else "Correct it"
            raise line.refusal(f"{doubt}. {remedy}. If it is right, end its line with “{AS_MEANT}”")


def _refuse_a_bonus_in_a_note(rules: Rules[Any, Any], found: Found, table: Any) -> None:
    """Refuse a note such as "* 4,000 with five coins", unless the top row says as much."""
    row, paid = next(iter(prizes_of(rules, table).items()))
    given = {*paid, paid[-1] // len(paid)}
    for line in found.notes if paid[1:] else ():
        numbers = {each.number or 0 for each in read_figures(rules, line.text)} - given
        is_of_a_prize = re.search(r"(?i)^\s*\*|\bpay[s ]|\bmax", line.text)
        if is_of_a_prize and max(numbers, default=0) > paid[0]:
            raise ValueError(
                f"Line {line.number}: This note may change what {row.label} pays. Put that in its "
                "row, as in “250 (4,000 with 5 coins)”, and delete the note."
            )


def _fault_in_the_rows(rules: Rules[Any, Any], found: Found) -> str:
    faults = []
    if found.missing:
        labels = "; ".join(row.label for row in found.missing)
        faults.append(f"It has no row for {labels}.")
    if not found.lines or (found.missing and len(found.lines) == 1):
        faults.append("Give each row a line: its name, and then its prize.")
    if found.strange:
        faults.append(f"Line {found.strange[0].number}: {_not_a_row(rules, found.strange[0].name)}")
    elif found.other_titles:
        faults.append(f"Line {found.other_titles[0].number} names a game with another deck.")
    elif found.doubled:
        faults.append(str(found.doubled[0].refusal("is there twice. Paste one table at a time")))
    return " ".join(faults)


def _not_a_row(rules: Rules[Any, Any], name: str) -> str:
    labels = "; ".join(each.label for each in rules.paid_rows)
    shown = name.strip("\"'|*:=,;.•–- \t")[:60]
    return f"{shown!r} is not a row. Use one of these: {labels}."
