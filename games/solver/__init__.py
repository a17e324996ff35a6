"""Exact odds and best play for any pay table, by counting in integers."""

from collections.abc import Callable
from typing import Any

from games.engine import GAMES
from games.solver.caribbean_stud import CaribbeanStudSolver
from games.solver.draw_poker import DrawPokerSolver
from games.solver.results import Advice, Analysis, Choice, Ending, Solver

_BY_KIND: dict[str, Callable[[Any], Solver[Any, Any]]] = {
    "draw-poker": DrawPokerSolver,
    "caribbean-stud": CaribbeanStudSolver,
}

SOLVERS = {slug: _BY_KIND[rules.kind](rules) for slug, rules in GAMES.items()}

__all__ = ["SOLVERS", "Advice", "Analysis", "Choice", "Ending", "Solver"]
