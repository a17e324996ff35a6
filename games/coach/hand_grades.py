"""Grade settled hands with the solver, many at a time. Importing this loads NumPy."""

import logging
from collections.abc import Iterator
from typing import NamedTuple

from games.engine import read_cards
from games.engine.hands import read_draws
from games.lazy_solver import building_tables_once
from games.reporting.by_column import Columns, as_decided_hands
from games.reporting.daily_totals import HandOdds
from games.reporting.expectations import Column, cost_microcents, expect
from games.stored_rows import HandRow

logger = logging.getLogger(__name__)


class HandGrade(NamedTuple):
    cost_microcents: int  # of the decision, beside the best one
    edge_microcents: int  # what best play was expected to gain, before the deal
    odds: HandOdds


def grade_hands(hands: list[HandRow]) -> dict[str, HandGrade]:
    """Give the grades by hand id. A damaged hand gets none: it is the audit's business."""
    grades: dict[str, HandGrade] = {}
    for column, alike in Columns(wait_for_the_solver=False).group(hands):
        if readable := [hand for hand in alike if _is_readable(hand, column)]:
            with building_tables_once(f"grade {column.solver.rules.slug}"):
                grades.update(_grade_alike(readable, column))
    return grades


def _grade_alike(hands: list[HandRow], column: Column) -> Iterator[tuple[str, HandGrade]]:
    decided, solver = as_decided_hands(column, hands), column.solver
    odds = expect(column, decided)
    arrays = odds.best_microcents, odds.expected_microcents, odds.variance, odds.chances
    for hand, cost, edge, expected, variance, chances in zip(
        hands, *(each.tolist() for each in (cost_microcents(column, decided), *arrays)), strict=True
    ):
        its_odds = HandOdds(expected, variance, _endings_hit(hand, column), solver.endings, chances)
        # The house's play is not the player's, so it never counts as their mistake.
        yield hand.id, HandGrade(0 if hand.finished_by_house else cost, edge, its_odds)


def _endings_hit(hand: HandRow, column: Column) -> list[str]:
    first = column.solver.rules.ending(hand.record.category, hand.record.outcome)
    return [first, *(line.category for line in read_draws(hand.record.draws))]


def _is_readable(hand: HandRow, column: Column) -> bool:
    solver, rules, record = column.solver, column.solver.rules, hand.record
    try:
        solver.check(rules.visible_cards(read_cards(record.dealt), read_cards(record.dealer_cards)))
        for ending in _endings_hit(hand, column):
            solver.endings.index(ending)
        rules.read_decision(record.decision)
        rules.check_wager(record.wager, column.table)
    except ValueError as damage:
        logger.warning("Hand %s cannot be graded: %s", hand.id, damage)
        return False
    return True
