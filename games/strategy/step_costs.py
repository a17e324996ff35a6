"""What each candidate step would give up, on each deal that it fits.

Deals that offer the same holds to the candidates are treated alike by every card, so they are
merged into groups. That makes the search several times smaller. A card's stated return is not
taken from here: it is counted again, exactly, over every deal.
"""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from games.solver.rank_sets import Floats, Ints
from games.strategy import candidates
from games.strategy.clauses import Says, clauses_of
from games.strategy.deals import Deals
from games.strategy.reading_effort import reading_effort
from games.strategy.steps import Draw, Step

# A step for fewer than four cards fits many deals. It is only tried if this share of the holds
# that fit it are the best hold of some deal.
_SOMETIMES_BEST = 0.6


class Candidate(NamedTuple):
    step: Step
    effort: float  # of reading it
    is_plain: bool  # whether the search starts with it
    worth: float  # of its poorer holds, which are those that narrower steps would leave to it
    groups: Ints
    losses: Floats  # in each of those groups, as a share of all stakes


class _Offers(NamedTuple):
    """Each hold that each group of deals offers, with what holding it gives up."""

    group: Ints
    row: Ints
    loss: Floats


def price_candidates(deals: Deals, all_stakes: int) -> list[Candidate]:
    """Give the steps worth trying. The first holds only the wild cards, and fits any deal."""
    last = Step(Draw.NOTHING, deals.wild, 0)
    families = [{last: [*deals.holds_of_the_draw(last)]}, *_plausible_steps(deals)]
    is_tried = np.zeros(deals.row_count, bool)
    is_tried[[row for family in families for rows in family.values() for row in rows]] = True
    offers = _offers(deals, np.where(is_tried[deals.rows], deals.rows, -1), all_stakes)
    return [each for family in families for each in _price_family(deals, family, offers)]


def _plausible_steps(deals: Deals) -> Iterator[dict[Step, list[int]]]:
    """Give each family's steps with the rows that fit them, each in its simplest form."""
    machine, is_ever_best = deals.machine, np.zeros(deals.row_count, bool)
    is_ever_best[deals.rows[deals.values == deals.best]] = True
    for broad, narrowed in candidates.families(machine, deals.wild):
        holds = deals.holds_of_the_draw(broad)
        if not is_ever_best[list(holds)].any():
            continue
        alike: defaultdict[tuple[int, ...], list[Step]] = defaultdict(list)
        for step in narrowed:
            fitting = [row for row, held in holds.items() if step.narrows_to(machine, held)]
            alike[tuple(fitting)].append(step)
        family = {}
        for rows, steps in ((list(rows), steps) for rows, steps in alike.items() if rows):
            if broad.count + broad.wild >= 4 or is_ever_best[rows].mean() >= _SOMETIMES_BEST:
                simplest = min(steps, key=lambda s: (len(s.rows), reading_effort(machine, s)))
                family[simplest] = rows
        if family:
            yield family


def _is_plain(deals: Deals, step: Step) -> bool:
    if step.draw in (Draw.STRAIGHT, Draw.STRAIGHT_FLUSH, Draw.FLUSH):
        return (step.lowest, step.highest) in candidates.PLAIN_ENDS
    return clauses_of(deals.machine, step)[0].says is Says.HIGH_PAIR


def _offers(deals: Deals, rows: Ints, all_stakes: int) -> _Offers:
    """Group the deals. `rows` has each hold of each deal, or -1 if no candidate fits it."""
    # A deal's mark is the sum of a random number for each hold that it offers, wrapping round.
    marks = np.random.default_rng(0).integers(2**62, size=deals.row_count + 1)
    marks[-1] = 0
    _, groups = np.unique(marks[rows].sum(axis=0), return_inverse=True)
    hold, deal = np.nonzero(rows >= 0)
    weights = deals.hands.weights[deal]
    losses = (deals.best[deal] - deals.values[hold, deal]) / all_stakes * weights
    keys, offer = np.unique(groups[deal] * deals.row_count + rows[hold, deal], return_inverse=True)
    group, row = np.divmod(keys, deals.row_count)
    # A deal with a pair may offer one hold twice, and must still count once.
    times = np.bincount(offer, weights) / np.bincount(groups, deals.hands.weights)[group]
    return _Offers(group, row, np.bincount(offer, losses) / times)


def _price_family(
    deals: Deals, family: dict[Step, list[int]], offers: _Offers
) -> Iterator[Candidate]:
    preference, broad = np.full(deals.row_count, -1), next(iter(family))
    for row in set().union(*family.values()):
        preference[row] = broad.preference(deals.held[row])
    ours = np.flatnonzero(preference[offers.row] >= 0)
    in_order = ours[np.lexsort((preference[offers.row[ours]], offers.group[ours]))]
    group, row_of, loss = offers.group[in_order], offers.row[in_order], offers.loss[in_order]
    widest = max(family, key=lambda step: len(family[step]))
    for step, rows in family.items():
        is_plain = len(step.rows) == 1 if step.rows else step == widest or _is_plain(deals, step)
        worth = float(np.quantile(deals.worth[rows], 0.15))
        fits = np.zeros(deals.row_count, bool)
        fits[rows] = True
        fitting = np.flatnonzero(fits[row_of])
        highest = np.flatnonzero(np.diff(group[fitting], prepend=-1))
        lowest = np.append(highest[1:], len(fitting)) - 1
        groups = group[fitting[highest]]
        effort = reading_effort(deals.machine, step)
        yield Candidate(step, effort, is_plain, worth, groups, loss[fitting[highest]])
        if step.count + step.wild < 4 and step.count < 3 and (lowest != highest).any():
            lower = step._replace(takes_the_lower=True)
            effort = reading_effort(deals.machine, lower)
            yield Candidate(lower, effort, False, worth, groups, loss[fitting[lowest]])
