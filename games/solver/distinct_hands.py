"""One hand from each family that differs only by a renaming of suits, with the family's size."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations, product
from typing import NamedTuple

import numpy as np

from games.solver.rank_sets import Ints


class Hands(NamedTuple):
    """Hands as arrays, each weighted by the size of its family.

    Ranks ascend along the places. `ranks` and `suits` are indexed [place, hand].
    """

    ranks: Ints
    suits: Ints
    weights: Ints

    def some(self, which: slice | np.ndarray) -> "Hands":
        return Hands(*(array[..., which] for array in self))


def distinct_hands(size: int) -> Hands:
    """Give the families of `size` cards from the usual 52. Five cards make 134,459 families."""
    if size == 0:
        return Hands(np.zeros((0, 1), np.int64), np.zeros((0, 1), np.int64), np.ones(1, np.int64))
    parts = []
    for shape in _shapes(size):
        ranks = np.repeat(np.array(list(combinations(range(13), len(shape)))).T, shape, axis=0)
        suitings = _suitings(shape)
        suits, weights = np.array(list(suitings)).T, np.array(list(suitings.values()))
        count = ranks.shape[1]
        parts.append(
            Hands(
                ranks.repeat(len(weights), axis=1), np.tile(suits, count), np.tile(weights, count)
            )
        )
    return joined(parts)


def joined(parts: list[Hands]) -> Hands:
    return Hands(*(np.concatenate(arrays, axis=-1) for arrays in zip(*parts, strict=True)))


def _shapes(size: int) -> Iterator[tuple[int, ...]]:
    """Give each way to share `size` cards among ranks, from the lowest: (2, 1, 2) is two pairs."""
    if size == 0:
        yield ()
    for first in range(1, min(size, 4) + 1):
        yield from ((first, *rest) for rest in _shapes(size - first))


def _suitings(shape: tuple[int, ...]) -> Counter[tuple[int, ...]]:
    first_of_family: dict[tuple[int, ...], tuple[int, ...]] = {}
    sizes: Counter[tuple[int, ...]] = Counter()
    for suits_by_rank in product(*(combinations(range(4), count) for count in shape)):
        ranks_by_suit = [0] * 4
        for rank, suits in enumerate(suits_by_rank):
            for suit in suits:
                ranks_by_suit[suit] |= 1 << rank
        family = tuple(sorted(ranks_by_suit))
        sizes[first_of_family.setdefault(family, sum(suits_by_rank, ()))] += 1
    return sizes
