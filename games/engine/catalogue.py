"""The games on offer, in the lobby's order. This is the one place where a game is registered."""

from typing import Any

from games.engine.caribbean_stud import CARIBBEAN_STUD
from games.engine.double_joker import DOUBLE_JOKER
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
    JOKER_POKER,
]

GAMES = {rules.slug: rules for rules in _ON_OFFER}

# The highest pay table column that any game has. A game with one column ignores the number.
HIGHEST_COLUMN = max(rules.columns[-1] for rules in _ON_OFFER)
