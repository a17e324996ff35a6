"""A hand as a row of the CSV export, written so that a spreadsheet leaves it alone."""

import json
import re
from collections.abc import Callable, Mapping
from typing import Any

from casino.common.spreadsheet_text import as_text

COLUMNS = (
    *("id", "game", "state", "dealt_at", "ended_at", "finished_by_house"),
    *("coin_cents", "coins", "ante_cents", "stake_cents", "payout_cents"),
    *("dealt", "hold", "cards", "dealer_cards", "category", "outcome"),
    *("shuffle_version", "commitment", "client_seed", "server_seed", "pay_table"),
)


def write_row(hand: Mapping[str, Any]) -> list[object]:
    return [_write(column, hand.get(column)) for column in COLUMNS]


def _write(column: str, value: Any) -> object:
    if column in ("pay_table", "hold", "finished_by_house") and value is not None:
        return json.dumps(value, separators=(",", ":"))
    if isinstance(value, list):
        return " ".join(value)
    return as_text(value) if isinstance(value, str) else value


def read_integer(text: str) -> int:
    grouped = re.fullmatch(r"([0-9]+|[0-9]{1,3}(?:[,.'’\s][0-9]{3})+)(?:[.,]00?)?", text)
    if not grouped:
        raise ValueError("is not a whole number")
    return int(re.sub(r"\D", "", grouped[1]))


def _text(text: str) -> str:
    """Less the marks that keep a cell text: a leading apostrophe, or `="…"`."""
    plain = re.sub(r"""\A'|\A="(.*)"\Z""", r"\1", text)
    if re.fullmatch(r"[0-9][.,]?[0-9]*E[+-][0-9]+", plain, re.IGNORECASE):
        raise ValueError("was turned into a number by a spreadsheet, and its digits are lost")
    return plain


def _pay_table(text: str) -> Any:
    try:
        return json.loads(text.replace("“", '"').replace("”", '"'))
    except (ValueError, RecursionError):
        raise ValueError("is not the JSON of a pay table") from None


def _hold(text: str) -> list[int]:
    if not re.fullmatch(r"\[?[0-9,; ]*\]?", text):
        raise ValueError("is not a list of places, such as [0,1,4]")
    return sorted(int(place) for place in re.findall("[0-9]", text))


def _name(text: str) -> str:
    return _text(text).lower()


def _cards(text: str) -> list[str]:
    return [card.capitalize() for card in text.replace(",", " ").split()]


INTEGERS = ("coin_cents", "coins", "ante_cents", "stake_cents", "payout_cents", "shuffle_version")
NAMES = ("id", "game", "state", "category", "outcome", "commitment", "server_seed")
# The times prove nothing, so whatever a spreadsheet has made of them does no harm.
READERS: dict[str, Callable[[str], Any]] = {
    **dict.fromkeys(INTEGERS, read_integer),
    **dict.fromkeys(NAMES, _name),
    **dict.fromkeys(("dealt", "cards", "dealer_cards"), _cards),
    "client_seed": _text,
    "hold": _hold,
    "pay_table": _pay_table,
}
