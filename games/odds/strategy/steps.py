"""A step of a machine's strategy card: which holds fit it, and which of several it takes."""

from enum import StrEnum
from typing import Any, NamedTuple, Self

from games.engine.cards import ACE, TEN
from games.engine.draw_poker import Machine
from games.odds.strategy.held_cards import LOW_ACE, Held
from games.odds.strategy.plays import category_of, fours

ANY_GAPS = 4
_HEIGHTS = 16**5
PREFERENCES = 16 * _HEIGHTS  # more than any `Step.preference`


class Draw(StrEnum):
    """What a step's cards are, or are on the way to."""

    PAT = "pat"
    OF_A_KIND = "of_a_kind"
    OR_MORE_OF_A_KIND = "or_more_of_a_kind"  # for which `count` is only the least
    THREE_AND_A_KICKER = "three_and_a_kicker"
    TWO_PAIRS = "two_pairs"
    ROYAL_FLUSH = "royal_flush"
    NATURAL_ROYAL = "natural_royal"  # for which a wild card is thrown away
    STRAIGHT_FLUSH = "straight_flush"
    FLUSH = "flush"
    STRAIGHT = "straight"
    TEN_TO_ACE = "ten_to_ace"
    NOTHING = "nothing"


class Step(NamedTuple):
    """A step for hands with `wild` wild cards. It holds `wild_held`, and `count` other cards.

    The fields after `count` narrow it down, and speak only of those other cards. A stored step
    leaves out the defaults, so none of them may change.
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
    matched: tuple[int, ...] = ()  # the ranks that the three beside a kicker may have
    kickers: tuple[int, ...] = ()
    leaves_out_fours: bool = False  # of a kind, from `rows`
    takes_the_lower: bool = False
    takes_the_most_open: bool = False

    @property
    def wild_held(self) -> int:
        return 0 if self.draw is Draw.NATURAL_ROYAL else self.wild

    @property
    def size(self) -> int:
        return self.count + self.wild_held

    @property
    def is_wild_cards_and_one(self) -> bool:
        return self.wild > 0 and self.count == 1 and self.draw is Draw.OF_A_KIND

    @property
    def is_for_mending(self) -> bool:
        """Whether it is one of the wordier steps, which are kept for a card that has blunders."""
        draws = Draw.OR_MORE_OF_A_KIND, Draw.THREE_AND_A_KICKER, Draw.NATURAL_ROYAL
        return self.draw in draws or self.leaves_out_fours or self.takes_the_most_open

    def stored(self) -> dict[str, Any]:
        usual = self._field_defaults
        return {name: value for name, value in self._asdict().items() if value != usual.get(name)}

    @classmethod
    def read(cls, stored: dict[str, Any]) -> Self:
        step = cls(**stored)
        return step._replace(
            draw=Draw(step.draw),
            rows=tuple(step.rows),
            rank_sets=tuple(map(tuple, step.rank_sets)),
            matched=tuple(step.matched),
            kickers=tuple(step.kickers),
        )

    def fits(self, machine: Machine, held: Held) -> bool:
        """Say whether the step takes this hold from a deal that has `wild` wild cards."""
        return self.is_drawn_by(held) and self.narrows_to(machine, held)

    def is_drawn_by(self, held: Held) -> bool:
        """Say whether a hold has this step's `draw` and size."""
        more = len(held.ranks) - self.count
        is_alike = more >= 0 if self.draw is Draw.OR_MORE_OF_A_KIND else more == 0
        return is_alike and held.wild == self.wild_held and _is_draw(self.draw, held)

    def narrows_to(self, machine: Machine, held: Held) -> bool:
        """Say whether a hold of this step's `draw` and size meets the rest of the step."""
        if self.rows:
            made = category_of(machine, held)
            return made in self.rows and not (self.leaves_out_fours and made in fours(machine))
        if self.rank_sets:
            return held.ranks in self.rank_sets
        if self.kickers:
            kicker, three = sorted({*held.ranks}, key=held.ranks.count)
            return three in self.matched and kicker in self.kickers
        if not held.ranks:
            return True
        lowest, highest = held.ends
        return (
            self.lowest <= lowest <= highest <= self.highest
            and (self.most_gaps == ANY_GAPS or held.gaps <= self.most_gaps)
            and sum(rank in machine.high_ranks for rank in held.ranks) >= self.least_high_cards
        )

    def preference(self, held: Held) -> int:
        """Order the holds that fit this step, the lowest number first.

        More straights come first if the step asks for that, then the ranks, and then one suit.
        Among the ranks an ace is always the highest, and more cards are higher than fewer.
        """
        height = sum(rank * 16**place for place, rank in enumerate(held.ranks))
        by_rank = height if self.takes_the_lower else _HEIGHTS - height
        by_straights = 5 - held.straights if self.takes_the_most_open else 0
        return 2 * (by_straights * _HEIGHTS + by_rank) + (not held.is_suited)


def _is_draw(draw: Draw, held: Held) -> bool:
    match draw:
        case Draw.OF_A_KIND | Draw.OR_MORE_OF_A_KIND:
            return len(set(held.ranks)) == 1
        case Draw.THREE_AND_A_KICKER:
            return held.group_sizes == [3, 1]
        case Draw.TWO_PAIRS:
            return held.group_sizes == [2, 2]
        case Draw.ROYAL_FLUSH | Draw.NATURAL_ROYAL:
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
