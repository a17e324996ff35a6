"""Reach the solver from a process that also takes bets, without holding the bets up."""

import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from django.utils.translation import gettext as _

from accounts.refusals import Refusal
from games.engine import GAMES, Cards
from games.odds.strategy.strategist import Strategist

if TYPE_CHECKING:
    from games.solver import Advice, Solver

_building = threading.RLock()
_built: set[str] = set()


class SolverBusy(Refusal):
    code = "unavailable"

    def __init__(self) -> None:
        super().__init__(_("The odds are still being worked out."))


def solver_for(game: str) -> "Solver[Any, Any]":
    """Give a game's solver.

    NumPy is loaded on first use, so most commands and jobs start without it.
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


def advise(game: str, cards: Cards, table: Any, coins: int) -> "Advice":
    """Rank the choices for a hand. Raises SolverBusy while another thread builds tables."""
    with building_tables_once(f"advise {game}"):
        return solver_for(game).advise(cards, table, coins)


def best_decisions(game: str, hands: Sequence[Cards], table: Any, coins: int) -> list[Any]:
    """Give the best choice for each hand. Raises SolverBusy as `advise` does."""
    with building_tables_once(f"grade {game}"):
        return solver_for(game).best_decisions(hands, table, coins)


def build_every_table() -> None:
    """Build now all that advice, grades and drills would build on first use."""
    for game, rules in GAMES.items():
        cards, coins = tuple(rules.deck[: rules.cards_seen]), rules.columns[-1]
        advise(game, cards, rules.house_table, coins)
        best_decisions(game, [cards], rules.house_table, coins)
        strategist_for(game).plays()
