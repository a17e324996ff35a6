"""What a player can tell of some held cards at a glance."""

from collections.abc import Iterator
from enum import StrEnum
from itertools import combinations_with_replacement
from typing import NamedTuple, Self

from games.engine import Cards
from games.engine.cards import ACE, TEN, best_straight, ranks_and_suitedness
from games.engine.draw_poker import Hold, Machine
from games.engine.hand_patterns import ANY_RANK

LOW_ACE = 1


class WildCard(StrEnum):
    JOKER = "joker"
    DEUCE = "deuce"
    OTHER = "wild-card"


class Held(NamedTuple):
    """Held cards: the ranks of those that are not wild, ascending, and how many are wild."""

    ranks: tuple[int, ...]
    is_suited: bool
    wild: int

    @classmethod
    def of(cls, machine: Machine, cards: Cards, hold: Hold) -> Self:
        kept = [cards[place] for place in hold.places]
        ranks, is_suited = ranks_and_suitedness(kept, leaving_out=machine.wild_cards)
        return cls(ranks, is_suited, len(kept) - len(ranks))

    @property
    def size(self) -> int:
        return len(self.ranks) + self.wild

    @property
    def group_sizes(self) -> list[int]:
        return sorted(map(self.ranks.count, set(self.ranks)), reverse=True)

    @property
    def fits_a_straight(self) -> bool:
        return best_straight(self.ranks) is not None

    @property
    def fits_a_royal(self) -> bool:
        return self.is_suited and self.ranks[0] >= TEN

    @property
    def ends(self) -> tuple[int, int]:
        """The lowest and the highest rank. In a draw to the lowest straight, the ace is low."""
        if self.ranks[-1] == ACE and self.ranks[0] <= 5 and self.fits_a_straight:
            return LOW_ACE, self.ranks[-2]
        return self.ranks[0], self.ranks[-1]

    @property
    def gaps(self) -> int:
        lowest, highest = self.ends
        return highest - lowest + 1 - len(self.ranks)

    @property
    def straights(self) -> int:
        """How many of the ten straights have room for a draw to a straight."""
        lowest, highest = self.ends
        return min(lowest, TEN) - max(highest - 4, LOW_ACE) + 1


def natural_ranks(machine: Machine) -> list[int]:
    return [rank for rank in ANY_RANK if rank != machine.wild_rank]


def wild_counts(machine: Machine) -> range:
    return range(min(5, len(machine.wild_cards)) + 1)


def every_hold(machine: Machine, wild: int) -> Iterator[Held]:
    """Give every hold with this many wild cards, as far as `Held` tells holds apart."""
    for count in range(6 - wild):
        for ranks in combinations_with_replacement(natural_ranks(machine), count):
            different = len(set(ranks))
            if different == count:
                yield Held(ranks, True, wild)
            if count > 1 and (count, different) != (5, 1):
                yield Held(ranks, False, wild)


def wild_card_of(machine: Machine) -> WildCard:
    if machine.wild_rank is None:
        return WildCard.JOKER
    return WildCard.DEUCE if machine.wild_rank == 2 and not machine.jokers else WildCard.OTHER
