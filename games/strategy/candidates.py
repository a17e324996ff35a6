"""Every step that a machine's card may choose from."""

from collections.abc import Iterator
from itertools import combinations, combinations_with_replacement, product

from games.engine.cards import ACE, JACK, KING, TEN
from games.engine.draw_poker import Machine
from games.strategy.held_cards import LOW_ACE, high_ranks, natural_ranks
from games.strategy.plays import pat_rows
from games.strategy.steps import ANY_GAPS, Draw, Step

_ROYAL_RANKS = range(TEN, ACE + 1)
PLAIN_ENDS = ((LOW_ACE, ACE), (2, KING), (3, ACE))  # any ranks; no ace; nothing below 3


def families(machine: Machine, wild: int) -> Iterator[tuple[Step, list[Step]]]:
    """Give each broad step for hands with this many wild cards, with the ways to narrow it."""
    for broad in _broad_steps(wild):
        yield broad, [*dict.fromkeys(_narrowed(machine, broad))]


def _broad_steps(wild: int) -> Iterator[Step]:
    room = 5 - wild
    yield Step(Draw.PAT, wild, room)
    yield from (Step(Draw.OF_A_KIND, wild, count) for count in range(1, min(4, room) + 1))
    for count in range(2, room):
        yield Step(Draw.ROYAL_FLUSH, wild, count)
        yield Step(Draw.STRAIGHT_FLUSH, wild, count)
        yield Step(Draw.FLUSH, wild, count)
        if count + wild > 2:
            yield Step(Draw.STRAIGHT, wild, count)
    if not wild:
        yield from (Step(Draw.TWO_PAIRS, 0, 4), Step(Draw.TEN_TO_ACE, 0, 2))
        yield Step(Draw.TEN_TO_ACE, 0, 3)


def _narrowed(machine: Machine, broad: Step) -> Iterator[Step]:
    high_cards = range(min(broad.count, len(high_ranks(machine))) + 1)
    match broad.draw:
        case Draw.PAT:
            rows = [row.value for row in machine.paid_rows]
            for row in pat_rows(machine):
                yield broad._replace(rows=(row.value,))
                yield broad._replace(rows=tuple(rows[: rows.index(row) + 1]))
        case Draw.OF_A_KIND:
            for lowest, highest in combinations_with_replacement(natural_ranks(machine), 2):
                yield broad._replace(lowest=lowest, highest=highest)
        case Draw.TWO_PAIRS:
            yield from (broad._replace(highest=rank) for rank in _ROYAL_RANKS)
        case Draw.ROYAL_FLUSH | Draw.TEN_TO_ACE:
            yield from (broad._replace(rank_sets=each) for each in _royal_rank_sets(broad.count))
        case Draw.FLUSH:
            yield from (broad._replace(least_high_cards=least) for least in high_cards)
        case Draw.STRAIGHT | Draw.STRAIGHT_FLUSH:
            gaps = [ANY_GAPS, *range(5 - broad.count)]
            ends = product(range(LOW_ACE, 8), range(ACE, JACK - 2, -1))
            for (lowest, highest), most, least in product(ends, gaps, high_cards):
                if not least or (lowest, highest) in PLAIN_ENDS:
                    yield broad._replace(
                        lowest=lowest, highest=highest, most_gaps=most, least_high_cards=least
                    )


def _royal_rank_sets(count: int) -> Iterator[tuple[tuple[int, ...], ...]]:
    """Give the sets of royal ranks whose lowest and highest cards each lie in some range."""
    ranges = list(combinations_with_replacement(_ROYAL_RANKS, 2))
    for (low_from, low_to), (high_from, high_to) in product(ranges, ranges):
        chosen = tuple(
            ranks
            for ranks in combinations(_ROYAL_RANKS, count)
            if low_from <= ranks[0] <= low_to and high_from <= ranks[-1] <= high_to
        )
        if chosen:
            yield chosen
