"""The games on offer, in the lobby's order. This is the one place where a game is registered."""

from typing import Any

from games.engine.caribbean_stud import CARIBBEAN_STUD
from games.engine.machines.double_joker import DOUBLE_JOKER
from games.engine.rules import Rules

_ON_OFFER: list[Rules[Any, Any]] = [
    DOUBLE_JOKER,
    CARIBBEAN_STUD,
]

GAMES = {rules.slug: rules for rules in _ON_OFFER}

# The highest pay table column that any game has. A game with one column ignores the number.
HIGHEST_COLUMN = max(rules.columns[-1] for rules in _ON_OFFER)
