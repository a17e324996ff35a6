"""What settled hands were expected to pay, given their cards and the decisions made.

The coach's grades, the daily totals and the audit's tests of luck all come from here.
Importing it loads NumPy.
"""

import logging
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.engine import Cards, read_cards
from games.engine.hands import read_draws
from games.lazy_solver import building_tables_once
from games.models import PayTable
from games.payouts import pricing
from games.payouts.play_totals import MICRO, best_play
from games.solver import SOLVERS, Solver
from games.solver.rank_sets import Ints
from games.stored_rows import HandRow

logger = logging.getLogger(__name__)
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
    players: Ints | int = 1  # who shared each hand's dealer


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
    one_line = (mean_square - mean**2).clip(0) * hands.unit_cents**2
    return Expectations(
        chances=chances,
        expected_microcents=MICRO * unit_cents * whole + rounded_rest,
        # Once the cards are held, each line draws apart, so their variances add. The hands at a
        # table rise and fall together: at most, that multiplies their variances by their number.
        variance=one_line * hands.lines * hands.players,
        best_microcents=best_microcents,
        best_staked_microcents=best_staked_microcents,
    )


def _cost_microcents(column: Column, hands: DecidedHands) -> Ints:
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
    figures = column.best_net, column.best_stake
    amounts = [best_play(cents * column.coins, *figures) for cents in distinct.tolist()]
    by_hand: Ints = np.array(amounts)[places].T
    return by_hand


def by_column(
    hands: Iterable[HandRow], wait_for_the_solver: bool
) -> Iterator[tuple[Column, list[HandRow]]]:
    """Group hands by pay table column, leaving out any damaged hand that has no column."""
    alike: defaultdict[tuple[int, int], list[HandRow]] = defaultdict(list)
    for hand in hands:
        alike[hand.pay_table_id, hand.record.units].append(hand)
    columns = {
        (pay_table.pk, price.coins): Column(
            SOLVERS[pay_table.game], pay_table.read(), price.coins, price.net, price.mean_stake
        )
        for pay_table in PayTable.objects.filter(pk__in={pk for pk, _ in alike})
        for price in pricing.prices(pay_table, wait_for_the_solver)
    }
    return ((columns[key], its_hands) for key, its_hands in alike.items() if key in columns)


def as_decided_hands(column: Column, hands: list[HandRow]) -> DecidedHands:
    rules = column.solver.rules
    read_decision = cache(rules.read_decision)
    records: list[Any] = [hand.record for hand in hands]
    return DecidedHands(
        [rules.visible_cards(each.dealt.split(), each.dealer_cards.split()) for each in records],
        [read_decision(each.decision) for each in records],
        np.array([each.unit_cents for each in records]),
        np.array([each.lines for each in records]),
        np.array([each.players for each in records]),
    )


class HandOdds(NamedTuple):
    """How one hand ended, and what was expected of it once its decision was made."""

    expected_microcents: int
    variance: float
    endings_hit: Sequence[str]  # one for each line
    chances: dict[str, float]  # of each ending, on one line


def odds_by_hand(hands: list[HandRow]) -> dict[str, HandOdds]:
    """Give the odds by hand id. A damaged hand has none: it is the audit's business."""
    odds = {}
    for column, alike in _readable_by_column(hands):
        with building_tables_once(f"grade {column.solver.rules.slug}"):
            found = expect(column, as_decided_hands(column, alike))
        arrays = found.expected_microcents, found.variance, found.chances
        for hand, net, variance, chances in zip(alike, *(a.tolist() for a in arrays), strict=True):
            by_ending = dict(zip(column.solver.endings, chances, strict=True))
            odds[hand.id] = HandOdds(net, variance, _endings_hit(hand, column), by_ending)
    return odds


class HandGrade(NamedTuple):
    cost_microcents: int  # of the decision, beside the best one
    edge_microcents: int  # what best play was expected to gain, before the deal


def grades_by_hand(hands: list[HandRow]) -> dict[str, HandGrade]:
    """Give the grades by hand id. A damaged hand has none."""
    grades = {}
    for column, alike in _readable_by_column(hands):
        decided = as_decided_hands(column, alike)
        with building_tables_once(f"grade {column.solver.rules.slug}"):
            costs = _cost_microcents(column, decided).tolist()
        edges = _best_play_microcents(column, decided.unit_cents * decided.lines)[0].tolist()
        for hand, cost, edge in zip(alike, costs, edges, strict=True):
            # The house's play is not the player's, so it never counts as their mistake.
            grades[hand.id] = HandGrade(0 if hand.finished_by_house else cost, edge)
    return grades


def _readable_by_column(hands: list[HandRow]) -> Iterator[tuple[Column, list[HandRow]]]:
    for column, alike in by_column(hands, wait_for_the_solver=False):
        if readable := [hand for hand in alike if _is_readable(hand, column)]:
            yield column, readable


def _is_readable(hand: HandRow, column: Column) -> bool:
    solver, rules, record = column.solver, column.solver.rules, hand.record
    try:
        solver.check(rules.visible_cards(read_cards(record.dealt), read_cards(record.dealer_cards)))
        for ending in _endings_hit(hand, column):
            solver.endings.index(ending)
        rules.read_decision(record.decision)
        rules.check_wager(record.wager, column.table)
    except ValueError as damage:
        logger.warning("Hand %s is damaged, so nothing can be expected of it: %s", hand.id, damage)
        return False
    return True


def _endings_hit(hand: HandRow, column: Column) -> list[str]:
    first = column.solver.rules.ending(hand.record.category, hand.record.outcome)
    return [first, *(line.category for line in read_draws(hand.record.draws))]
