"""How each kind of game appears on the web. Every machine is of one kind, `draw-poker`."""

from collections.abc import Sequence
from typing import Any

from games.engine import Rules
from games.models import Hand
from games.tournaments.counting import where_hands_count
from games.web.kinds.caribbean_stud import CARIBBEAN_STUD
from games.web.kinds.draw_poker import DRAW_POKER
from games.web.kinds.web_game import WebGame

_BY_KIND = {"draw-poker": DRAW_POKER, "caribbean-stud": CARIBBEAN_STUD}


def web_game(rules: Rules[Any, Any]) -> WebGame:
    return _BY_KIND[rules.kind]


def hand_as_json(hand: Hand) -> dict[str, Any]:
    """Give a hand's own record, which does not say where it counts, and so may be shared."""
    return web_game(hand.rules).hand.to_representation(hand)


def own_hands_as_json(hands: Sequence[Hand], may_count: bool = True) -> list[dict[str, Any]]:
    """Give some hands of one player as the API does, each with the tournaments it counts in."""
    codes: dict[str, list[str]] = {}
    if hands and may_count:
        dealt = [hand.dealt_at for hand in hands]
        codes = where_hands_count(hands[0].player_id, min(dealt), max(dealt))
    return [hand_as_json(hand) | {"counts_in": codes.get(str(hand.id), [])} for hand in hands]
