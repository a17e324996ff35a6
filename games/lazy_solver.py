"""The way to the solver from a process that also takes bets."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from accounts.refusals import Refusal

if TYPE_CHECKING:
    from games.solver import Solver

_building = threading.RLock()
_built: set[str] = set()


class SolverBusy(Refusal):
    code = "unavailable"

    def __init__(self) -> None:
        super().__init__("The odds are still being worked out.")


def solver_for(game: str) -> "Solver[Any, Any]":
    """NumPy is loaded on first use, so a process that only takes bets never loads it."""
    from games.solver import SOLVERS

    return SOLVERS[game]


@contextmanager
def building(wait: bool = False) -> Iterator[None]:
    """Slow work is done by one thread at a time. The others refuse, and stay free for bets."""
    if not _building.acquire(blocking=wait):
        raise SolverBusy
    try:
        yield
    finally:
        _building.release()


@contextmanager
def slow_at_first(work: str) -> Iterator[None]:
    """For work that builds the solver's tables the first time that a process does it."""
    if work in _built:
        yield
        return
    with building():
        yield
        _built.add(work)
