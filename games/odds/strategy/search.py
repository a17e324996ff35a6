"""Choose and order a card's steps, so that following them gives up as little as possible.

The search starts from all the plain steps, ranked by worth. It takes out a few like steps at a
time and puts back the best that it can find, if any, and it adds whichever step gains most.
A step must gain more than the price of reading it, so that a rare case gets no long sentence. The
short card is cut down from the full one.
"""

from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from scipy.sparse import csc_array

from games.odds.strategy.candidates import Candidate
from games.odds.strategy.steps import Draw
from games.solver.rank_sets import Floats

Order = tuple[int, ...]  # numbers of candidates, ending with 0, the one that fits any deal


_RUN_LENGTHS = (1, 2, 3, 4)
_GROUPS_AT_ONCE = 4096


class Insertion(NamedTuple):
    gain: float
    order: Order


class Section:
    """The search among the steps for one number of wild cards."""

    def __init__(self, candidates: list[Candidate]) -> None:
        self.candidates = candidates
        self._efforts = np.array([each.effort for each in candidates])
        groups = np.concatenate([each.groups for each in candidates])
        starts = np.cumsum([0, *(len(each.groups) for each in candidates)], dtype=np.int32)
        losses = np.concatenate([each.losses for each in candidates])
        self._losses = csc_array((losses, groups, starts)).tocsr()  # [group, candidate]
        self._decisions = lru_cache(maxsize=64)(self._work_out_decisions)
        self._savings = lru_cache(maxsize=1024)(self._work_out_savings)
        self.best_insertion = lru_cache(maxsize=8)(self._find_best_insertion)

    @property
    def opening(self) -> Order:
        """The plain steps, by their worth. From here, one change at a time reaches a good card."""
        steps, last = self.candidates, self.candidates[0]
        broad = (n for n, each in enumerate(steps) if each.is_plain and each.worth > last.worth)
        return (*sorted(broad, key=lambda number: -steps[number].worth), 0)

    def cost(self, order: Order, price: float) -> float:
        return self._decisions(order)[0] + price * float(self._efforts[list(order)].sum())

    def _find_best_insertion(self, order: Order, price: float) -> Insertion:
        # A step that is put at some place takes its deals from every step below.
        savings = [*map(self._savings, order, self._decisions(order)[1])]
        gains = np.cumsum(savings[::-1], axis=0) - price * self._efforts
        gains[:, order] = -1
        from_the_end, added = divmod(int(gains.argmax()), len(self.candidates))
        place = len(order) - 1 - from_the_end
        return Insertion(gains[from_the_end, added], (*order[:place], added, *order[place:]))

    def _work_out_decisions(self, order: Order) -> tuple[float, list[bytes]]:
        """Give what an order gives up, and which of its groups are left for each step to decide."""
        is_undecided, loss, decisions = np.ones(self._losses.shape[0], bool), 0.0, []
        for step in (self.candidates[number] for number in order):
            is_decided = is_undecided[step.groups]
            is_undecided[step.groups] = False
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
        self.sections, self._price = sections, 0.0
        self.orders = [section.opening for section in sections]

    def cut_down_to(self, most_steps: int, price: float) -> list[Order]:
        """Make the best card within a limit. A plain step must gain `price`, of all stakes."""
        self._price = price
        self._review(1, limit=None)
        while _size(self.orders) > most_steps:
            fewer = (self._without(*run) for run in self._runs(1))
            self.orders = min(fewer, key=self._cost)
        before = None
        while self.orders != before:
            before, self.orders = self.orders, self._filled(self.orders, most_steps)
            for run_length in _RUN_LENGTHS:
                self._review(run_length, most_steps)
        return self.orders

    def _review(self, run_length: int, limit: int | None) -> None:
        """Take out each run of steps, and keep whatever is put in its place if that is better.

        With no `limit`, the card may not grow.
        """
        cost = self._cost(self.orders)
        for section, run in self._runs(run_length):
            fewer = self._without(section, run)
            tried = self._filled(fewer, limit or _size(self.orders))
            if (its_cost := self._cost(tried)) < cost - 1e-12:
                self.orders, cost = tried, its_cost

    def _runs(self, length: int) -> list[tuple[int, list[int]]]:
        """List the steps of one family that follow each other, by their section and numbers."""
        families: defaultdict[tuple[int, Draw, int], list[int]] = defaultdict(list)
        for at, order in enumerate(self.orders):
            for number in order[:-1]:
                step = self.sections[at].candidates[number].step
                families[at, step.draw, step.count].append(number)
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
        while _size(orders) < limit:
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


def _size(orders: list[Order]) -> int:
    return sum(map(len, orders))
