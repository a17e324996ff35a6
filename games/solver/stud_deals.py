"""How the dealer's holdings end, for every hand and up card of Caribbean Stud at once.

Walk up through the strengths, keeping count of the weaker hands that contain any given cards.
Those that contain the up card and none of the player's follow by inclusion-exclusion over the
player's cards. Hands are counted as if none were a flush, with a correction beside that count.
The correction applies to just the player's cards in the up card's suit.
"""

from bisect import bisect_left
from collections.abc import Iterator
from functools import cache
from math import comb
from typing import NamedTuple

import numpy as np

from games.engine.caribbean_stud import ACE_KING, Category, strength_of_ranks
from games.solver.distinct_hands import distinct_hands
from games.solver.rank_sets import SIZES, WILD, Ints, halves, of_all, of_subsets, rank_sets, tally

_BITS = 1 << np.arange(5)
_SIGNS = (-1) ** SIZES
_SUITINGS = np.array([comb(4, count) for count in range(6)])


class Strengths(NamedTuple):
    """The 7,462 strengths that a hand can have, numbered from the weakest."""

    ranks: Ints  # [strength, place], ascending
    is_flush: list[bool]
    categories: list[Category]
    number: Ints  # [rank set, whether it is suited]
    qualifying: int  # the weakest that the dealer plays


@cache
def strengths() -> Strengths:
    members = rank_sets().members
    found = sorted(
        (strength_of_ranks(tuple([rank + 2 for rank in ranks]), suited), index, suited)
        for index, ranks in enumerate(members)
        if len(ranks) == 5 and WILD not in ranks
        for suited in ((False, True) if len(set(ranks)) == 5 else (False,))
    )
    ordered, sets, is_flush = map(list, zip(*found, strict=True))
    number = np.zeros((len(members) + 1, 2), np.int64)
    number[sets, np.array(is_flush, np.int64)] = np.arange(len(found))
    return Strengths(
        ranks=np.array([members[index] for index in sets]),
        is_flush=is_flush,
        categories=[strength.category for strength in ordered],
        number=number,
        qualifying=bisect_left(ordered, ACE_KING),
    )


class Deals(NamedTuple):
    """Kinds of deal, as indexes into the counts of `holdings`."""

    in_suit: Ints  # the subset of the player's cards, by ascending rank, in the up card's suit
    strength: Ints
    up_rank: Ints


def deals_of(ranks: Ints, suits: Ints) -> Deals:
    """Give each hand's kind of deal. The arrays are [place, hand], with the up card sixth."""
    own_suits = np.take_along_axis(suits[:5], ranks[:5].argsort(axis=0), axis=0)
    return Deals(_BITS @ (own_suits == suits[5]), strength_of(ranks[:5], own_suits), ranks[5])


def strength_of(ranks: Ints, suits: Ints) -> Ints:
    suited = (suits == suits[0]).all(axis=0).astype(np.int64)
    strength: Ints = strengths().number[of_all(ranks), suited]
    return strength


def every_deal() -> Iterator[tuple[Deals, Ints]]:
    """Give every kind of deal in batches, with how many hands and up cards each stands for."""
    ranks, suits, sizes = distinct_hands(5)
    strength, known = strength_of(ranks, suits), strengths()
    weights = np.zeros((32, len(known.ranks)), np.int64)
    for suit in range(4):
        np.add.at(weights, (_BITS @ (suits == suit), strength), sizes)

    for subset, weight in enumerate(weights):
        # The up card cannot be one that the player holds.
        is_free = tally(known.ranks[:, subset & _BITS > 0])[:, :WILD] == 0
        strength, up_rank = np.nonzero(is_free & (weight > 0)[:, None])
        yield Deals(np.full_like(strength, subset), strength, up_rank), weight[strength]


def holdings(deals: Deals) -> Ints:
    """Count the dealer's holdings for each deal, as three rows with a column for each deal.

    The rows count those that do not qualify, those weaker than the player's hand, and those weaker
    or equal.
    """
    plain, corrections = _counts()
    subset, strength, up_rank = deals
    counts: Ints = plain[:, strength, up_rank] + corrections[subset, :, strength, up_rank].T
    return counts


@cache
def _counts() -> tuple[Ints, Ints]:
    ranks, is_flush, _, _, qualifying = strengths()
    members, plus = rank_sets()
    subsets = of_subsets(ranks.T).T  # [strength, subset]
    suitings = _SUITINGS[tally(ranks)].prod(axis=1).tolist()
    padded = np.array([(*each, -1, -1, -1, -1, -1)[:5] for each in [*members, ()]])
    card_sets = _SUITINGS[tally(padded)].prod(axis=1)  # that have the ranks of each rank set

    # For one set of cards with each rank set, how many of the hands passed so far contain it.
    containing = np.zeros(len(plus), np.int64)
    pairs = np.zeros(len(plus), np.int64)  # the same, summed over all the sets with those ranks
    correction = np.zeros(len(plus), np.int64)  # for cards that share a suit
    plain = np.zeros((3, len(ranks), WILD), np.int64)
    corrections: Ints = np.zeros((32, *plain.shape), np.int16)  # a suit has only 495 such flushes
    plus_an_up_card = plus[:, :WILD].copy()

    for strength, own in enumerate(subsets):
        if strength == qualifying:
            for subset, its_sets in enumerate(subsets.T):
                plain[0] += _SIGNS[subset] * containing.take(plus_an_up_card[its_sets])
                corrections[subset, 0] = correction.take(plus_an_up_card[its_sets])
        with_up_card = plus_an_up_card.take(own, axis=0)  # [subset, up rank]
        plain[1, strength] = _SIGNS.dot(containing.take(with_up_card))
        corrections[:, 1, strength] = correction.take(with_up_card)
        if is_flush[strength]:
            correction[own] += 1
        else:
            np.add.at(pairs, own, suitings[strength])
            containing[own] = pairs[own] // card_sets[own]
            if suitings[strength] == 4**5:  # five ranks, so one suiting is a flush
                correction[own] -= 1
        plain[2, strength] = _SIGNS.dot(containing.take(with_up_card))
        corrections[:, 2, strength] = correction.take(with_up_card)

    # Turn the term for each subset into a sum over the subsets of the cards in the up card's suit.
    corrections[_SIGNS < 0] *= -1
    for place in range(5):
        without, including = halves(corrections, place)
        including += without
    return plain, corrections
