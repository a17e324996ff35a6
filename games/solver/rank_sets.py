"""Numbers for the multisets of up to five ranks.

How many hands of a kind contain some cards depends only on the cards' ranks, and on whether they
share a suit. So the solvers count by these few thousand sets, and not by millions of hands.
"""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.engine.cards import RANKS, SUITS

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]

WILD = 13  # a wild card's rank; the ranks from two to ace are 0 to 12
MOST_IN_A_HAND = [4] * 13 + [5]
SUBSETS = range(32)  # of five places: bit i stands for place i
SIZES = np.array([subset.bit_count() for subset in SUBSETS])

NO_SUIT = 4

_RANK_OF_BYTE, _SUIT_OF_BYTE = np.full(128, WILD), np.full(128, NO_SUIT)
_RANK_OF_BYTE[list(RANKS.encode())] = range(len(RANKS))
_SUIT_OF_BYTE[list(SUITS.encode())] = range(len(SUITS))


def ranks_and_suits(hands: Sequence[Sequence[str]]) -> tuple[Ints, Ints]:
    """Turn hands into an array of ranks and an array of suits, each indexed [place, hand]."""
    letters = np.frombuffer("".join(map("".join, hands)).encode(), np.uint8)
    ranks, suits = letters.reshape(len(hands), -1, 2).T
    return _RANK_OF_BYTE[ranks], _SUIT_OF_BYTE[suits]


class RankSets(NamedTuple):
    """The numbered multisets of ranks, with a table for adding a card to one.

    `members` runs from the empty set, number 0, to the sets of five. `plus[n, rank]` is the number
    of set n with one more card. One past the last member stands for anything that no hand holds,
    such as six cards or a fifth ace.
    """

    members: list[tuple[int, ...]]
    plus: Ints


@cache
def rank_sets() -> RankSets:
    members: list[tuple[int, ...]] = [()]
    for ranks in members:  # grows as it is read
        if len(ranks) < 5:
            higher = range(ranks[-1] if ranks else 0, WILD + 1)
            members += [
                (*ranks, rank) for rank in higher if ranks.count(rank) < MOST_IN_A_HAND[rank]
            ]

    # A set's key has its count of each rank as a digit in base six, so adding a card is a sum.
    digits = 6 ** np.arange(WILD + 1)
    keys = np.array([sum(6**rank for rank in ranks) for ranks in members])
    order = np.argsort(keys)
    wanted = keys[:, None] + digits
    found = order[np.searchsorted(keys, wanted, sorter=order).clip(max=len(keys) - 1)]
    impossible = len(members)
    plus = np.where(keys[found] == wanted, found, impossible)
    return RankSets(members, np.vstack([plus, np.full(WILD + 1, impossible)]))


def of_all(ranks: Ints) -> Ints:
    """Give the number of each hand's whole rank set, from ranks[place, hand]."""
    numbers = np.zeros(ranks.shape[1], np.int64)
    for rank in ranks:
        numbers = rank_sets().plus[numbers, rank]
    return numbers


def of_subsets(ranks: Ints) -> Ints:
    """Give the rank set number of each [subset, hand], from ranks[place, hand]."""
    plus = rank_sets().plus
    numbers = np.zeros((32, ranks.shape[1]), np.int64)
    for place in range(5):
        half = 1 << place
        numbers[half : 2 * half] = plus.take(numbers[:half] * plus.shape[1] + ranks[place])
    return numbers


def halves(by_subset: Ints, place: int) -> tuple[Ints, Ints]:
    """Give views of the subsets without `place`, and of the same subsets with it."""
    split = by_subset.reshape(16 >> place, 2, 1 << place, *by_subset.shape[1:])
    return split[:, 0], split[:, 1]


def tally(ranks: Ints) -> Ints:
    """Count the cards of each [set, rank], from ranks[set, place]."""
    counts: Ints = (ranks[:, :, None] == np.arange(WILD + 1)).sum(axis=1)
    return counts
