"""Choose and order a card's steps, so that following them gives up as little as possible.

The search starts from all the plain steps, ranked by worth. It takes out a few like steps at a
time and puts back the best that it can find, if any, and it adds whichever step gains most.
A step must gain more than the price of reading it, so that a rare case gets no long sentence. The
short card is cut down from the full one. `mending` then takes a card's blunders out.
"""

from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from games.odds.strategy.candidates import Candidate, Order
from games.odds.strategy.fines import Fines, worst_loss
from games.odds.strategy.steps import Draw
from games.solver.rank_sets import Floats

_RUN_LENGTHS = (1, 2, 3, 4)
_GROUPS_AT_ONCE = 4096
_BAR = 1e9  # a price that no step can pay
_MADE_HANDS = (Draw.PAT, Draw.OF_A_KIND, Draw.OR_MORE_OF_A_KIND)


class Insertion(NamedTuple):
    gain: float
    order: Order


class Section:
    """The search among the steps for one number of wild cards."""

    def __init__(self, candidates: list[Candidate]) -> None:
        self.candidates = candidates
        self._efforts = np.array([each.effort for each in candidates])
        self._losses = _losses_by_group(candidates)
        self._barred = np.array([each.step.is_for_mending for each in candidates]) * _BAR
        self.fines = Fines(candidates, 0, {})
        self._decisions = lru_cache(maxsize=64)(self._work_out_decisions)
        self._savings = lru_cache(maxsize=1024)(self._work_out_savings)
        self.best_insertion = lru_cache(maxsize=8)(self._find_best_insertion)

    @property
    def opening(self) -> Order:
        """The plain steps, by their worth. From here, one change at a time reaches a good card."""
        steps, last = self.candidates, self.candidates[0]
        broad = (n for n, each in enumerate(steps) if each.is_plain and each.worth > last.worth)
        return (*sorted(broad, key=lambda number: -steps[number].worth), 0)

    def loss(self, order: Order) -> float:
        return self._decisions(order)[0]

    def cost(self, order: Order, price: float) -> float:
        effort = float(self._efforts[list(order)].sum())
        return self.loss(order) + price * effort + self.fines.total(order)

    def set_fines(self, fines: Fines) -> None:
        """Search under these fines from now on, and among the steps for mending too."""
        self.fines, self._barred[:] = fines, 0
        self.best_insertion.cache_clear()

    def _find_best_insertion(self, order: Order, price: float) -> Insertion:
        # A step that is put at some place takes its deals from every step below.
        savings = np.array([*map(self._savings, order, self._decisions(order)[1])])
        self.fines.add_savings(order, savings)
        gains = np.cumsum(savings[::-1], axis=0) - (price * self._efforts + self._barred)
        gains[:, order] = -1
        from_the_end, added = divmod(int(gains.argmax()), len(self.candidates))
        place = len(order) - 1 - from_the_end
        return Insertion(gains[from_the_end, added], (*order[:place], added, *order[place:]))

    def _work_out_decisions(self, order: Order) -> tuple[float, list[bytes]]:
        """Give what an order gives up, and which of its groups are left for each step to decide."""
        is_undecided, loss, decisions = np.ones(self._losses.shape[0], bool), 0.0, []
        for step in (self.candidates[number] for number in order):
            groups = step.groups.astype(np.intp)  # as NumPy would do for each use
            is_decided = is_undecided.take(groups)
            is_undecided[groups] = False
            loss += float((step.losses * is_decided).sum(dtype=float))
            decisions.append(np.packbits(is_decided).tobytes())
        return loss, decisions

    def _work_out_savings(self, number: int, decisions: bytes) -> Floats:
        """Give what each candidate would save on the groups that this step decides."""
        step, bits = self.candidates[number], np.frombuffer(decisions, np.uint8)
        is_decided = np.unpackbits(bits, count=len(step.groups)).view(bool)
        groups, losses = step.groups[is_decided], step.losses[is_decided].astype(float)
        savings = np.zeros(len(self.candidates))
        for start in range(0, len(groups), _GROUPS_AT_ONCE):
            part = slice(start, start + _GROUPS_AT_ONCE)
            theirs = self._losses[groups[part]]
            saved = np.repeat(losses[part], np.diff(theirs.indptr)) - theirs.data
            savings += np.bincount(theirs.indices, saved, len(savings))
        return savings


