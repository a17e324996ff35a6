"""A hand as a row of the CSV export, written so that a spreadsheet leaves it alone."""

import json
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, NamedTuple

import orjson

from core.text import as_text


def write_rows(hands: Iterable[Mapping[str, Any]]) -> Iterator[list[object]]:
    tables: dict[int, str] = {}  # each is written once, as it is the longest cell
    for hand in hands:
        cells = {**hand, "pay_table": tables.get(table_id := hand["pay_table"]["id"])}
        if not cells["pay_table"]:
            cells["pay_table"] = tables[table_id] = orjson.dumps(hand["pay_table"]).decode()
        for name in ("hold", "finished_by_house", "draws", "side_bet", "table_round"):
            if (value := cells.get(name)) is not None:
                cells[name] = orjson.dumps(value).decode()
        for name in ("dealt", "cards", "dealer_cards"):
            cells[name] = " ".join(cells.get(name, ()))
        # The other cells are codes and times that no spreadsheet mistakes.
        for name in ("commitment", "client_seed", "server_seed"):
            cells[name] = as_text(cells[name] or "")
        yield [*map(cells.get, COLUMNS)]


def read_integer(text: str) -> int:
    grouped = re.fullmatch(r"([0-9]+|[0-9]{1,3}(?:[,.'’\s][0-9]{3})+)(?:[.,]00?)?", text)
    if not grouped:
        raise ValueError("is not a whole number")
    return int(re.sub(r"\D", "", grouped[1]))


def _text(text: str) -> str:
    """Read a text cell, without the marks that keep it as text: a leading apostrophe, or `="…"`."""
    plain = re.sub(r"""\A'|\A="(.*)"\Z""", r"\1", text)
    if re.fullmatch(r"[0-9][.,]?[0-9]*E[+-][0-9]+", plain, re.IGNORECASE):
        raise ValueError("was turned into a number by a spreadsheet, and its digits are lost")
    return plain


def _json(text: str) -> Any:
    try:
        return json.loads(text.replace("“", '"').replace("”", '"'))
    except (ValueError, RecursionError):
        raise ValueError("is not the JSON that the site wrote") from None


def _hold(text: str) -> list[int]:
    if not re.fullmatch(r"\[?[0-9,; ]*\]?", text):
        raise ValueError("is not a list of places, such as [0,1,4]")
    return sorted(int(place) for place in re.findall("[0-9]", text))


def _name(text: str) -> str:
    return _text(text).lower()


def _cards(text: str) -> list[str]:
    return [card.capitalize() for card in text.replace(",", " ").split()]


class ExportColumn(NamedTuple):
    """A field of an exported hand: its type in JSON, and how to read it from a cell."""

    json_type: type
    read_cell: Callable[[str], Any]


INTEGER, NAME, CARDS = (
    ExportColumn(int, read_integer),
    ExportColumn(str, _name),
    ExportColumn(list, _cards),
)

# The export's fields, in the order of the CSV. Those with `None` prove nothing, so they are
# not read, and whatever a spreadsheet has made of them does no harm.
COLUMNS: dict[str, ExportColumn | None] = {
    **dict.fromkeys(("id", "game", "state"), NAME),
    **dict.fromkeys(("dealt_at", "ended_at", "finished_by_house")),
    **dict.fromkeys(("coin_cents", "coins", "ante_cents", "stake_cents", "payout_cents"), INTEGER),
    "dealt": CARDS,
    "hold": ExportColumn(list, _hold),
    **dict.fromkeys(("cards", "dealer_cards"), CARDS),
    **dict.fromkeys(("category", "outcome"), NAME),
    "shuffle_version": INTEGER,
    "commitment": NAME,
    "client_seed": ExportColumn(str, _text),
    "server_seed": NAME,
    "pay_table": ExportColumn(dict, _json),
    "lines": INTEGER,
    "draws": ExportColumn(list, _json),
    "side_bet": ExportColumn(dict, _json),
    **dict.fromkeys(("total_stake_cents", "total_payout_cents"), INTEGER),
    "table_round": ExportColumn(dict, _json),
}
CHECKED_COLUMNS = {name: column for name, column in COLUMNS.items() if column}
