"""Run the planner in a process that also takes bets."""

import json
from functools import lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple

from django.conf import settings
from django.core.files import locks

from games.engine import GAMES, Wager
from games.lazy_solver import SolverBusy, solver_for

if TYPE_CHECKING:
    from games.planner.maths import Sitting
    from games.solver import Analysis


class Plan(NamedTuple):
    analysis: "Analysis"
    variance: float  # for each line
    sitting: "Sitting"


def plan(game: str, table: Any, wager: Wager, lines: int, balance_cents: int, hands: int) -> Plan:
    """Plan a sitting. Raises TooLarge, or SolverBusy if another is being planned.

    One thread of all the web processes plans at a time and none waits, so bets have the rest.
    """
    with (settings.CASINO_DATA_DIR / "planner.lock").open("ab") as turn:
        if not locks.lock(turn, locks.LOCK_EX | locks.LOCK_NB):
            raise SolverBusy
        terms = json.dumps(GAMES[game].write_table(table))
        return _plan(game, terms, wager, lines, balance_cents, hands)


@lru_cache(maxsize=16)
def _plan(game: str, terms: str, wager: Wager, lines: int, balance_cents: int, hands: int) -> Plan:
    from games.planner import maths

    solver, table = solver_for(game), GAMES[game].read_table(json.loads(terms))
    odds = maths.plan(solver, table, wager, lines, balance_cents, hands)
    variance = solver.variance_for_each_line(table, wager.units, lines)
    return Plan(solver.analyze(table, wager.units), float(variance), odds)
