"""Reading an export, as the site wrote it or as a spreadsheet saved it."""

import codecs
import csv
import io
import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from games.verify.cells import READERS

MAX_BYTES = 2**30
_HEADER_WITHIN_LINES = 30


class Damaged(ValueError):
    """The file cannot be read as an export. This is not a hand that fails its check."""


def read_hands(path: Path) -> Iterator[tuple[str, Any]]:
    """Each hand as the API gives it, with where it stands in the file."""
    try:
        if path.stat().st_size > MAX_BYTES:
            raise Damaged("It is over 1 GiB.")
        text = _decoded(path.read_bytes())
    except OSError as error:
        raise Damaged(f"{error.strerror}.") from None
    return _from_json(text) if re.match(r"\s*[\[{]", text) else _from_csv(text)


def _decoded(content: bytes) -> str:
    if content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise Damaged("It is a workbook or an archive. Save the sheet as CSV.")
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return content.decode("utf-16", "replace")
    try:
        return content.decode("utf-8-sig")
    except UnicodeError:
        return content.decode("cp1252", "replace")


def _from_json(text: str) -> Iterator[tuple[str, Any]]:
    try:
        hands = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise Damaged(f"Its JSON is broken or cut short: {error}.") from None
    if isinstance(hands, dict):
        hands = hands.get("results", [hands])
    if not isinstance(hands, list):
        raise Damaged("Its JSON is not a list of hands.")
    return ((f"Hand {number}", hand) for number, hand in enumerate(hands, start=1))


def _column(heading: str) -> str:
    return re.sub(r"[\s-]+", "_", heading.strip().lower())


def _from_csv(text: str) -> Iterator[tuple[str, Any]]:
    rows, header = _at_the_header(text)
    if missing := [column for column in ("id", "game", "client_seed") if column not in header]:
        raise Damaged(f"It has no column {missing[0]}.")
    if doubled := [column for column in READERS if header.count(column) > 1]:
        raise Damaged(f"It has two columns named {doubled[0]}.")
    try:
        for row in rows:
            cells = {name: cell.strip() for name, cell in zip(header, row, strict=False)}
            # Blank rows, a row of totals and a repeated header are no hands.
            is_hand = any(cells.get(name) for name in ("game", "commitment", "server_seed"))
            if is_hand and list(map(_column, row)) != header:
                yield f"Line {rows.line_num}", _hand(f"Line {rows.line_num}", cells)
    except csv.Error as error:
        raise Damaged(f"Line {rows.line_num} is not CSV: {error}.") from None


def _at_the_header(text: str) -> tuple[Any, list[str]]:
    """A spreadsheet may have changed the separator, and put a title above the header."""
    for separator in ",;\t|":
        rows = csv.reader(
            io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True
        )
        try:
            for _, row in zip(range(_HEADER_WITHIN_LINES), rows, strict=False):
                header = list(map(_column, row))
                if len(READERS.keys() & header) > 3:
                    return rows, header
        except csv.Error:
            continue
    raise Damaged("It is neither JSON nor CSV with the export's header row.")


def _hand(where: str, cells: dict[str, str]) -> dict[str, Any]:
    hand = {}
    for name, read in READERS.items():
        try:
            if cells.get(name):
                hand[name] = read(cells[name])
        except ValueError as error:
            raise Damaged(f"{where}: {name} {cells[name][:40]!r} {error}.") from None
    return hand
