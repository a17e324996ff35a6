"""Places, and the prizes that go with them."""

from collections.abc import Sequence
from itertools import groupby


def places(ranked_scores: Sequence[int]) -> list[int]:
    """Give each of some scores, the best first, its place. Equal scores share one: 1, 2, 2, 4."""
    first: dict[int, int] = {}
    return [first.setdefault(score, place) for place, score in enumerate(ranked_scores, start=1)]


def share_out(prizes_cents: Sequence[int], ranked_scores: Sequence[int]) -> list[int]:
    """Give each score its prize. Those who tie split their places' prizes, any odd cent first."""
    shares: list[int] = []
    for _, tied in groupby(ranked_scores):
        count, taken = len([*tied]), len(shares)
        each, odd = divmod(sum(prizes_cents[taken : taken + count]), count)
        shares += [each + (turn < odd) for turn in range(count)]
    return shares
