"""Sorting stored hands by pay table and column, which is how the solver takes them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any

import numpy as np

from games.models import PayTable
from games.reporting import pricing
from games.reporting.expectations import Column, DecidedHands
from games.solver import SOLVERS
from games.stored_rows import HandRow


class Columns:
    """The columns of the site's pay tables. Each table is read and priced when it is first met."""

    def __init__(self, wait_for_the_solver: bool) -> None:
        self._wait = wait_for_the_solver
        self._of_table = cache(self._read)

    def group(self, hands: Iterable[HandRow]) -> Iterator[tuple[Column, list[HandRow]]]:
        """Group hands by pay table column, leaving out any damaged hand that has no column."""
        alike: defaultdict[tuple[int, int], list[HandRow]] = defaultdict(list)
        for hand in hands:
            alike[hand.pay_table_id, hand.record.units].append(hand)
        for (pay_table_id, coins), its_hands in alike.items():
            if column := self._of_table(pay_table_id).get(coins):
                yield column, its_hands

    def _read(self, pay_table_id: int) -> dict[int, Column]:
        pay_table = PayTable.objects.get(pk=pay_table_id)
        solver, table = SOLVERS[pay_table.game], pay_table.read()
        return {
            price.coins: Column(solver, table, price.coins, price.net, price.mean_stake)
            for price in pricing.prices(pay_table, self._wait)
        }


def as_decided_hands(column: Column, hands: list[HandRow]) -> DecidedHands:
    rules = column.solver.rules
    read_decision = cache(rules.read_decision)
    records: list[Any] = [hand.record for hand in hands]
    return DecidedHands(
        [rules.visible_cards(each.dealt.split(), each.dealer_cards.split()) for each in records],
        [read_decision(each.decision) for each in records],
        np.array([each.unit_cents for each in records]),
        np.array([each.lines for each in records]),
    )
