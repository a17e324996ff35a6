"""Reading a whole pay table, a row to a line, and changing one row of a table."""

import re
from contextlib import suppress
from typing import Any, NamedTuple

from games.engine import Rules
from games.engine.draw_poker import PayTable
from games.engine.rules import LabelledCode
from games.typed_tables.prizes import read_prizes
from games.typed_tables.row_names import find_row, pays_nothing

MAX_CHARACTERS = 20_000
_MAX_LINE = 300


class TypedRow(NamedTuple):
    row: LabelledCode
    prizes: list[int]  # one for each coin, or one for each column


def with_row(rules: Rules[Any, Any], table: Any, typed: TypedRow) -> Any:
    if typed.prizes[1:]:
        return PayTable({**table.prizes, typed.row: tuple(typed.prizes)})
    return rules.with_prize(table, typed.row, typed.prizes[0])


def read_row(rules: Rules[Any, Any], name: str, prizes: str) -> TypedRow:
    if not (row := find_row(rules, name)):
        labels = "; ".join(each.label for each in rules.paid_rows)
        raise ValueError(f"{name.strip()!r} is not a row. Use one of these: {labels}.")
    try:
        return TypedRow(row, read_prizes(rules, prizes))
    except ValueError as reason:
        raise ValueError(f"{name.strip()} {reason}.") from None


def read_table(rules: Rules[Any, Any], text: str) -> list[TypedRow]:
    """Read every row, or raise a ValueError that names the one that is wrong.

    Whatever stands above the first row is taken for a title or a header.
    """
    if len(text) > MAX_CHARACTERS:
        raise ValueError(f"It is over {MAX_CHARACTERS:,} characters, which no pay table is.")
    rows: list[TypedRow] = []
    passed_over: list[ValueError] = []
    for number, line in _lines(text):
        try:
            typed = _read_line(rules, line)
        except ValueError as error:
            if rows:
                raise ValueError(f"Line {number}: {error}") from None
            passed_over.append(ValueError(f"Line {number}: {error}"))
            continue
        # "Jacks or Better 1 2 3 4 5" is a header at the top, and a row further down.
        if typed and rows[:1] == [(typed.row, [*rules.columns])] and rows[1:]:
            del rows[0]
        if typed and typed.row in (each.row for each in rows):
            raise ValueError(f"Line {number}: {typed.row.label} is there twice.")
        rows += [typed] if typed else []
    if missing := [row.label for row in rules.paid_rows if row not in (r.row for r in rows)]:
        why = f" {passed_over[-1]}" if passed_over and rules.paid_rows[0].label in missing else ""
        raise ValueError(f"It has no row for {'; '.join(missing)}.{why}")
    return rows


def _lines(text: str) -> list[tuple[int, str]]:
    """Number the lines. A web page may paste a cell to a line, so bare numbers join the last."""
    lines: list[tuple[int, str]] = []
    for number, line in enumerate(text.splitlines(), start=1):
        has_words = re.search(r"[^\W\d_]", re.sub(r"(?i)\b(for|to)\b", "", line))
        if has_words or re.match(r"\W*4 2[-–]4\b", line):  # four 2s to 4s, named in figures alone
            lines.append((number, line))
        elif lines and re.search("[0-9]", line):
            lines[-1] = lines[-1][0], f"{lines[-1][1]}\t{line}"
    return [(number, re.sub(r"\s{2,}|\.{2,}", "\t", line)[:_MAX_LINE]) for number, line in lines]


def _read_line(rules: Rules[Any, Any], line: str) -> TypedRow | None:
    """Read a row. Give None for a line that is plainly not one, such as the table's return."""
    # A name may have numbers of its own ("4 Aces with 2, 3, 4"), so the longest is tried first.
    starts = [found.start() for found in re.finditer(r"(?<![0-9])[0-9]", line)]
    splits = [(line[:at].strip("\"'|*:=,;.\t "), line[at:]) for at in reversed(starts)]
    known = [(name, prizes) for name, prizes in splits if find_row(rules, name)]
    for name, prizes in known:
        with suppress(ValueError):
            return read_row(rules, name, prizes)
    if known or find_row(rules, line):
        return read_row(rules, *(known[0] if known else (line, "")))
    if not splits or "%" in line or any(pays_nothing(name) for name, _ in splits):
        return None
    return read_row(rules, re.sub(r"[\W\d]+$", "", line).strip("\"'| "), "")


def write_table(rules: Rules[Any, Any], table: Any) -> str:
    """Write a table's prizes as `read_table` reads them."""
    rows = next(each for each in rules.write_table(table).values() if isinstance(each, dict))
    return "\n".join(
        f"{rules.labels[row]}:  "
        + ("  ".join(map(str, prizes)) if isinstance(prizes, list) else f"{prizes} to 1")
        for row, prizes in rows.items()
    )
