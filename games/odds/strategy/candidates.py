"""Every step that a machine's card may choose from, and what each would give up.

Deals that offer the same holds to the candidates are treated alike by every card, so they are
merged into groups. That makes the search several times smaller. A card's stated return is not
taken from here: it is counted again, exactly, over every deal.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations, combinations_with_replacement, product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.engine.cards import ACE, JACK, KING, TEN
from games.engine.draw_poker import Machine
from games.engine.hand_patterns import OfAKind
from games.odds.strategy.clauses import Says, clauses_of
from games.odds.strategy.deals import Deals
from games.odds.strategy.held_cards import LOW_ACE, natural_ranks
from games.odds.strategy.plays import fours, pat_rows
from games.odds.strategy.reading_effort import reading_effort
from games.odds.strategy.steps import ANY_GAPS, Draw, Step
from games.solver.rank_sets import Floats, Ints

_ROYAL_RANKS = range(TEN, ACE + 1)
_PLAIN_ENDS = ((LOW_ACE, ACE), (2, KING), (3, ACE))  # any ranks; no ace; nothing below 3
# A step for fewer than four cards fits many deals. It is only tried if this share of the holds
# that fit it are the best hold of some deal.
_SOMETIMES_BEST = 0.6
_PARTS = 8
TWENTIETHS = 20
_MOST_TWENTIETHS = 255

Order = tuple[int, ...]  # numbers of candidates, ending with 0, the one that fits any deal


class Candidate(NamedTuple):
    step: Step
    effort: float  # of reading it
    is_plain: bool  # whether the search starts with it
    worth: float  # of its poorer holds, which are those that narrower steps would leave to it
    # A card weighs millions of these, so their types are small.
    groups: NDArray[np.int32]
    losses: NDArray[np.float32]  # in each of those groups, as a share of all stakes
    worst: NDArray[np.uint8]  # loss on any one deal of each, in twentieths of the bet, rounded up


class _Offers(NamedTuple):
    """Each hold that each group of deals offers, with what holding it gives up."""

    group: Ints
    row: Ints
    loss: Floats
    worst: NDArray[np.uint8]


def price_candidates(deals: Deals, bet: int, all_stakes: int) -> Iterator[Candidate]:
    """Give the steps worth trying. The first holds only the wild cards, and fits any deal.

    `bet` is one deal's stake and `all_stakes` every deal's, in the units of `deals.values`.
    """
    last = Step(Draw.NOTHING, deals.wild, 0)
    families = [{last: [*deals.holds_of_the_draw(last)]}, *_plausible_steps(deals)]
    is_tried = np.zeros(deals.row_count, bool)
    is_tried[[row for family in families for rows in family.values() for row in rows]] = True
    offers = _offers(deals, np.where(is_tried[deals.rows], deals.rows, -1), bet, all_stakes)
    for family in families:
        yield from _price_family(deals, family, offers)


def _families(machine: Machine, wild: int) -> Iterator[tuple[Step, list[Step]]]:
    """Give each broad step for hands with this many wild cards, with the ways to narrow it."""
    for broad in (*_broad_steps(wild), *_broad_steps_for_mending(wild)):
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


def _broad_steps_for_mending(wild: int) -> Iterator[Step]:
    sizes = (3, 4) if wild else (3,)
    yield from (
        Step(Draw.OR_MORE_OF_A_KIND, wild, size - wild) for size in sizes if size > wild + 1
    )
    if not wild:
        yield Step(Draw.THREE_AND_A_KICKER, 0, 4)
    if wild == 1:
        yield from (Step(Draw.NATURAL_ROYAL, 1, count) for count in (3, 4))
    if wild in (1, 2):
        for draw, size in product((Draw.STRAIGHT_FLUSH, Draw.STRAIGHT), range(wild + 2, 5)):
            yield Step(draw, wild, size - wild, takes_the_most_open=True)


def _narrowed(machine: Machine, broad: Step) -> Iterator[Step]:
    high_cards = range(min(broad.count, len(machine.high_ranks)) + 1)
    match broad.draw:
        case Draw.PAT:
            rows = [row.value for row in machine.paid_rows]
            for row in pat_rows(machine):
                yield broad._replace(rows=(row.value,))
                yield (or_better := broad._replace(rows=tuple(rows[: rows.index(row) + 1])))
                if {*fours(machine)} < {*or_better.rows}:
                    yield or_better._replace(leaves_out_fours=True)
        case Draw.OF_A_KIND | Draw.OR_MORE_OF_A_KIND:
            for lowest, highest in combinations_with_replacement(natural_ranks(machine), 2):
                yield broad._replace(lowest=lowest, highest=highest)
        case Draw.THREE_AND_A_KICKER:
            yield from (broad._replace(matched=m, kickers=k) for m, k in _paid_kickers(machine))
        case Draw.TWO_PAIRS:
            yield from (broad._replace(highest=rank) for rank in _ROYAL_RANKS)
        case Draw.ROYAL_FLUSH | Draw.NATURAL_ROYAL | Draw.TEN_TO_ACE:
            yield from (broad._replace(rank_sets=each) for each in _royal_rank_sets(broad.count))
        case Draw.FLUSH:
            yield from (broad._replace(least_high_cards=least) for least in high_cards)
        case Draw.STRAIGHT | Draw.STRAIGHT_FLUSH:
            gaps = [ANY_GAPS, *range(5 - broad.count)]
            ends = product(range(LOW_ACE, 8), range(ACE, JACK - 2, -1))
            for (lowest, highest), most, least in product(ends, gaps, high_cards):
                if (lowest, highest) in _PLAIN_ENDS or not (least or broad.takes_the_most_open):
                    yield broad._replace(
                        lowest=lowest, highest=highest, most_gaps=most, least_high_cards=least
                    )


def _paid_kickers(machine: Machine) -> Iterator[tuple[tuple[int, ...], tuple[int, ...]]]:
    """Give the ranks and the kickers of each row that pays for a kicker, and of all together."""
    paid = [p for _, p, _ in machine.rows if isinstance(p, OfAKind) and p.kickers]
    for patterns in [*([each] for each in paid), paid] if paid else []:
        ranks = {rank for each in patterns for rank in each.ranks}
        kickers = {rank for each in patterns for rank in each.kickers}
        yield tuple(sorted(ranks)), tuple(sorted(kickers))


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


def _plausible_steps(deals: Deals) -> Iterator[dict[Step, list[int]]]:
    """Give each family's steps with the rows that fit them, each in its simplest form."""
    machine, is_ever_best = deals.machine, np.zeros(deals.row_count, bool)
    # Where nothing can be won, every hold is as good as the best, and none needs a step.
    is_ever_best[deals.rows[(deals.values == deals.best) & (deals.best > 0)]] = True
    for broad, narrowed in _families(machine, deals.wild):
        holds = deals.holds_of_the_draw(broad)
        if not is_ever_best[list(holds)].any():
            continue
        alike: defaultdict[tuple[int, ...], list[Step]] = defaultdict(list)
        for step in narrowed:
            fitting = [row for row, held in holds.items() if step.narrows_to(machine, held)]
            alike[tuple(fitting)].append(step)
        family = {}
        for rows, steps in ((list(rows), steps) for rows, steps in alike.items() if rows):
            if broad.size >= 4 or is_ever_best[rows].mean() >= _SOMETIMES_BEST:
                simplest = min(steps, key=lambda s: (len(s.rows), reading_effort(machine, s)))
                family[simplest] = rows
        if family:
            yield family


