"""What settled hands were expected to pay, given their cards and the decisions made.

This is the one place that works out an expectation or a variance. The coach's grades, the back
office's totals and the audit's tests of luck all come from it. Importing it loads NumPy.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.engine import Cards
from games.reporting.play_totals import MICRO
from games.solver import Solver
from games.solver.rank_sets import Ints

Floats = NDArray[np.floating[Any]]


@dataclass(frozen=True)
class Column:
    """One column of a pay table, with what best play gains and stakes for each cent wagered."""

    solver: Solver[Any, Any]
    table: Any
    coins: int
    best_net: Fraction
    best_stake: Fraction

    @cached_property
    def gains(self) -> Ints:
        """The net gain of each ending, in coins or antes."""
        return np.array([int(net * self.coins) for net in self.solver.nets(self.table, self.coins)])


class DecidedHands(NamedTuple):
    """The cards, decisions, coin values or antes, and lines of some hands of a column, in step."""

    cards: Sequence[Cards]
    decisions: Sequence[Any]
    unit_cents: Ints
    lines: Ints


class Expectations(NamedTuple):
    """What was expected of some hands, as arrays with a row for each hand.

    Amounts are to the nearest millionth of a cent.
    """

    chances: Floats  # of each ending on one line, once the decision was made
    expected_microcents: Ints  # the net result
    variance: Floats  # of the net result, in square cents
    best_microcents: Ints  # the net result of best play, before the deal
    best_staked_microcents: Ints


def expect(column: Column, hands: DecidedHands) -> Expectations:
    solver, gains, unit_cents = column.solver, column.gains, hands.unit_cents * hands.lines
    ways = solver.ways(hands.cards, hands.decisions)
    chances = ways / solver.common_ways
    mean, mean_square = (np.einsum("he,e->h", chances, each) for each in (gains, gains**2))
    # The division comes first, so that 64 bits hold every product exactly.
    whole, rest = np.divmod(ways @ gains, solver.common_ways)
    rounded_rest = (2 * MICRO * unit_cents * rest + solver.common_ways) // (2 * solver.common_ways)
    best_microcents, best_staked_microcents = _best_play_microcents(column, unit_cents)
    return Expectations(
        chances=chances,
        expected_microcents=MICRO * unit_cents * whole + rounded_rest,
        # Once the cards are held, each line draws apart, so their variances add.
        variance=(mean_square - mean**2).clip(0) * hands.unit_cents**2 * hands.lines,
        best_microcents=best_microcents,
        best_staked_microcents=best_staked_microcents,
    )


def cost_microcents(column: Column, hands: DecidedHands) -> Ints:
    """Give what each decision gave up beside the best. It is rounded up, so no mistake is free."""
    solver, unit_microcents = column.solver, MICRO * hands.unit_cents * hands.lines
    best = solver.best_decisions(hands.cards, column.table, column.coins)
    lost = solver.ways(hands.cards, best) - solver.ways(hands.cards, hands.decisions)
    whole, rest = np.divmod(lost @ column.gains, solver.common_ways)
    cost: Ints = unit_microcents * whole - (-unit_microcents * rest // solver.common_ways)
    return cost


def _best_play_microcents(column: Column, unit_cents: Ints) -> Ints:
    """Give two rows with a figure for each hand: what best play gains, and what it stakes."""
    distinct, places = np.unique(unit_cents, return_inverse=True)
    wagered = [MICRO * cents * column.coins for cents in distinct.tolist()]
    amounts = [[round(each * column.best_net), round(each * column.best_stake)] for each in wagered]
    by_hand: Ints = np.array(amounts)[places].T
    return by_hand
