"""For one machine, how many final hands of each category contain any given cards.

To the solver all wild cards are alike: each has the rank `WILD`, and no suit.
"""

from collections.abc import Sequence
from functools import cache
from math import comb

import numpy as np

from games.engine import Card, Cards
from games.engine.cards import RANKS
from games.engine.draw_poker import PLACES, Machine
from games.solver.distinct_hands import Hands, distinct_hands, joined
from games.solver.rank_sets import (
    NO_SUIT,
    WILD,
    Ints,
    of_subsets,
    rank_sets,
    ranks_and_suits,
    tally,
)

_SUIT_BIT = np.array([1, 2, 4, 8, 0], np.uint8)


def count_hands_containing(machine: Machine) -> Ints:
    """Count the final hands of each category that contain each set of cards.

    The counts are indexed [2 × rank set + whether its cards share a suit, category].
    """
    (members, plus), in_the_deck = rank_sets(), _cards_of_each_rank(machine)
    column = {made: index for index, made in enumerate(machine.categories)}
    counts = np.zeros((len(members) + 1, 2, len(column)), np.int64)
    sizes = np.array([len(ranks) for ranks in members])
    numbers, is_suited, shapes = _final_hands()
    made = [column[machine.category_of_ranks(*shape)] for shape in shapes]
    counts[numbers, is_suited, made] = 1

    # Summing over every card that could come next counts each hand once for each card it adds.
    for size in (4, 3, 2, 1, 0):
        numbers = np.flatnonzero(sizes == size)
        held = tally(np.array([members[number] for number in numbers], np.int64))
        left = in_the_deck - held
        has_no_suit_yet = held[:, WILD, None] == size
        following_suit = np.where(
            has_no_suit_yet | (np.arange(WILD + 1) == WILD), left, (held == 0) & (left > 0)
        )
        mixed, suited = counts[plus[numbers], 0], counts[plus[numbers], 1]
        counts[numbers, 0] = np.einsum("nr,nrc->nc", left, mixed)
        counts[numbers, 1] = counts[numbers, 0] + np.einsum(
            "nr,nrc->nc", following_suit, suited - mixed
        )
        counts[numbers] //= 5 - size
    return counts.reshape(-1, len(column))


@cache
def _final_hands() -> tuple[Ints, Ints, list[tuple[tuple[int, ...], bool]]]:
    """Give each kind of final hand: its rank set, whether it is suited, and its shape to rank."""
    numbers, shapes = [], []
    for number, ranks in enumerate(rank_sets().members):
        if len(ranks) == 5:
            naturals = tuple([rank + 2 for rank in ranks if rank != WILD])
            for is_suited in (False, True) if len(set(naturals)) == len(naturals) else (False,):
                numbers.append(number)
                shapes.append((naturals, is_suited))
    return np.array(numbers), np.array([int(is_suited) for _, is_suited in shapes]), shapes


def subset_rows(ranks: Ints, suits: Ints) -> Ints:
    """Give the row of `count_hands_containing` for each [subset, hand]."""
    suit_bits = np.zeros((32, suits.shape[1]), np.uint8)
    for place in PLACES:
        suit_bits[1 << place : 2 << place] = suit_bits[: 1 << place] | _SUIT_BIT[suits[place]]
    rows: Ints = 2 * of_subsets(ranks) + (suit_bits & (suit_bits - 1) == 0)
    return rows


def rows_of_hands(machine: Machine, hands: Sequence[Cards]) -> Ints:
    """Give `subset_rows` for hands as they are dealt."""
    ranks, suits = ranks_and_suits(hands)
    if machine.wild_rank:
        is_wild = ranks == machine.wild_rank - 2
        ranks[is_wild], suits[is_wild] = WILD, NO_SUIT
    return subset_rows(ranks, suits)


def every_deal(machine: Machine) -> Hands:
    """Give one deal from each family that differs only by its suits and its wild cards."""
    in_the_deck, parts = _cards_of_each_rank(machine), []
    for wild in range(min(5, in_the_deck[WILD]) + 1):
        ranks, suits, weights = distinct_hands(5 - wild)
        is_natural = in_the_deck[ranks].all(axis=0)
        more = ((0, wild), (0, 0))
        ranks = np.pad(ranks[:, is_natural], more, constant_values=WILD)
        suits = np.pad(suits[:, is_natural], more, constant_values=NO_SUIT)
        parts.append(Hands(ranks, suits, weights[is_natural] * comb(in_the_deck[WILD], wild)))
    return joined(parts)


def cards_of_a_deal(machine: Machine, deals: Hands, number: int) -> Cards:
    """Spell one of `every_deal`, whose wild cards have the last places."""
    places = zip(deals.ranks[:, number].tolist(), deals.suits[:, number].tolist(), strict=True)
    naturals = [Card(RANKS[rank] + "shcd"[suit]) for rank, suit in places if rank != WILD]
    return (*naturals, *machine.wild_cards[: 5 - len(naturals)])


def _cards_of_each_rank(machine: Machine) -> Ints:
    naturals = [0 if rank + 2 == machine.wild_rank else 4 for rank in range(WILD)]
    return np.array([*naturals, len(machine.wild_cards)])
