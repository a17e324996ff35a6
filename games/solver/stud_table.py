"""Caribbean Stud's odds for someone who has seen every player's cards at a shared table.

The dealer's four hidden cards are counted by their ranks, with the flushes among them apart.
"""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from games.engine import Card, Cards
from games.solver.rank_sets import WILD, Ints, rank_sets, ranks_and_suits
from games.solver.stud_deals import strength_of, strengths


class _Fours(NamedTuple):
    """Every multiset of four ranks."""

    numbers: Ints  # as rank sets
    ranks: Ints  # [set, place], ascending
    earlier: Ints  # [set, place]: how many places before it have the same rank


@cache
def _fours() -> _Fours:
    members = rank_sets().members
    fours = {n: each for n, each in enumerate(members) if len(each) == 4 and WILD not in each}
    earlier = [[each[:at].count(each[at]) for at in range(4)] for each in fours.values()]
    return _Fours(np.array([*fours]), np.array([*fours.values()]), np.array(earlier))


@lru_cache(maxsize=8)
def _holdings_below(up_card: Card, hands: tuple[Cards, ...]) -> Ints:
    """Count the dealer's holdings that are weaker than each strength. The last counts them all."""
    (numbers, ranks, earlier), known = _fours(), strengths()
    gone_ranks, gone_suits = ranks_and_suits(
        [[up_card, *(card for each in hands for card in each)]]
    )
    is_left = np.ones((WILD, 4), np.int64)
    is_left[gone_ranks, gone_suits] = 0
    up_rank, up_suit = gone_ranks[0, 0], gone_suits[0, 0]

    in_order = (is_left.sum(axis=1)[ranks] - earlier).clip(0).prod(axis=1)
    ways = in_order // (earlier + 1).prod(axis=1)
    flushes = (is_left[ranks, up_suit] * (earlier == 0)).prod(axis=1)
    plain, suited = known.number[rank_sets().plus[numbers, up_rank]].T
    counts = np.zeros(len(known.ranks) + 1, np.int64)
    np.add.at(counts, plain + 1, ways - flushes)
    np.add.at(counts, suited + 1, flushes)
    return counts.cumsum()


def holdings_at_tables(seen: Sequence[Cards], tables: Sequence[tuple[Cards, ...]]) -> Ints:
    """Count as `stud_deals.holdings` does, with a fourth row for all the holdings.

    Each of `seen` is a hand and the up card. Its table is every hand of its round.
    """
    ranks, suits = ranks_and_suits(seen)
    own, qualifying = strength_of(ranks[:5], suits[:5]).tolist(), strengths().qualifying
    counts = [
        _holdings_below(cards[5], hands)[[qualifying, strength, strength + 1, -1]]
        for cards, hands, strength in zip(seen, tables, own, strict=True)
    ]
    return np.array(counts).T
