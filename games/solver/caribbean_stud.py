"""Caribbean Stud, solved. `stud_deals` counts the dealer's holdings, and this prices them."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cache, lru_cache
from math import comb
from typing import Any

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
from games.solver.rank_sets import Floats, Ints, ranks_and_suits
from games.solver.results import Advice, Analysis, Choice, Ending, Solver
from games.solver.stud_deals import Deals, deals_of, every_deal, holdings, strength_of, strengths
from games.solver.stud_table import holdings_at_tables

HOLDINGS = comb(46, 4)
FOLD = Choice(Action.FOLD, Fraction(-1), 1, {Outcome.FOLDED: 1})
_OTHER_SHOWDOWNS = (Outcome.DEALER_DOES_NOT_QUALIFY, Outcome.PUSH, Outcome.DEALER_WINS)
# A win is named by the player's category.
_ENDINGS = (*Category, *_OTHER_SHOWDOWNS, Outcome.FOLDED)


def _net(table: PayTable, outcome: Outcome, made: Category) -> int:
    return table.payout_in_antes(outcome, made) - ANTES_AFTER_THE_BET


def _ways_of_betting(deals: Deals) -> Ints:
    """Count the dealer's holdings that bring a bet to each ending, indexed [deal, ending]."""
    return _ways_by_ending(deals, holdings(deals), HOLDINGS)


def _ways_by_ending(deals: Deals, counts: Ints, in_all: Ints | int) -> Ints:
    not_qualifying, weaker, up_to = counts
    weaker, up_to = np.maximum(weaker, not_qualifying), np.maximum(up_to, not_qualifying)
    ways = np.zeros((len(weaker), len(_ENDINGS)), np.int64)
    ways[np.arange(len(ways)), _winning_endings()[deals.strength]] = weaker - not_qualifying
    ways[:, -4], ways[:, -3], ways[:, -2] = not_qualifying, up_to - weaker, in_all - up_to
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


def chances_at_tables(
    hands: Sequence[Cards], tables: Sequence[tuple[Cards, ...]]
) -> dict[Action, Floats]:
    """Give each action's chances, indexed [hand, ending], once every seat's cards are known."""
    deals = deals_of(*ranks_and_suits(hands))
    counts = holdings_at_tables(hands, tables)
    betting = _ways_by_ending(deals, counts[:3], counts[3])
    folding = np.tile([float(ending is Outcome.FOLDED) for ending in _ENDINGS], (len(hands), 1))
    return {Action.BET: betting / betting.sum(axis=1, keepdims=True), Action.FOLD: folding}


class CaribbeanStudSolver(Solver[PayTable, Action]):
    common_ways = HOLDINGS
    endings = [ending.value for ending in _ENDINGS]

    def __init__(self, rules: CaribbeanStud) -> None:
        self.rules = rules

    def advise(self, cards: Cards, table: PayTable, coins: int = 5) -> Advice:
        self.check(cards)
        deal = deals_of(*ranks_and_suits([cards]))
        made = strengths().categories[deal.strength[0]]
        ways_to = dict(zip(_ENDINGS, _ways_of_betting(deal)[0].tolist(), strict=True))
        counts: dict[Any, int] = {Outcome.PLAYER_WINS: ways_to[made]}
        counts |= {outcome: ways_to[outcome] for outcome in _OTHER_SHOWDOWNS}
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
        gains, all_ways = np.zeros((len(strengths().ranks), 13), np.int64), 0
        for deals, weights, its_gains in self.gains_by_deal(table):
            gains[deals.strength, deals.up_rank] += its_gains * weights
            all_ways += HOLDINGS * int(weights.sum())
        return gains, all_ways

    def gains_by_deal(self, table: PayTable) -> Iterator[tuple[Deals, Ints, Ints]]:
        """Give `every_deal`, with the antes that betting gains over all the dealer's holdings."""
        over_folding = np.array([int(net) + 1 for net in self.nets(table, 1)], np.int64)
        for deals, weights in every_deal():
            yield deals, weights, _ways_of_betting(deals) @ over_folding

    def dealt(self, hands: Sequence[Cards]) -> Ints:
        return _winning_endings()[deals_of(*ranks_and_suits(hands)).strength]

    def ways_dealt(self) -> list[int]:
        return list(_ways_dealt())

    def quoted_figure(self, net: Fraction) -> tuple[str, Fraction]:
        return "house_edge", -net

    def decision_as_json(self, decision: Action) -> dict[str, Any]:
        return {"action": decision.value}
