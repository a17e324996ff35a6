"""Reach the solver from a process that also takes bets, without holding the bets up."""

import json
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple

from django.conf import settings
from django.core.files import locks
from django.utils.translation import gettext as _

from accounts.refusals import Refusal
from games.engine import Cards, Rules, Wager
from games.odds.strategy.strategist import Strategist

if TYPE_CHECKING:
    from games.odds.planner.maths import Sitting
    from games.solver import Advice, Analysis, Solver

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


def advise(game: str, cards: Cards, table: Any, coins: int) -> "Advice":
    """Rank the choices for a hand. Raises SolverBusy while another thread builds tables."""
    with building_tables_once(f"advise {game}"):
        return solver_for(game).advise(cards, table, coins)


def best_decisions(game: str, hands: Sequence[Cards], table: Any, coins: int) -> list[Any]:
    """Give the best choice for each hand. Raises SolverBusy as `advise` does."""
    with building_tables_once(f"grade {game}"):
        return solver_for(game).best_decisions(hands, table, coins)


class Plan(NamedTuple):
    analysis: "Analysis"
    variance: float  # for each line
    sitting: "Sitting"


def plan_sitting(
    rules: Rules[Any, Any], table: Any, wager: Wager, balance_cents: int, hands: int
) -> Plan:
    """Plan a sitting. Raises TooLarge, or SolverBusy if another is being planned.

    One thread of all the web processes plans at a time and none waits, so bets have the rest.
    """
    with (settings.CASINO_DATA_DIR / "planner.lock").open("ab") as turn:
        if not locks.lock(turn, locks.LOCK_EX | locks.LOCK_NB):
            raise SolverBusy
        return _plan(rules, json.dumps(rules.write_table(table)), wager, balance_cents, hands)


@lru_cache(maxsize=16)  # the table comes as JSON, because a key must be hashable
def _plan(rules: Rules[Any, Any], terms: str, wager: Wager, balance_cents: int, hands: int) -> Plan:
    from games.odds.planner import maths

    solver, table = solver_for(rules.slug), rules.read_table(json.loads(terms))
    sitting = maths.plan(solver, table, wager, balance_cents, hands)
    variance = solver.variance_for_each_line(table, wager.units, wager.lines)
    return Plan(solver.analyze(table, wager.units), float(variance), sitting)
