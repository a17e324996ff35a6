"""What five cards must be to make a row of a machine's pay table.

A wild card stands for any card, even one that is already in the hand. A hand can fit several
patterns, and it is paid by the highest row whose pattern it fits.
"""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Protocol

from games.engine.cards import ACE, TEN, best_straight

ANY_RANK = range(2, ACE + 1)


class Shape:
    """All that a pattern needs to know of a hand. `ranks` and `is_suited` ignore wild cards."""

    def __init__(self, ranks: tuple[int, ...], is_suited: bool) -> None:
        self.ranks, self.is_suited, self.wild_cards = ranks, is_suited, 5 - len(ranks)
        # How many cards there are of each rank present, the most first.
        self.group_sizes = sorted(map(ranks.count, set(ranks)), reverse=True) or [0]
        self.is_straight = best_straight(ranks) is not None


class Pattern(Protocol):
    def fits(self, hand: Shape) -> bool: ...


@dataclass(frozen=True)
class RoyalFlush:
    """Ten to ace in one suit. A natural royal may use no wild card."""

    is_natural: bool = True

    def fits(self, hand: Shape) -> bool:
        is_royal = hand.is_suited and all(rank >= TEN for rank in hand.ranks)
        return is_royal and not (self.is_natural and hand.wild_cards)


@dataclass(frozen=True)
class WildCards:
    """At least `count` wild cards. With `kickers`, another card must have one of those ranks."""

    count: int
    kickers: Collection[int] = ()

    def fits(self, hand: Shape) -> bool:
        has_a_kicker = not self.kickers or any(rank in self.kickers for rank in hand.ranks)
        return hand.wild_cards >= self.count and has_a_kicker


@dataclass(frozen=True)
class OfAKind:
    """`count` cards of one of `ranks`. With `kickers`, another card must have one of those."""

    count: int
    ranks: Collection[int] = ANY_RANK
    kickers: Collection[int] = ()

    def fits(self, hand: Shape) -> bool:
        if hand.group_sizes[0] + hand.wild_cards < self.count:
            return False
        if self.ranks == ANY_RANK and not self.kickers:
            return True
        return any(self._fits_with(rank, hand) for rank in self.ranks)

    def _fits_with(self, rank: int, hand: Shape) -> bool:
        to_spare = hand.ranks.count(rank) + hand.wild_cards - self.count
        if to_spare < 0 or not self.kickers:
            return to_spare >= 0
        has_a_kicker = any(other != rank and other in self.kickers for other in hand.ranks)
        return has_a_kicker or (to_spare > 0 and hand.wild_cards > 0)


@dataclass(frozen=True)
class StraightFlush:
    def fits(self, hand: Shape) -> bool:
        return hand.is_suited and hand.is_straight


@dataclass(frozen=True)
class FullHouse:
    def fits(self, hand: Shape) -> bool:
        return len(hand.group_sizes) <= 2 and hand.group_sizes[0] <= 3


@dataclass(frozen=True)
class Flush:
    def fits(self, hand: Shape) -> bool:
        return hand.is_suited


@dataclass(frozen=True)
class Straight:
    def fits(self, hand: Shape) -> bool:
        return hand.is_straight


@dataclass(frozen=True)
class TwoPairs:
    def fits(self, hand: Shape) -> bool:
        first, second, *_ = *hand.group_sizes, 0
        return min(first, 2) + min(second, 2) + hand.wild_cards >= 4
