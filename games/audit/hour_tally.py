"""From an hour's hands to the sums that the report and the tests of luck are made of."""

from collections import defaultdict
from functools import cache
from typing import Any

import numpy as np

from games.audit import luck_evidence
from games.audit.tallies import Tally, add
from games.models import PayTable
from games.reporting import pricing
from games.solver import SOLVERS
from games.stored_rows import HandRow


class HourTally:
    def __init__(self, pay_tables: list[PayTable], tables: dict[int, Any]) -> None:
        self._pay_tables = {pay_table.id: pay_table for pay_table in pay_tables}
        self._tables = tables
        self._columns: dict[tuple[int, int], luck_evidence.Column] = {}
        self.tally: Tally = {}

    def count(self, settled: list[HandRow]) -> None:
        sums: defaultdict[tuple[str, int], list[int]] = defaultdict(lambda: [0, 0, 0])
        for hand in settled:
            record = hand.record
            totals = sums[record.game, record.unit_cents * record.units]
            totals[0] += 1
            totals[1] += record.stake_cents
            totals[2] += record.payout_cents
        for (game, wager_cents), totals in sums.items():
            stake = dict(zip(("hands", "staked_cents", "paid_cents"), totals, strict=True))
            add(self.tally, {"games": {game: {"stakes": {str(wager_cents): stake}}}})

    def weigh(self, sound: list[HandRow]) -> None:
        """Only hands that replay: the rest are findings already, and may hold anything."""
        alike: defaultdict[tuple[int, int], list[HandRow]] = defaultdict(list)
        for hand in sound:
            alike[hand.pay_table_id, hand.record.units].append(hand)
        for key, hands in alike.items():
            column = self._column(*key)
            add(self.tally, luck_evidence.weigh(column, _side_by_side(column, hands)))

    def _column(self, pay_table_id: int, coins: int) -> luck_evidence.Column:
        if (pay_table_id, coins) not in self._columns:
            pay_table, table = self._pay_tables[pay_table_id], self._tables[pay_table_id]
            for price in pricing.prices(pay_table, wait=True):
                self._columns[pay_table_id, price.coins] = luck_evidence.Column(
                    SOLVERS[pay_table.game], table, price.coins, price.net, price.mean_stake
                )
        return self._columns[pay_table_id, coins]


def _side_by_side(column: luck_evidence.Column, hands: list[HandRow]) -> luck_evidence.Played:
    rules = column.solver.rules
    read_decision = cache(rules.read_decision)
    records: list[Any] = [hand.record for hand in hands]
    return luck_evidence.Played(
        cards=[
            rules.visible_cards(each.dealt.split(), each.dealer_cards.split()) for each in records
        ],
        decisions=[read_decision(each.decision) for each in records],
        player_ids=np.array([hand.player_id for hand in hands]),
        wager_cents=np.array([each.unit_cents for each in records]) * column.coins,
        net_cents=np.array([each.payout_cents - each.stake_cents for each in records]),
    )
