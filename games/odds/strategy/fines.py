"""Fines that the search pays for a blunder, on top of what the blunder gives up.

Only a few groups of deals carry a fine: some of those on which the card has been seen to blunder.
So fines cost the search little, and it is free to mend one blunder by making another, which the
next round of fines then mends. Many a cure takes two steps in that way. Three aces can only go
above a full house if four of a kind goes above them.
"""

from collections.abc import Iterator, Mapping
from typing import Self

import numpy as np
from numpy.typing import NDArray

from games.odds.strategy.candidates import Candidate, Order
from games.solver.rank_sets import Floats, Ints

_FIRST_FINE, _HIGHEST_FINE = 1e-4, 0.1  # as shares of all stakes
_RISE = 4  # each time that a group is blundered again
_NEW_GROUPS_FOR_A_STEP, _MOST_GROUPS = 8, 1000
_MOST_SAVINGS_KEPT = 128


class Fines:
    """The fines of one section: `amounts` by group, for a loss of more than `most` twentieths."""

    def __init__(
        self, candidates: list[Candidate], most: int, amounts: Mapping[int, float]
    ) -> None:
        self._candidates, self._most, self._by_group = candidates, most, amounts
        groups, self._amounts = np.array([*amounts], np.int32), np.array([*amounts.values()])
        self._fits = np.zeros((len(candidates), len(groups)), bool)
        self._blunders = np.zeros_like(self._fits)
        for number, each in enumerate(candidates if amounts else []):
            at = each.groups.searchsorted(groups).clip(max=len(each.groups) - 1)
            self._fits[number] = each.groups[at] == groups
            self._blunders[number] = each.worst[at] > most
        self._savings: dict[tuple[int, bytes], Floats] = {}

    def raised(self, order: Order) -> Self:
        """Give the next round's fines, which are higher wherever this order blunders."""
        amounts = dict(self._by_group)
        for groups, worst in _decided(self._candidates, order):
            blundered = groups[worst > self._most].tolist()
            new = [group for group in blundered if group not in amounts]
            for group in amounts.keys() & blundered:
                amounts[group] = min(_RISE * amounts[group], _HIGHEST_FINE)
            if len(amounts) < _MOST_GROUPS:
                some = new[:: len(new) // _NEW_GROUPS_FOR_A_STEP + 1]
                amounts |= dict.fromkeys(some, _FIRST_FINE)
        return type(self)(self._candidates, self._most, amounts) if amounts else self

    def total(self, order: Order) -> float:
        is_fined = self._blunders[[*order], :][self._deciders(order), range(len(self._amounts))]
        return float(self._amounts[is_fined].sum())

    def add_savings(self, order: Order, savings: Floats) -> None:
        """Add the fines that would be spared to `savings`, which is indexed [place, candidate]."""
        deciders = self._deciders(order)
        for place in {*deciders.tolist()}:
            decided = deciders == place
            if (key := (order[place], decided.tobytes())) not in self._savings:
                if len(self._savings) == _MOST_SAVINGS_KEPT:
                    self._savings.clear()
                self._savings[key] = self._work_out_savings(order[place], decided)
            savings[place] += self._savings[key]

    def _deciders(self, order: Order) -> Ints:
        """Give the place of the step that decides each fined group."""
        places: Ints = self._fits[[*order], :].argmax(axis=0)
        return places

    def _work_out_savings(self, number: int, decided: NDArray[np.bool_]) -> Floats:
        """Give the fines that each candidate would spare on the groups that this step decides."""
        spared = self._blunders[number, decided].astype(np.int8) - self._blunders[:, decided]
        spared *= self._fits[:, decided]
        savings: Floats = np.einsum("cg,g->c", spared, self._amounts[decided])
        return savings


def worst_loss(candidates: list[Candidate], order: Order) -> int:
    """Give the most that an order gives up on any one deal, in twentieths of the bet."""
    return max(int(worst.max(initial=0)) for _, worst in _decided(candidates, order))


def _decided(
    candidates: list[Candidate], order: Order
) -> Iterator[tuple[NDArray[np.int32], NDArray[np.uint8]]]:
    """Give the groups that each step decides, with its worst loss in each."""
    is_undecided = np.ones(len(candidates[0].groups), bool)
    for step in (candidates[number] for number in order):
        is_decided = is_undecided[step.groups]
        is_undecided[step.groups] = False
        yield step.groups[is_decided], step.worst[is_decided]
