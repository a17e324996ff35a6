"""Exact odds and best play for any pay table, by counting in integers."""

from typing import Any

from games.solver.caribbean_stud import CaribbeanStudSolver
from games.solver.draw_poker import DoubleJokerSolver
from games.solver.results import Advice, Analysis, Choice, Ending, Solver

SOLVERS: dict[str, Solver[Any, Any]] = {
    solver.rules.slug: solver for solver in (DoubleJokerSolver(), CaribbeanStudSolver())
}

__all__ = ["SOLVERS", "Advice", "Analysis", "Choice", "Ending", "Solver"]
