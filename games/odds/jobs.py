"""The solver's long work, as functions that the site runs in a process of their own.

Each imports the solver for itself, so that naming one loads no NumPy.
"""

import json
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from games.engine import GAMES, Wager
from games.odds.planner import Sitting
from games.odds.strategy.strategist import StrategyCard

if TYPE_CHECKING:
    from games.odds.differences import ChangedStep, Differences
    from games.solver import Analysis


class Table(NamedTuple):
    """A pay table in a form that can be sent to another process, and be the key of a cache."""

    game: str
    terms: str

    @classmethod
    def of(cls, game: str, table: Any) -> Self:
        return cls(game, json.dumps(GAMES[game].write_table(table)))

    def read(self) -> Any:
        return GAMES[self.game].read_table(json.loads(self.terms))


class Plan(NamedTuple):
    analysis: "Analysis"
    variance: float  # for each line
    sitting: Sitting


def plan_sitting(table: Table, wager: Wager, balance_cents: int, hands: int) -> Plan:
    from games.odds.planner import maths
    from games.solver import SOLVERS

    solver, prizes = SOLVERS[table.game], table.read()
    sitting = maths.plan(solver, prizes, wager, balance_cents, hands)
    variance = solver.variance_for_each_line(prizes, wager.units, wager.lines)
    return Plan(solver.analyze(prizes, wager.units), float(variance), sitting)


def price_table(table: Table) -> list[dict[str, Any]]:
    """Give the odds of each column with best play, in the form in which they are stored."""
    from games.solver import SOLVERS

    solver, columns = SOLVERS[table.game], []
    for coins in solver.rules.columns:
        analysis = solver.analyze(table.read(), coins)
        figure, value = solver.quoted_figure(analysis.net)
        columns.append(
            {
                "coins": coins,
                "figure": figure,
                "endings": [{"name": each.name, "ways": each.ways} for each in analysis.endings],
                "net": str(analysis.net),
                "mean_stake": str(analysis.mean_stake),
                "variance": str(analysis.variance),
                "value": str(value),
            }
        )
    return columns


def price_with_break_even(table: Table) -> tuple[list[dict[str, Any]], int | None]:
    """Give `price_table`, and on a machine the five-coin royal that returns 100%."""
    from games.solver import SOLVERS
    from games.solver.draw_poker import DrawPokerSolver

    solver = SOLVERS[table.game]
    if isinstance(solver, DrawPokerSolver):
        return price_table(table), solver.break_even_royal_coins(table.read())
    return price_table(table), None


def compare_tables(first: Table, second: Table) -> "Differences":
    from games.odds.differences import Side, between

    return between(Side.of(first.game, first.read()), Side.of(second.game, second.read()))


def find_changed_steps(
    usual: Table, table: Table, usual_card: StrategyCard, card: StrategyCard
) -> "list[ChangedStep]":
    from games.odds.differences import Side, changed_steps

    before, after = Side.of(usual.game, usual.read()), Side.of(table.game, table.read())
    return changed_steps(before, after, usual_card, card)


def make_cards(table: Table, coins: int) -> dict[str, Any]:
    """Give a column's strategy cards by their size, in the form in which they are stored."""
    from games.odds.strategy.catalogue import STRATEGISTS

    made = STRATEGISTS[table.game].make_cards(table.read(), coins)
    return {size: card.stored() for size, card in made.items()}
