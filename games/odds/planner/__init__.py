"""The bankroll planner: the odds of a whole sitting with best play. Nothing here knows Django.

This module has its limits, and loads no NumPy. `maths.plan` works a sitting out.
"""

from enum import Enum, auto
from typing import Any

from games.engine import Rules

MOST_LINES_PLAYED = 50_000
RISKS = (0.05, 0.01)
ERROR = 1e-7  # no chance is out by more, from leaving out falls that are too deep to matter


class Limit(Enum):
    HANDS = auto()
    PRIZES = auto()  # too large or too uneven for even one hand
    PRIZES_FOR_THE_LENGTH = auto()


class TooLarge(ValueError):
    """A sitting that is past one of the planner's limits."""

    def __init__(self, limit: Limit) -> None:
        super().__init__(limit)
        self.limit = limit


def unit_of(rules: Rules[Any, Any]) -> str:
    """Name the form's field, and the command's option, that gives the size of a wager."""
    return "coin" if rules.columns[1:] else "ante"
