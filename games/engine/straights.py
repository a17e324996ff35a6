"""Which ranks make a straight."""

from collections.abc import Collection

from games.engine.cards import ACE

# Each straight by its top card. In the lowest, 5-4-3-2-A, the ace counts as one.
_STRAIGHTS = {top: frozenset(range(top - 4, top + 1)) for top in range(ACE, 5, -1)}
_STRAIGHTS[5] = frozenset({5, 4, 3, 2, ACE})


def best_straight(ranks: Collection[int]) -> int | None:
    """Give the top card of the highest straight that has room for all these ranks, if any has."""
    distinct = set(ranks)
    if len(distinct) < len(ranks):
        return None
    return next((top for top, straight in _STRAIGHTS.items() if distinct <= straight), None)
