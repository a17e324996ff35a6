"""Read hands from the CSV export a line at a time, however a spreadsheet has laid it out."""

import csv
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice
from typing import IO, Any

from games.verify.errors import MAX_HAND_CHARACTERS, UnreadableExport
from games.verify.export_columns import CHECKED_COLUMNS

_HEADER_WITHIN_LINES = 30


def _column(heading: str) -> str:
    return re.sub(r"[\s-]+", "_", heading.strip().lower())


def read_hands(text: IO[str]) -> Iterator[tuple[str, Any]]:
    rows, header = _at_the_header(_lines(text))
    if missing := [column for column in ("id", "game", "client_seed") if column not in header]:
        raise UnreadableExport(f"It has no column {missing[0]}.")
    if doubled := [column for column in CHECKED_COLUMNS if header.count(column) > 1]:
        raise UnreadableExport(f"It has two columns named {doubled[0]}.")
    try:
        for row in rows:
            cells = dict.fromkeys(header, "")  # a spreadsheet may drop a row's last empty cells
            cells.update(zip(header, map(str.strip, row), strict=False))
            # Blank rows, a row of totals and a repeated header are not hands.
            is_hand = any(cells.get(name) for name in ("game", "commitment", "server_seed"))
            if is_hand and list(map(_column, row)) != header:
                yield f"Line {rows.line_num}", _hand(f"Line {rows.line_num}", cells)
    except csv.Error as error:
        raise UnreadableExport(f"Line {rows.line_num} is not CSV: {error}.") from None


def _lines(text: IO[str]) -> Iterator[str]:
    for number, line in enumerate(iter(lambda: text.readline(MAX_HAND_CHARACTERS), ""), start=1):
        if len(line) == MAX_HAND_CHARACTERS:
            raise UnreadableExport(f"Line {number} is far too long for a row of the export.")
        yield line


def _at_the_header(lines: Iterator[str]) -> tuple[Any, list[str]]:
    """Find the header row, and give a reader of the rows after it, and the columns' names.

    A spreadsheet may have changed the separator, and put a title above the header.
    """
    first_lines = list(islice(lines, _HEADER_WITHIN_LINES))
    for separator in ",;\t|":
        dialect: dict[str, Any] = {"delimiter": separator, "skipinitialspace": True}
        with suppress(csv.Error):
            for number, row in enumerate(csv.reader(first_lines, **dialect), start=1):
                header = list(map(_column, row))
                if len(CHECKED_COLUMNS.keys() & header) > 3:
                    rows = csv.reader(chain(first_lines, lines), **dialect)
                    list(islice(rows, number))
                    return rows, header
    raise UnreadableExport("It is neither JSON nor CSV with the export's header row.")


def _hand(where: str, cells: dict[str, str]) -> dict[str, Any]:
    hand = {}
    for name, column in CHECKED_COLUMNS.items():
        try:
            if name in cells:
                hand[name] = column.read_cell(cells[name]) if cells[name] else None
        except ValueError as error:
            raise UnreadableExport(f"{where}: {name} {cells[name][:40]!r} {error}.") from None
    return hand
