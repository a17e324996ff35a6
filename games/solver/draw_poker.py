"""Video poker, solved for any machine.

First count, for any cards, the final hands of each category that contain them. The draws to a
hold are the hands that contain the cards held and no discard: inclusion-exclusion over the
discards gives those for all 32 holds at once.
"""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property, lru_cache
from math import ceil, comb, lcm
from typing import Any

import numpy as np

from games.engine import Cards
from games.engine.draw_poker import HOLDS, MAX_COINS, PLACES, Hold, Machine, PayTable
from games.solver.distinct_hands import Hands
from games.solver.draw_counts import count_hands_containing, every_deal, rows_of_hands, subset_rows
from games.solver.rank_sets import SIZES, SUBSETS, Floats, Ints, halves
from games.solver.results import Advice, Analysis, Choice, Ending, Solver

_BATCH = 2048  # deals, few enough to stay in the processor's cache
# Among holds of equal value, the one that keeps more cards comes first.
_PREFERENCE = np.argsort(-SIZES, kind="stable")
_SUBSET_OF = {hold.places: subset for subset, hold in enumerate(HOLDS)}
# _SIGNS[hold, subset]: the sign of a subset's count in the inclusion-exclusion for a hold.
_SIGNS = np.array([[(-1) ** (s - h).bit_count() * (s & h == h) for s in SUBSETS] for h in SUBSETS])


