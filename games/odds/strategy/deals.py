"""Every deal with a given number of wild cards, and what each way to hold it is worth."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from games.engine import Cards
from games.engine.draw_poker import HOLDS, Hold, Machine
from games.odds.strategy.held_cards import Held
from games.odds.strategy.steps import PREFERENCES, Draw, Step
from games.solver.distinct_hands import Hands
from games.solver.draw_counts import cards_of_a_deal, subset_rows
from games.solver.rank_sets import WILD, Floats, Ints, rank_sets

_SUIT_STRENGTHS = 1 << WILD
_PARTS = 8  # in which the deals are taken, to spare the memory


class Followed(NamedTuple):
    """What following some steps does with each deal."""

    step: Ints
    hold: Ints  # an index into the deal's holds
    suits_matter: bool  # whether two holds of the same ranks were ever worth different amounts


class Deals:
    """The deals with `wild` wild cards, which have the last places.

    Arrays are indexed [hold, deal]. The holds are listed from `first_hold`: where there are several
    wild cards, only those that keep them all. A lone one may be thrown away, for a natural royal.
    """

    def __init__(self, machine: Machine, wild: int, hands: Hands, values: Ints) -> None:
        self.machine, self.wild, self.hands = machine, wild, hands
        self.first_hold = 32 - (32 >> wild) if wild > 1 else 0
        self.best, self._values_of_all_holds = values.max(axis=0), values
        self.values = values[self.first_hold :]
        parts = (np.array_split(each, _PARTS, axis=1) for each in (hands.ranks, hands.suits))
        rows = (each[self.first_hold :].astype(np.int16) for each in map(subset_rows, *parts))
        self.rows = np.concatenate([*rows], axis=1)
        self.row_count = int(self.rows.max(initial=0)) + 1
        self._of_each_draw: dict[tuple[Draw, int], dict[int, Held]] = {}

    @cached_property
    def held(self) -> dict[int, Held]:
        """What each row of the solver's counts is, to a player."""
        members, found = rank_sets().members, np.bincount(self.rows.ravel()).nonzero()[0]
        return {
            row: Held(
                tuple([rank + 2 for rank in members[row // 2] if rank != WILD]),
                bool(row % 2),
                members[row // 2].count(WILD),
            )
            for row in found.tolist()
        }

    @cached_property
    def worth(self) -> Floats:
        """What the holds of each row are worth, on average."""
        rows = self.rows.ravel()
        worth: Floats = np.bincount(rows, self.values.ravel()) / np.bincount(rows).clip(min=1)
        return worth

    def holds_of_the_draw(self, step: Step) -> dict[int, Held]:
        """Give the holds, by their row, that have this step's draw and size."""
        key = step.draw, step.count
        if key not in self._of_each_draw:
            holds = self.held.items()
            self._of_each_draw[key] = {row: held for row, held in holds if step.is_drawn_by(held)}
        return self._of_each_draw[key]

    def follow(self, steps: Sequence[Step]) -> Followed:
        """Follow steps to the letter, as `DrawPokerStrategist.follow` does with one deal."""
        order = np.full(self.row_count, len(steps) * PREFERENCES)
        for number, step in reversed(list(enumerate(steps))):
            for row, held in self.holds_of_the_draw(step).items():
                if step.narrows_to(self.machine, held):
                    order[row] = number * PREFERENCES + step.preference(held)
        every = np.arange(len(self.best))
        hold, first = np.zeros_like(every), np.full(len(every), np.iinfo(np.int64).max)
        for at, (rows, strengths) in enumerate(zip(self.rows, self._suit_strengths, strict=True)):
            ranking = order.take(rows) * _SUIT_STRENGTHS - strengths
            hold[ranking < first] = at
            first = np.minimum(first, ranking)
        key, value = order[self.rows[hold, every]], self.values[hold, every]
        suits_matter = any(
            ((order[rows] // 2 == key // 2) & (values != value)).any()  # the same ranks
            for rows, values in zip(self.rows, self.values, strict=True)
        )
        return Followed(key // PREFERENCES, hold, suits_matter)

    @cached_property
    def _suit_strengths(self) -> Ints:
        """Give, as bits, the ranks dealt in the suit of each hold's first card."""
        ranks, suits = (array[: 5 - self.wild] for array in self.hands[:2])
        of_place = [((suits == suit) << ranks).sum(axis=0) for suit in suits]
        of_place += [np.zeros_like(self.best)] * (self.wild + 1)  # for wild cards, and for none
        first_places = [min(hold.places, default=5) for hold in HOLDS[self.first_hold :]]
        return np.array([of_place[place] for place in first_places], np.int16)

    def best_hold(self, deal: int) -> Hold:
        return HOLDS[int(self._values_of_all_holds[:, deal].argmax())]

    def cards(self, deal: int) -> Cards:
        return cards_of_a_deal(self.machine, self.hands, deal)
