"""Double Joker, solved.

First count, for any cards, the final hands of each category that contain them. The draws to a
hold are the hands that contain the cards held and no discard: inclusion-exclusion over the
discards gives those for all 32 holds at once.
"""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache, lru_cache
from math import comb, lcm
from typing import Any

import numpy as np

from games.engine import DOUBLE_JOKER, Cards
from games.engine.double_joker import (
    HOLDS,
    MAX_COINS,
    PLACES,
    Category,
    Hold,
    PayTable,
    category_of_ranks,
)
from games.solver.distinct_hands import Hands, distinct_hands, joined
from games.solver.rank_sets import (
    IN_THE_DECK,
    JOKER,
    NO_SUIT,
    SIZES,
    SUBSETS,
    Ints,
    halves,
    of_subsets,
    rank_sets,
    ranks_and_suits,
    tally,
)
from games.solver.results import Advice, Analysis, Choice, Ending, Solver

CATEGORIES = tuple(Category)
DRAWS = [comb(49, 5 - len(hold.places)) for hold in HOLDS]
# Holds are compared over a common denominator, so that the comparison stays in integers.
COMMON_DRAWS = lcm(*DRAWS)
_SCALE = COMMON_DRAWS // np.array(DRAWS)
_MAX_PRIZE = 2**63 // COMMON_DRAWS
# Among holds of equal value, the one that keeps more cards comes first.
_PREFERENCE = np.argsort(-SIZES, kind="stable")
_SUBSET_OF = {hold.places: subset for subset, hold in enumerate(HOLDS)}

_SUIT_BIT = np.array([1, 2, 4, 8, 0], np.uint8)
# _SIGNS[hold, subset]: the sign of a subset's count in the inclusion-exclusion for a hold.
_SIGNS = np.array([[(-1) ** (s - h).bit_count() * (s & h == h) for s in SUBSETS] for h in SUBSETS])


@cache
def _hands_containing() -> Ints:
    """[2 × rank set + whether its cards share a suit, category]."""
    members, plus = rank_sets()
    counts = np.zeros((len(members) + 1, 2, len(CATEGORIES)), np.int64)
    sizes = np.array([len(ranks) for ranks in members])
    column = {made: index for index, made in enumerate(CATEGORIES)}
    for number in np.flatnonzero(sizes == 5).tolist():
        naturals = tuple([rank + 2 for rank in members[number] if rank != JOKER])
        counts[number, 0, column[category_of_ranks(naturals, False)]] = 1
        if len(set(naturals)) == len(naturals):
            counts[number, 1, column[category_of_ranks(naturals, True)]] = 1

    # Summing over every card that could come next counts each hand once for each card it adds.
    for size in (4, 3, 2, 1, 0):
        numbers = np.flatnonzero(sizes == size)
        held = tally(np.array([members[number] for number in numbers], np.int64))
        left = IN_THE_DECK - held
        has_no_suit_yet = held[:, JOKER, None] == size
        following_suit = np.where(
            has_no_suit_yet | (np.arange(JOKER + 1) == JOKER), left, held == 0
        )
        mixed, suited = counts[plus[numbers], 0], counts[plus[numbers], 1]
        counts[numbers, 0] = np.einsum("nr,nrc->nc", left, mixed)
        counts[numbers, 1] = counts[numbers, 0] + np.einsum(
            "nr,nrc->nc", following_suit, suited - mixed
        )
        counts[numbers] //= 5 - size
    return counts.reshape(-1, len(CATEGORIES))


def _rows(ranks: Ints, suits: Ints) -> Ints:
    """The row of `_hands_containing` for each [subset, hand]."""
    suit_bits = np.zeros((32, suits.shape[1]), np.uint8)
    for place in PLACES:
        suit_bits[1 << place : 2 << place] = suit_bits[: 1 << place] | _SUIT_BIT[suits[place]]
    rows: Ints = 2 * of_subsets(ranks) + (suit_bits & (suit_bits - 1) == 0)
    return rows


def _best_holds(rows: Ints, prize_by_row: Ints) -> Ints:
    values = prize_by_row.take(rows)
    for place in PLACES:
        discarding, keeping = halves(values, place)
        discarding -= keeping
    values *= _SCALE[:, None]
    best: Ints = _PREFERENCE[values[_PREFERENCE].argmax(axis=0)]
    return best


def _every_deal() -> Hands:
    parts = []
    for jokers in (0, 1, 2):
        ranks, suits, weights = distinct_hands(5 - jokers)
        more = ((0, jokers), (0, 0))
        ranks = np.pad(ranks, more, constant_values=JOKER)
        suits = np.pad(suits, more, constant_values=NO_SUIT)
        parts.append(Hands(ranks, suits, weights * comb(2, jokers)))
    return joined(parts)


