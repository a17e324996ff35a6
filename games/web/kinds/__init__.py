"""How each kind of game appears on the web. Every machine is of one kind, `draw-poker`."""

from typing import Any

from games.engine import Rules
from games.models import Hand
from games.web.kinds.caribbean_stud import CARIBBEAN_STUD
from games.web.kinds.draw_poker import DRAW_POKER
from games.web.kinds.web_game import WebGame

_BY_KIND = {"draw-poker": DRAW_POKER, "caribbean-stud": CARIBBEAN_STUD}


def web_game(rules: Rules[Any, Any]) -> WebGame:
    return _BY_KIND[rules.kind]


def hand_as_json(hand: Hand) -> dict[str, Any]:
    return web_game(hand.rules).hand.to_representation(hand)
