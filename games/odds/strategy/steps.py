"""A step of a machine's strategy card: which holds fit it, and which of several it takes."""

from enum import StrEnum
from typing import Any, NamedTuple, Self

from games.engine.cards import ACE, TEN
from games.engine.draw_poker import Machine
from games.odds.strategy.held_cards import LOW_ACE, Held
from games.odds.strategy.plays import category_of

ANY_GAPS = 4


class Draw(StrEnum):
    """What a step's cards are, or are on the way to."""

    PAT = "pat"
    OF_A_KIND = "of_a_kind"
    TWO_PAIRS = "two_pairs"
    ROYAL_FLUSH = "royal_flush"
    STRAIGHT_FLUSH = "straight_flush"
    FLUSH = "flush"
    STRAIGHT = "straight"
    TEN_TO_ACE = "ten_to_ace"
    NOTHING = "nothing"


class Step(NamedTuple):
    """A step for hands with `wild` wild cards. It holds them all, and `count` other cards.

    The fields after `count` narrow it down, and speak only of those other cards.
    """

    draw: Draw
    wild: int
    count: int  # type: ignore[assignment]  # it hides the tuple's method, which nothing uses
    rows: tuple[str, ...] = ()
    rank_sets: tuple[tuple[int, ...], ...] = ()
    lowest: int = LOW_ACE
    highest: int = ACE
    most_gaps: int = ANY_GAPS
    least_high_cards: int = 0
    takes_the_lower: bool = False

    @property
    def is_wild_cards_and_one(self) -> bool:
        return self.wild > 0 and self.count == 1 and self.draw is Draw.OF_A_KIND

    def stored(self) -> dict[str, Any]:
        usual = self._field_defaults
        return {name: value for name, value in self._asdict().items() if value != usual.get(name)}

    @classmethod
    def read(cls, stored: dict[str, Any]) -> Self:
        step = cls(**stored)
        rank_sets = tuple(map(tuple, step.rank_sets))
        return step._replace(draw=Draw(step.draw), rows=tuple(step.rows), rank_sets=rank_sets)

    def fits(self, machine: Machine, held: Held) -> bool:
        is_alike = (held.wild, len(held.ranks)) == (self.wild, self.count)
        return is_alike and is_draw(self.draw, held) and self.narrows_to(machine, held)

    def narrows_to(self, machine: Machine, held: Held) -> bool:
        """Say whether a hold of this step's `draw` and size meets the rest of the step."""
        if self.rows:
            return category_of(machine, held) in self.rows
        if self.rank_sets:
            return held.ranks in self.rank_sets
        if not held.ranks:
            return True
        lowest, highest = held.ends
        return (
            self.lowest <= lowest <= highest <= self.highest
            and (self.most_gaps == ANY_GAPS or held.gaps <= self.most_gaps)
            and sum(rank in machine.high_ranks for rank in held.ranks) >= self.least_high_cards
        )

    def preference(self, held: Held) -> int:
        """Order the holds that fit this step, the lowest number first: by rank, then one suit."""
        height = sum(rank * 16**place for place, rank in enumerate(held.ranks))
        return 2 * (height if self.takes_the_lower else 16**5 - height) + (not held.is_suited)


def is_draw(draw: Draw, held: Held) -> bool:
    match draw:
        case Draw.OF_A_KIND:
            return len(set(held.ranks)) == 1
        case Draw.TWO_PAIRS:
            return held.group_sizes == [2, 2]
        case Draw.ROYAL_FLUSH:
            return held.fits_a_royal
        case Draw.STRAIGHT_FLUSH:
            return held.is_suited and held.fits_a_straight
        case Draw.FLUSH:
            return held.is_suited
        case Draw.STRAIGHT:
            return held.fits_a_straight
        case Draw.TEN_TO_ACE:
            return held.ranks[0] >= TEN and held.fits_a_straight
    return True