@lru_cache(maxsize=32)
def _analyze(per_coin: tuple[Fraction, ...]) -> Analysis:
    unit = lcm(*(prize.denominator for prize in per_coin))
    containing = _hands_containing()
    prize_by_row = containing @ np.array([int(prize * unit) for prize in per_coin])
    ranks, suits, weights = _every_deal()

    # The result is a sum of rows of `containing`, so only each row's multiplier is kept.
    multipliers = np.zeros(len(containing), np.int64)
    for start in range(0, len(weights), 2048):  # small enough to stay in the processor's cache
        batch = slice(start, start + 2048)
        rows = _rows(ranks[:, batch], suits[:, batch])
        best = _best_holds(rows, prize_by_row)
        terms = _SIGNS[best].T * (weights[batch] * _SCALE[best])
        np.add.at(multipliers, rows.ravel(), terms.ravel())

    ways = (multipliers @ containing).tolist()
    endings = [
        Ending(made.value, made.label, count, prize - 1)
        for made, count, prize in zip(CATEGORIES, ways, per_coin, strict=True)
    ]
    return Analysis(endings, mean_stake=Fraction(1))


def _prizes(table: PayTable, coins: int) -> list[int]:
    if not 1 <= coins <= MAX_COINS:
        raise ValueError(f"A bet is 1 to {MAX_COINS} coins.")
    prizes = [table.prize(made, coins) for made in CATEGORIES]
    if max(prizes) >= _MAX_PRIZE:
        raise ValueError(f"A prize must be under {_MAX_PRIZE:,} coins.")
    return prizes


class DoubleJokerSolver(Solver[PayTable, Hold]):
    rules = DOUBLE_JOKER
    decisions = HOLDS
    cards_seen = 5
    columns = range(1, MAX_COINS + 1)
    common_ways = COMMON_DRAWS
    ev_label = "Expected prize per coin"

    def advise(self, cards: Cards, table: PayTable, coins: int = 5) -> Advice:
        self.check(cards)
        counts = _SIGNS @ _hands_containing()[_rows(*ranks_and_suits([cards]))[:, 0]]
        won = counts @ _prizes(table, coins)
        ranking = np.lexsort((-SIZES, -won * _SCALE)).tolist()
        rows, totals = counts.tolist(), won.tolist()
        choices = [
            Choice(
                HOLDS[subset],
                Fraction(totals[subset], DRAWS[subset] * coins),
                DRAWS[subset],
                {made: n for made, n in zip(CATEGORIES, rows[subset], strict=True) if n},
            )
            for subset in ranking
        ]
        return Advice(CATEGORIES[rows[-1].index(1)], choices)

    def analyze(self, table: PayTable, coins: int = 5) -> Analysis:
        return _analyze(tuple(net + 1 for net in self.nets(table, coins)))

    def nets(self, table: PayTable, coins: int) -> list[Fraction]:
        return [Fraction(prize, coins) - 1 for prize in _prizes(table, coins)]

    def ways(self, hands: Sequence[Cards], decisions: Sequence[Hold]) -> Ints:
        holds = np.array([_SUBSET_OF[hold.places] for hold in decisions])
        rows, containing = _rows(*ranks_and_suits(hands)), _hands_containing()
        ways = np.zeros((len(hands), len(CATEGORIES)), np.int64)
        for subset, signs in enumerate(_SIGNS[holds].T):
            ways += containing.take(rows[subset], axis=0) * signs[:, None]
        ways *= _SCALE[holds, None]
        return ways

    def best_decisions(self, hands: Sequence[Cards], table: PayTable, coins: int) -> list[Hold]:
        prize_by_row = _hands_containing() @ _prizes(table, coins)
        return [HOLDS[best] for best in _best_holds(_rows(*ranks_and_suits(hands)), prize_by_row)]

    def dealt(self, hands: Sequence[Cards]) -> Ints:
        made: Ints = _hands_containing()[_rows(*ranks_and_suits(hands))[-1]].argmax(axis=1)
        return made

    def ways_dealt(self) -> list[int]:
        no_cards_yet = 1
        return [int(ways) for ways in _hands_containing()[no_cards_yet]]

    def headline(self, net: Fraction) -> tuple[str, Fraction]:
        return "return", 1 + net

    def decision_as_json(self, decision: Hold) -> dict[str, Any]:
        return {"hold": sorted(decision.places)}

    def decision_in_words(self, decision: Hold, cards: Sequence[str]) -> str:
        kept = [cards[place] for place in sorted(decision.places)]
        return f"Hold {' '.join(kept) or 'nothing'}"