class DrawPokerSolver(Solver[PayTable, Hold]):
    rules: Machine

    def __init__(self, machine: Machine) -> None:
        self.rules, self._categories = machine, tuple(machine.categories)
        self.endings = [made.value for made in self._categories]
        self._draws = [comb(len(machine.deck) - 5, 5 - len(hold.places)) for hold in HOLDS]
        # Holds are compared over a common denominator, so that the comparison stays in integers.
        self.common_ways = lcm(*self._draws)
        self._scale = self.common_ways // np.array(self._draws)
        self._analyze = lru_cache(maxsize=32)(self._count_every_deal)

    def __reduce__(self) -> tuple[type["DrawPokerSolver"], tuple[Machine]]:
        """Leave the tables behind when a solver is sent to another process."""
        return type(self), (self.rules,)

    @cached_property
    def _containing(self) -> Ints:
        return count_hands_containing(self.rules)

    def advise(self, cards: Cards, table: PayTable, coins: int = 5) -> Advice:
        self.check(cards)
        counts = _SIGNS @ self._containing[rows_of_hands(self.rules, [cards])[:, 0]]
        won = counts @ self._prizes(table, coins)
        ranking = np.lexsort((-SIZES, -won * self._scale)).tolist()
        rows, totals = counts.tolist(), won.tolist()
        choices = [
            Choice(
                HOLDS[subset],
                Fraction(totals[subset], self._draws[subset] * coins),
                self._draws[subset],
                {made: n for made, n in zip(self._categories, rows[subset], strict=True) if n},
            )
            for subset in ranking
        ]
        return Advice(self._categories[rows[-1].index(1)], choices)

    def analyze(self, table: PayTable, coins: int = 5) -> Analysis:
        return self._analyze(tuple(net + 1 for net in self.nets(table, coins)))

    def break_even_royal_coins(self, table: PayTable) -> int:
        """Give the least five-coin royal with which best play returns 100% or more."""
        # Newton's method. Under one way of playing, the return is a straight line in the royal.
        # Best play is never below that line, so the royal at which it crosses 100% is enough.
        top = self.rules.paid_rows[0]

        def enough_if_played_as_for(royal: int) -> int:
            analysis = self.analyze(table.with_five_coin_prize(top, royal))
            chance = Fraction(analysis.endings[0].ways, analysis.ways)
            return max(0, ceil(royal - MAX_COINS * analysis.net / chance))

        royal = enough_if_played_as_for(table.prize(top, MAX_COINS))
        while royal and (lower := enough_if_played_as_for(royal - 1)) < royal:
            royal = lower
        return royal

    def variance_for_each_line(self, table: PayTable, coins: int, lines: int) -> Fraction:
        """Lines share their deal, so each further one adds the variance of what a deal is worth."""
        own = super().variance_for_each_line(table, coins, lines)
        return own + (lines - 1) * self._variance_of_the_deal(table, coins) if lines > 1 else own

    def _variance_of_the_deal(self, table: PayTable, coins: int) -> Fraction:
        deals = every_deal(self.rules)
        worth, weights = self.hold_values(deals, table, coins).max(axis=0), deals.weights
        squares = (weights.astype(object) * worth.astype(object) ** 2).sum()  # past 64 bits
        mean_square = Fraction(squares, int(weights.sum()) * (coins * self.common_ways) ** 2)
        return mean_square - (1 + self.analyze(table, coins).net) ** 2

    def hold_values(self, deals: Hands, table: PayTable, coins: int) -> Ints:
        """Give the coins won over `common_ways` draws, indexed [hold, deal]."""
        prize_by_row = self._containing @ self._prizes(table, coins)
        return self._hold_values(subset_rows(deals.ranks, deals.suits), prize_by_row)

    def nets(self, table: PayTable, coins: int) -> list[Fraction]:
        return [Fraction(prize, coins) - 1 for prize in self._prizes(table, coins)]

    def ways(self, hands: Sequence[Cards], decisions: Sequence[Hold]) -> Ints:
        holds = np.array([_SUBSET_OF[hold.places] for hold in decisions])
        return self._ways(rows_of_hands(self.rules, hands), holds)

    def best_draws(self, table: PayTable, coins: int) -> tuple[Floats, Floats]:
        ranks, suits, weights = every_deal(self.rules)
        prize_by_row = self._containing @ self._prizes(table, coins)
        deals: Counter[bytes] = Counter()
        for start in range(0, len(weights), _BATCH):
            batch = slice(start, start + _BATCH)
            rows = subset_rows(ranks[:, batch], suits[:, batch])
            ways = self._ways(rows, self._best_holds(rows, prize_by_row))
            for its_ways, weight in zip(ways, weights[batch].tolist(), strict=True):
                deals[its_ways.tobytes()] += weight
        odds = np.frombuffer(b"".join(deals), np.int64).reshape(len(deals), -1) / self.common_ways
        return np.array([*deals.values()]) / deals.total(), odds

    def _ways(self, rows: Ints, holds: Ints) -> Ints:
        # Only the subsets that contain a hold are terms of its sum.
        hands, subsets = np.nonzero(_SIGNS[holds])
        terms = self._containing.take(rows[subsets, hands], axis=0)
        terms *= _SIGNS[holds[hands], subsets, None]
        ways: Ints = np.add.reduceat(terms, np.flatnonzero(subsets == holds[hands]))
        ways *= self._scale[holds, None]
        return ways

    def best_decisions(self, hands: Sequence[Cards], table: PayTable, coins: int) -> list[Hold]:
        prize_by_row = self._containing @ self._prizes(table, coins)
        best = self._best_holds(rows_of_hands(self.rules, hands), prize_by_row)
        return [HOLDS[subset] for subset in best]

    def dealt(self, hands: Sequence[Cards]) -> Ints:
        made: Ints = self._containing[rows_of_hands(self.rules, hands)[-1]].argmax(axis=1)
        return made

    def ways_dealt(self) -> list[int]:
        no_cards_yet = 1
        return [int(ways) for ways in self._containing[no_cards_yet]]

    def quoted_figure(self, net: Fraction) -> tuple[str, Fraction]:
        return "return", 1 + net

    def decision_as_json(self, decision: Hold) -> dict[str, Any]:
        return {"hold": sorted(decision.places)}

    def _prizes(self, table: PayTable, coins: int) -> list[int]:
        if not 1 <= coins <= MAX_COINS:
            raise ValueError(f"A bet is 1 to {MAX_COINS} coins.")
        prizes = [table.prize(made, coins) for made in self._categories]
        if max(prizes) >= (too_large := 2**63 // self.common_ways):
            raise ValueError(f"A prize must be under {too_large:,} coins.")
        return prizes

    def _hold_values(self, rows: Ints, prize_by_row: Ints) -> Ints:
        """Give the prizes won over `common_ways` draws, indexed [hold, hand]."""
        values = prize_by_row.take(rows)
        for place in PLACES:
            discarding, keeping = halves(values, place)
            discarding -= keeping
        values *= self._scale[:, None]
        return values

    def _best_holds(self, rows: Ints, prize_by_row: Ints) -> Ints:
        values = self._hold_values(rows, prize_by_row)
        best: Ints = _PREFERENCE[values[_PREFERENCE].argmax(axis=0)]
        return best

    def _count_every_deal(self, per_coin: tuple[Fraction, ...]) -> Analysis:
        unit = lcm(*(prize.denominator for prize in per_coin))
        prize_by_row = self._containing @ np.array([int(prize * unit) for prize in per_coin])
        ranks, suits, weights = every_deal(self.rules)

        # The result is a sum of rows of `_containing`, so only each row's multiplier is kept.
        multipliers = np.zeros(len(self._containing), np.int64)
        for start in range(0, len(weights), _BATCH):
            batch = slice(start, start + _BATCH)
            rows = subset_rows(ranks[:, batch], suits[:, batch])
            best = self._best_holds(rows, prize_by_row)
            terms = _SIGNS[best].T * (weights[batch] * self._scale[best])
            np.add.at(multipliers, rows.ravel(), terms.ravel())

        ways = (multipliers @ self._containing).tolist()
        endings = [
            Ending(made.value, made.label, count, prize - 1)
            for made, count, prize in zip(self._categories, ways, per_coin, strict=True)
        ]
        return Analysis(endings, mean_stake=Fraction(1))
