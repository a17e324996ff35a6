"""Caribbean Stud, solved.

For one hand, the dealer's 163,185 holdings are counted by their 1,820 multisets of ranks. The
holdings that make a flush are then moved to the strength that they really have.
"""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache, lru_cache
from itertools import combinations_with_replacement
from math import comb
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.engine import Cards
from games.engine.caribbean_stud import (
    ANTES_AFTER_THE_BET,
    CARIBBEAN_STUD,
    Action,
    CaribbeanStud,
    Category,
    Outcome,
    PayTable,
)
from games.solver.distinct_hands import distinct_hands
from games.solver.rank_sets import Ints, rank_sets, ranks_and_suits
from games.solver.results import Advice, Analysis, Choice, Ending, Solver
from games.solver.stud_deals import Deals, deals_of, every_deal, holdings, strength_of
from games.solver.stud_strengths import strengths

HOLDINGS = comb(46, 4)
FOLD = Choice(Action.FOLD, Fraction(-1), 1, {Outcome.FOLDED: 1})
_OTHER_SHOWDOWNS = (Outcome.DEALER_DOES_NOT_QUALIFY, Outcome.PUSH, Outcome.DEALER_WINS)
# A win is named by the player's category.
_ENDINGS = (*Category, *_OTHER_SHOWDOWNS, Outcome.FOLDED)


class _Hidden(NamedTuple):
    """The multisets of ranks that the dealer's four hidden cards can have."""

    ranks: Ints  # [place, multiset]
    earlier: Ints  # [place, multiset]: the cards of that rank in the places before
    orders: Ints  # [multiset]: in how many orders its like cards can be picked
    strength: Ints  # [up rank, whether they follow the up card's suit, multiset]


@cache
def _hidden() -> _Hidden:
    ranks = np.array(list(combinations_with_replacement(range(13), 4))).T
    earlier = np.array([(ranks[:place] == ranks[place]).sum(axis=0) for place in range(4)])
    rank_set = np.arange(13)[:, None] + 1  # the sets of one rank come first, in order
    for place in range(4):
        rank_set = rank_sets().plus[rank_set, ranks[place]]
    strength = np.ascontiguousarray(strengths().number[rank_set].transpose(0, 2, 1))
    return _Hidden(ranks, earlier, (earlier + 1).prod(axis=0), strength)


