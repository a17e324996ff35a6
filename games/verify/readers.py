"""Read hands one at a time from an export, as the site wrote it or as a spreadsheet saved it."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice
from pathlib import Path
from typing import IO, Any

import ijson

from core.text import as_text_stream
from games.verify.export_columns import CHECKED_COLUMNS

# A hand takes about a thousand characters. This bounds the memory that any file can ask for.
MAX_HAND_CHARACTERS = 1_000_000
MAX_BYTES = 2**30
MAX_DEPTH = 20
_LISTS_OF_HANDS = ("hands", "results")
_DEPTH_CHANGE = {"start_map": 1, "start_array": 1, "end_map": -1, "end_array": -1}
_HEADER_WITHIN_LINES = 30


class UnreadableExport(ValueError):
    """The file cannot be read as an export. This is not a hand that fails its check."""


def read_hands(path: Path) -> Iterator[tuple[str, Any]]:
    """Give each hand in an export in the API's form, with where it stands in the file."""
    try:
        if path.stat().st_size > MAX_BYTES:
            raise UnreadableExport("It is over 1 GiB.")
        with as_text_stream(io.FileIO(path)) as text:
            sample = text.buffer.peek()
            if sample.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
                raise UnreadableExport("It is a workbook or an archive. Save the sheet as CSV.")
            is_json = re.match(r"\s*[\[{]", sample.decode(text.encoding, "replace"))
            yield from (_read_json if is_json else _read_csv)(text)
    except OSError as error:
        raise UnreadableExport(f"{error.strerror}.") from None


def _read_json(text: IO[str]) -> Iterator[tuple[str, Any]]:
    try:
        for number, hand in enumerate(_JSONReader(text).hands(), start=1):
            yield f"Hand {number}", hand
    except (ijson.JSONError, UnicodeError, ArithmeticError) as error:
        cause = str(error).partition("\n")[0].rstrip(".")
        raise UnreadableExport(f"Its JSON is broken or cut short: {cause}.") from None


class _JSONReader:
    """Streams the hands of a list, of an API page or of a player's data, or one hand alone."""

    def __init__(self, text: IO[str]) -> None:
        self._text = text
        self._characters = 0  # read since the last item of a list
        self._events: Iterator[tuple[str, Any]] = ijson.basic_parse(self, use_float=True)

    def read(self, size: int) -> bytes:
        """Give ijson the next part of the file, and refuse a value that is too long for a hand."""
        part = self._text.read(size)
        self._characters += len(part)
        if self._characters > MAX_HAND_CHARACTERS:
            raise UnreadableExport(
                "Its JSON is not a list of hands: a value in it is far too long for one."
            )
        return part.encode()

    def hands(self) -> Iterator[Any]:
        first, _ = next(self._events)
        yield from self._items() if first == "start_array" else self._in_an_object()
        next(self._events, None)  # which fails if anything follows

    def _in_an_object(self) -> Iterator[Any]:
        fields: dict[str, Any] = {}
        has_a_list = False
        while (key := next(self._events))[0] != "end_map":
            name, start = key[1], next(self._events)
            if start[0] == "start_array" and name in _LISTS_OF_HANDS:
                has_a_list = True
                yield from self._items()
            elif start[0] == "start_array" and "account" in fields:
                for _ in self._items():  # a player's transfers and the like, however many
                    pass
            else:
                fields[name] = self._value(start)
        if not has_a_list:
            yield fields

    def _items(self) -> Iterator[Any]:
        while (start := next(self._events))[0] != "end_array":
            yield self._value(start)
            self._characters = 0

    def _value(self, start: tuple[str, Any]) -> Any:
        builder, depth, event = ijson.ObjectBuilder(), 0, start
        while True:
            builder.event(*event)
            depth += _DEPTH_CHANGE.get(event[0], 0)
            if depth == 0:
                return builder.value
            if depth > MAX_DEPTH:
                raise UnreadableExport("Its JSON is not a list of hands: it is nested too deeply.")
            event = next(self._events)


def _column_name(heading: str) -> str:
    return re.sub(r"[\s-]+", "_", heading.strip().lower())


def _read_csv(text: IO[str]) -> Iterator[tuple[str, Any]]:
    rows, header = _find_header(_bounded_lines(text))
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
            if is_hand and list(map(_column_name, row)) != header:
                yield f"Line {rows.line_num}", _read_cells(f"Line {rows.line_num}", cells)
    except csv.Error as error:
        raise UnreadableExport(f"Line {rows.line_num} is not CSV: {error}.") from None


def _bounded_lines(text: IO[str]) -> Iterator[str]:
    for number, line in enumerate(iter(lambda: text.readline(MAX_HAND_CHARACTERS), ""), start=1):
        if len(line) == MAX_HAND_CHARACTERS:
            raise UnreadableExport(f"Line {number} is far too long for a row of the export.")
        yield line


def _find_header(lines: Iterator[str]) -> tuple[Any, list[str]]:
    """Find the header row, and give a reader of the rows after it, and the columns' names.

    A spreadsheet may have changed the separator, and put a title above the header.
    """
    first_lines = list(islice(lines, _HEADER_WITHIN_LINES))
    for separator in ",;\t|":
        dialect: dict[str, Any] = {"delimiter": separator, "skipinitialspace": True}
        with suppress(csv.Error):
            for number, row in enumerate(csv.reader(first_lines, **dialect), start=1):
                header = list(map(_column_name, row))
                if len(CHECKED_COLUMNS.keys() & header) > 3:
                    rows = csv.reader(chain(first_lines, lines), **dialect)
                    list(islice(rows, number))
                    return rows, header
    raise UnreadableExport("It is neither JSON nor CSV with the export's header row.")


def _read_cells(where: str, cells: dict[str, str]) -> dict[str, Any]:
    hand = {}
    for name, column in CHECKED_COLUMNS.items():
        try:
            if name in cells:
                hand[name] = column.read_cell(cells[name]) if cells[name] else None
        except ValueError as error:
            raise UnreadableExport(f"{where}: {name} {cells[name][:40]!r} {error}.") from None
    return hand
