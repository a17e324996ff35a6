"""Reading a whole pay table, recognising its game, and changing one row of a table."""

from typing import Any, NamedTuple

from games.engine import GAMES, Rules
from games.engine.draw_poker import PayTable
from games.engine.rules import LabelledCode
from games.typed_tables.columns import coins_bet, read_columns
from games.typed_tables.lines import AS_MEANT, Found, find_rows, split_lines
from games.typed_tables.prizes import read_prizes
from games.typed_tables.row_names import find_row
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
    """Give the game whose rows a paste has, or very nearly has. `likeliest` wins if in doubt.

    The prizes are not judged, so `read_table` may still refuse the paste.
    """
    try:
        lines = _lines_within_limits(text)
    except ValueError:
        return None
    amiss = {rules: _rows_amiss(find_rows(rules, lines)) for rules in GAMES.values()}
    nearest = min(amiss, key=lambda rules: (amiss[rules], rules is not likeliest))
    if likeliest and amiss[nearest] and amiss[likeliest] <= amiss[nearest] + 1:
        return likeliest
    return nearest if amiss[nearest] <= _MOST_ROWS_AMISS else None


def read_table(rules: Rules[Any, Any], text: str) -> list[TypedRow]:
    """Read every row, or raise a ValueError that names the line that is wrong or in doubt."""
    found = find_rows(rules, _lines_within_limits(text))
    if fault := _fault_in_the_rows(rules, found):
        if (other := recognise_game(text, rules)) not in (rules, None):
            fault = f"These look like the rows of {other.name}, not {rules.name}. {fault}"
        raise ValueError(fault)

    prizes = read_columns(rules, found.lines)
    is_one_column = all(len(each) == 1 for each in prizes.values())
    is_as_meant = found.lines[rules.paid_rows[-1]].is_as_meant
    coins = 1
    if is_one_column and not is_as_meant:
        coins = coins_bet(rules, [prize for (prize,) in prizes.values()], text)
    rows = [_for_every_bet(rules, row, each, coins) for row, each in prizes.items()]
    _refuse_a_slip(rules, found, with_rows(rules, rules.house_table, rows))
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


def _lines_within_limits(text: str) -> list[tuple[int, str]]:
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


def _rows_amiss(found: Found) -> int:
    return len(found.missing) + len(found.strange) + bool(found.doubled)


def _fault_in_the_rows(rules: Rules[Any, Any], found: Found) -> str:
    faults = []
    if found.missing:
        labels = "; ".join(row.label for row in found.missing)
        faults.append(f"It has no row for {labels}.")
    if not found.lines or (found.missing and len(found.lines) == 1):
        faults.append("Give each row a line: its name, and then its prize.")
    if found.strange:
        faults.append(f"Line {found.strange[0].number}: {_not_a_row(rules, found.strange[0].name)}")
    elif found.doubled:
        faults.append(str(found.doubled[0].refusal("is there twice. Paste one table at a time")))
    return " ".join(faults)


def _not_a_row(rules: Rules[Any, Any], name: str) -> str:
    labels = "; ".join(each.label for each in rules.paid_rows)
    shown = name.strip("\"'|*:=,;.•–- \t")[:60]
    return f"{shown!r} is not a row. Use one of these: {labels}."
