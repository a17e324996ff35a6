"""Reach the solver from a process that also takes bets, without holding the bets up."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from django.utils.translation import gettext as _

from accounts.refusals import Refusal
from games.odds.strategy.strategist import Strategist

if TYPE_CHECKING:
    from games.solver import Solver

_building = threading.RLock()
_built: set[str] = set()


class SolverBusy(Refusal):
    code = "unavailable"

    def __init__(self) -> None:
        super().__init__(_("The odds are still being worked out."))


def solver_for(game: str) -> "Solver[Any, Any]":
    """Give a game's solver.

    NumPy is loaded on first use, so a process that only takes bets never loads it.
    """
    from games.solver import SOLVERS

    return SOLVERS[game]


def strategist_for(game: str) -> Strategist[Any, Any]:
    from games.odds.strategy.catalogue import STRATEGISTS

    return STRATEGISTS[game]


@contextmanager
def one_thread_at_a_time(wait: bool = False) -> Iterator[None]:
    """Let one thread at a time do the solver's slow work.

    Unless they `wait`, the others raise SolverBusy, and so stay free for bets.
    """
    if not _building.acquire(blocking=wait):
        raise SolverBusy
    try:
        yield
    finally:
        _building.release()


@contextmanager
def building_tables_once(work: str) -> Iterator[None]:
    """Run `work` one thread at a time the first time, when it builds the solver's tables."""
    if work in _built:
        yield
        return
    with one_thread_at_a_time():
        yield
        _built.add(work)