class Search:
    """A card in the making. Its sections share one limit on the number of steps."""

    def __init__(self, sections: list[Section]) -> None:
        self.sections, self._price, self._is_mending = sections, 0.0, False
        self.orders = [section.opening for section in sections]

    def cut_down_to(self, most_steps: int, price: float) -> list[Order]:
        """Make the best card within a limit. A plain step must gain `price`, of all stakes."""
        self._price = price
        self._review(1, limit=None)
        while size_of(self.orders) > most_steps:
            fewer = (self._without(*run) for run in self._runs(1))
            self.orders = min(fewer, key=self._cost)
        return self.improve(most_steps, price)

    def improve(self, most_steps: int, price: float) -> list[Order]:
        """Add and exchange steps until no change lowers the cost."""
        self._price, before = price, None
        while self.orders != before:
            before, self.orders = self.orders, self._filled(self.orders, most_steps)
            for run_length in _RUN_LENGTHS:
                self._review(run_length, most_steps)
        return self.orders

    def try_cutting_down(self, longer: list[Order], most_steps: int, price: float) -> None:
        """Start again from another card, and keep whichever comes out better."""
        so_far, self.orders = self.orders, longer
        self.orders = min(so_far, self.cut_down_to(most_steps, price), key=self._cost)

    def start_mending(self, draft: list[Order], most: int) -> None:
        """Go on from a draft, in which a loss of more than `most` twentieths is a blunder."""
        self.orders, self._is_mending = draft, True
        for section in self.sections:
            section.set_fines(Fines(section.candidates, most, {}))

    def raise_fines(self) -> None:
        for section, order in zip(self.sections, self.orders, strict=True):
            section.set_fines(section.fines.raised(order))

    def worst_loss(self) -> int:
        pairs = zip(self.sections, self.orders, strict=True)
        return max(worst_loss(section.candidates, order) for section, order in pairs)

    def loss(self, orders: list[Order]) -> float:
        return sum(map(Section.loss, self.sections, orders))

    def steps_of(self, orders: list[Order]) -> list[list[Candidate]]:
        pairs = zip(self.sections, orders, strict=True)
        return [[section.candidates[number] for number in order] for section, order in pairs]

    def _review(self, run_length: int, limit: int | None) -> None:
        """Take out each run of steps, and keep whatever is put in its place if that is better.

        With no `limit`, the card may not grow.
        """
        cost = self._cost(self.orders)
        for section, run in self._runs(run_length):
            fewer = self._without(section, run)
            tried = self._filled(fewer, limit or size_of(self.orders))
            if (its_cost := self._cost(tried)) < cost - 1e-12:
                self.orders, cost = tried, its_cost

    def _runs(self, length: int) -> list[tuple[int, list[int]]]:
        """List the steps of one family that follow each other, by their section and numbers.

        In mending, the made hands are one family, so that one step can take the place of two.
        """
        families: defaultdict[tuple[int, Draw, int], list[int]] = defaultdict(list)
        for at, order in enumerate(self.orders):
            for number in order[:-1]:
                step = self.sections[at].candidates[number].step
                is_made = step.draw in _MADE_HANDS and step.size > 2
                family = (Draw.PAT, 0) if is_made and self._is_mending else (step.draw, step.count)
                families[at, *family].append(number)
        return [
            (at, numbers[start : start + length])
            for (at, _, _), numbers in families.items()
            for start in range(len(numbers) - length + 1)
        ]

    def _without(self, section: int, run: list[int]) -> list[Order]:
        fewer = tuple(number for number in self.orders[section] if number not in run)
        return [*self.orders[:section], fewer, *self.orders[section + 1 :]]

    def _filled(self, orders: list[Order], limit: int) -> list[Order]:
        """Add the step that gains most, for as long as one gains and there is room."""
        orders = list(orders)
        while size_of(orders) < limit:
            pairs = enumerate(zip(self.sections, orders, strict=True))
            best, at = max(
                (its.best_insertion(order, self._price), at) for at, (its, order) in pairs
            )
            if best.gain <= 0:
                break
            orders[at] = best.order
        return orders

    def _cost(self, orders: list[Order]) -> float:
        pairs = zip(self.sections, orders, strict=True)
        return sum(section.cost(order, self._price) for section, order in pairs)


def _losses_by_group(candidates: list[Candidate]) -> csr_array:
    """Make a matrix [group, candidate]. It is filled in place, as a copy would fill the memory."""
    counts = np.zeros(len(candidates[0].groups), np.int32)
    for each in candidates:
        counts[each.groups] += 1
    starts = np.append(0, counts).cumsum(dtype=np.int32)
    numbers, losses = np.empty(starts[-1], np.int32), np.empty(starts[-1], np.float32)
    free = starts[:-1].astype(np.intp)
    for number, each in enumerate(candidates):
        places = free[each.groups]
        numbers[places], losses[places], free[each.groups] = number, each.losses, places + 1
    return csr_array((losses, numbers, starts), shape=(len(counts), len(candidates)))


def size_of(orders: list[Order]) -> int:
    return sum(map(len, orders))