def _is_plain(deals: Deals, step: Step) -> bool:
    if step.draw in (Draw.STRAIGHT, Draw.STRAIGHT_FLUSH, Draw.FLUSH):
        return (step.lowest, step.highest) in _PLAIN_ENDS
    return clauses_of(deals.machine, step)[0].says is Says.HIGH_PAIR


def _offers(deals: Deals, rows: Ints, bet: int, all_stakes: int) -> _Offers:
    """Group the deals. `rows` has each hold of each deal, or -1 if no candidate fits it."""
    # A deal's mark is the sum of a random number for each hold that it offers, wrapping round.
    marks = np.random.default_rng(0).integers(2**62, size=deals.row_count + 1)
    marks[-1] = 0
    _, groups = np.unique(sum(marks[each] for each in rows), return_inverse=True)
    # The groups are taken a share at a time, as all their holds together would fill the memory.
    parts = [
        _offers_of(deals, np.where(groups % _PARTS == part, rows, -1), groups, bet, all_stakes)
        for part in range(_PARTS)
    ]
    return _Offers(*map(np.concatenate, zip(*parts, strict=True)))


def _offers_of(deals: Deals, rows: Ints, groups: Ints, bet: int, all_stakes: int) -> _Offers:
    hold, deal = np.nonzero(rows >= 0)
    weights = deals.hands.weights[deal]
    given_up = deals.best[deal] - deals.values[hold, deal]
    losses = given_up / all_stakes * weights
    keys, offer = np.unique(groups[deal] * deals.row_count + rows[hold, deal], return_inverse=True)
    group, row = np.divmod(keys, deals.row_count)
    # A deal with a pair may offer one hold twice, and must still count once.
    times = np.bincount(offer, weights) / np.bincount(groups, deals.hands.weights)[group]
    worst = np.zeros(len(keys), np.int64)
    np.maximum.at(worst, offer, given_up)
    twentieths = (-(-worst * TWENTIETHS // bet)).clip(max=_MOST_TWENTIETHS).astype(np.uint8)
    return _Offers(group, row, np.bincount(offer, losses) / times, twentieths)


def _price_family(
    deals: Deals, family: dict[Step, list[int]], offers: _Offers
) -> Iterator[Candidate]:
    preference, broad = np.full(deals.row_count, -1), next(iter(family))
    for row in set().union(*family.values()):
        preference[row] = broad.preference(deals.held[row])
    ours = np.flatnonzero(preference[offers.row] >= 0)
    in_order = ours[np.lexsort((preference[offers.row[ours]], offers.group[ours]))]
    group, row_of = offers.group[in_order].astype(np.int32), offers.row[in_order]
    loss, worst = offers.loss[in_order].astype(np.float32), offers.worst[in_order]
    widest = max(family, key=lambda step: len(family[step]))
    for step, rows in family.items():
        is_plain = len(step.rows) == 1 if step.rows else step == widest or _is_plain(deals, step)
        is_plain &= not step.is_for_mending
        worth = float(np.quantile(deals.worth[rows], 0.15))
        fits = np.zeros(deals.row_count, bool)
        fits[rows] = True
        fitting = np.flatnonzero(fits[row_of])
        starts = np.flatnonzero(np.diff(group[fitting], prepend=-1))
        highest, lowest = fitting[starts], fitting[np.append(starts[1:], len(fitting)) - 1]
        groups, effort = group[highest], reading_effort(deals.machine, step)
        yield Candidate(step, effort, is_plain, worth, groups, loss[highest], worst[highest])
        may_be_lower = step.size < 4 and step.count < 3 and not step.takes_the_most_open
        if may_be_lower and (lowest != highest).any():
            lower = step._replace(takes_the_lower=True)
            effort = reading_effort(deals.machine, lower)
            yield Candidate(lower, effort, False, worth, groups, loss[lowest], worst[lowest])