def _showdowns(cards: Cards) -> tuple[Category, dict[Any, int]]:
    """Give the player's category, and how many of the dealer's holdings end a bet each way."""
    known, hidden, plus = strengths(), _hidden(), rank_sets().plus
    *own, up = cards
    rank_set = 0
    for card in own:
        rank_set = plus[rank_set, card.rank - 2]
    mine = int(known.number[rank_set, int(len({card.suit for card in own}) == 1)])

    left, left_in_suit = [4] * 13, [1] * 13
    for card in cards:
        left[card.rank - 2] -= 1
        left_in_suit[card.rank - 2] -= card.suit == up.suit

    def picks_from(available: list[int]) -> Ints:
        picks = np.array(available).take(hidden.ranks) - hidden.earlier
        ordered: Ints = picks[0] * picks[1] * picks[2] * picks[3]
        return ordered

    flushes = picks_from(left_in_suit)  # of four different ranks, so never picked in two orders
    ways = np.concatenate([picks_from(left) // hidden.orders - flushes, flushes])
    dealers = hidden.strength[up.rank - 2].ravel()
    limits = known.qualifying, max(known.qualifying, mine), max(known.qualifying, mine + 1)
    not_qualifying, weaker, up_to = (int(ways @ (dealers < limit)) for limit in limits)
    return known.categories[mine], {
        Outcome.PLAYER_WINS: weaker - not_qualifying,
        Outcome.DEALER_DOES_NOT_QUALIFY: not_qualifying,
        Outcome.PUSH: up_to - weaker,
        Outcome.DEALER_WINS: HOLDINGS - up_to,
    }


def _net(table: PayTable, outcome: Outcome, made: Category) -> int:
    return table.payout_in_antes(outcome, made) - ANTES_AFTER_THE_BET


def _ways_of_betting(deals: Deals) -> Ints:
    """Count the dealer's holdings that bring a bet to each ending, indexed [deal, ending]."""
    not_qualifying, weaker, up_to = holdings(deals)
    weaker, up_to = np.maximum(weaker, not_qualifying), np.maximum(up_to, not_qualifying)
    ways = np.zeros((len(weaker), len(_ENDINGS)), np.int64)
    ways[np.arange(len(ways)), _winning_endings()[deals.strength]] = weaker - not_qualifying
    ways[:, -4], ways[:, -3], ways[:, -2] = not_qualifying, up_to - weaker, HOLDINGS - up_to
    return ways


@cache
def _winning_endings() -> Ints:
    return np.array([_ENDINGS.index(made) for made in strengths().categories])


@cache
def _ways_dealt() -> list[int]:
    ranks, suits, sizes = distinct_hands(5)
    categories = _winning_endings()[strength_of(ranks, suits)]
    return [int(sizes[categories == place].sum()) for place in range(len(Category))]


def _is_worth_betting(ways: Ints, nets: Sequence[Fraction]) -> NDArray[np.bool_]:
    # One win of this many antes already outweighs every loss, so the cap changes no decision.
    gains: Ints = ways @ np.array([min(int(net), 4 * HOLDINGS) for net in nets], np.int64)
    return gains > -HOLDINGS


@lru_cache(maxsize=32)
def _analyze(nets: tuple[Fraction, ...]) -> Analysis:
    total = np.zeros(len(_ENDINGS), np.int64)
    for deals, weights in every_deal():
        ways = _ways_of_betting(deals)
        betting = weights * _is_worth_betting(ways, nets)
        total += np.einsum("d,de->e", betting, ways)
        total[-1] += HOLDINGS * (weights - betting).sum()
    endings = [
        Ending(end.value, CARIBBEAN_STUD.label_of_ending(end), count, net)
        for end, count, net in zip(_ENDINGS, total.tolist(), nets, strict=True)
    ]
    folding = Fraction(endings[-1].ways, int(total.sum()))
    return Analysis(endings, mean_stake=ANTES_AFTER_THE_BET - 2 * folding)


class CaribbeanStudSolver(Solver[PayTable, Action]):
    common_ways = HOLDINGS
    endings = [ending.value for ending in _ENDINGS]

    def __init__(self, rules: CaribbeanStud) -> None:
        self.rules = rules

    def advise(self, cards: Cards, table: PayTable, coins: int = 5) -> Advice:
        self.check(cards)
        made, counts = _showdowns(cards)
        gain = sum(ways * _net(table, outcome, made) for outcome, ways in counts.items())
        bet = Choice(Action.BET, Fraction(gain, HOLDINGS), HOLDINGS, counts)
        return Advice(made, [bet, FOLD] if gain > -HOLDINGS else [FOLD, bet])

    def analyze(self, table: PayTable, coins: int = 5) -> Analysis:
        return _analyze(tuple(self.nets(table, coins)))

    def nets(self, table: PayTable, coins: int) -> list[Fraction]:
        wins = [_net(table, Outcome.PLAYER_WINS, made) for made in Category]
        others = [_net(table, outcome, Category.HIGH_CARD) for outcome in _OTHER_SHOWDOWNS]
        return [*map(Fraction, wins + others), FOLD.ev]

    def ways(self, hands: Sequence[Cards], decisions: Sequence[Action]) -> Ints:
        ways = _ways_of_betting(deals_of(*ranks_and_suits(hands)))
        is_folded = [action is Action.FOLD for action in decisions]
        ways[is_folded] = [HOLDINGS * (ending is Outcome.FOLDED) for ending in _ENDINGS]
        return ways

    def best_decisions(self, hands: Sequence[Cards], table: PayTable, coins: int) -> list[Action]:
        ways = _ways_of_betting(deals_of(*ranks_and_suits(hands)))
        bets = _is_worth_betting(ways, self.nets(table, coins))
        return [Action.BET if is_worth_it else Action.FOLD for is_worth_it in bets.tolist()]

    def gains_of_betting(self, table: PayTable) -> tuple[Ints, int]:
        """Give the antes that betting gains over folding, and the number of ways to deal a hand.

        The gains are summed over all those ways, and indexed [strength, the up card's rank].
        """
        over_folding = np.array([int(net) + 1 for net in self.nets(table, 1)], np.int64)
        gains, all_ways = np.zeros((len(strengths().ranks), 13), np.int64), 0
        for deals, weights in every_deal():
            gains[deals.strength, deals.up_rank] += _ways_of_betting(deals) @ over_folding * weights
            all_ways += HOLDINGS * int(weights.sum())
        return gains, all_ways

    def dealt(self, hands: Sequence[Cards]) -> Ints:
        return _winning_endings()[deals_of(*ranks_and_suits(hands)).strength]

    def ways_dealt(self) -> list[int]:
        return list(_ways_dealt())

    def quoted_figure(self, net: Fraction) -> tuple[str, Fraction]:
        return "house_edge", -net

    def decision_as_json(self, decision: Action) -> dict[str, Any]:
        return {"action": decision.value}
