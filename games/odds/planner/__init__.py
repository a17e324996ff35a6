"""The bankroll planner: the odds of a whole sitting with best play. Nothing here knows Django.

This module has its limits and its answer, and loads no NumPy. `maths.plan` works a sitting out.
"""

from dataclasses import dataclass
from enum import Enum, auto
from typing import TYPE_CHECKING, Any

from games.engine import Rules

if TYPE_CHECKING:
    from games.solver.rank_sets import Floats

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


@dataclass(frozen=True)
class Sitting:
    """The odds of a sitting, which ends early if a hand cannot be started.

    `chances[i]` is that of playing every hand and gaining `lowest_cents + i × step_cents`. What is
    left of 1 after them and `ruin` is the chance of gaining more than any of those.
    """

    ruin: float
    ahead: float
    royal: float
    mean_cents: float  # if every hand is played
    needed_cents: dict[float, int]  # the least balance that keeps `ruin` within each of `RISKS`
    lowest_cents: int
    step_cents: int
    chances: "Floats"
    # If rare prizes had to be rounded down, this is the most that they add to the error of
    # `ruin` and of `ahead`.
    rounding_error: float | None = None

    @property
    def error(self) -> float:
        return ERROR + (self.rounding_error or 0)

    def result_at(self, share: float) -> int | None:
        """Give the result that this share of sittings do not exceed, or None if they ran out."""
        if share <= self.ruin:
            return None
        place = int(self.chances.cumsum().searchsorted(share - self.ruin))
        return self.lowest_cents + self.step_cents * min(place, len(self.chances) - 1)


def unit_of(rules: Rules[Any, Any]) -> str:
    """Name the form's field, and the command's option, that gives the size of a wager."""
    return "coin" if rules.columns[1:] else "ante"
