"""The games on offer, in the lobby's order. This is the one place where a game is registered."""

from typing import Any

from games.engine.caribbean_stud import CARIBBEAN_STUD
from games.engine.double_joker import DOUBLE_JOKER
from games.engine.machines.bonus_deuces import BONUS_DEUCES
from games.engine.machines.bonus_poker import BONUS_POKER
from games.engine.machines.deuces_wild import DEUCES_WILD
from games.engine.machines.double_double_bonus import DOUBLE_DOUBLE_BONUS
from games.engine.machines.jacks_or_better import JACKS_OR_BETTER
from games.engine.machines.joker_poker import JOKER_POKER
from games.engine.rules import Rules

_ON_OFFER: list[Rules[Any, Any]] = [
    DOUBLE_JOKER,
    CARIBBEAN_STUD,
    JACKS_OR_BETTER,
    BONUS_POKER,
    DOUBLE_DOUBLE_BONUS,
    DEUCES_WILD,
    BONUS_DEUCES,
    JOKER_POKER,
]

GAMES = {rules.slug: rules for rules in _ON_OFFER}

# Every table that players know by name, with its game.
NAMED_TABLES = {
    name: (rules, table) for rules in _ON_OFFER for name, table in rules.known_tables.items()
}

# The highest pay table column that any game has. A game with one column ignores the number.
HIGHEST_COLUMN = max(rules.columns[-1] for rules in _ON_OFFER)
