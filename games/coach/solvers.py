from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from games.solver import Solver


def solver_for(game: str) -> "Solver[Any, Any]":
    """NumPy is loaded on first use, so a process that only takes bets never loads it."""
    from games.solver import SOLVERS

    return SOLVERS[game]
