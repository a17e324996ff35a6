"""The strategist of each game. Importing this loads NumPy."""

from collections.abc import Callable
from typing import Any

from games.odds.strategy.caribbean_stud import StudStrategist
from games.odds.strategy.draw_poker import DrawPokerStrategist
from games.odds.strategy.strategist import Strategist
from games.solver import SOLVERS

_BY_KIND: dict[str, Callable[[Any], Strategist[Any, Any]]] = {
    "draw-poker": DrawPokerStrategist,
    "caribbean-stud": StudStrategist,
}

STRATEGISTS = {slug: _BY_KIND[solver.rules.kind](solver) for slug, solver in SOLVERS.items()}
