"""Every deal with a given number of wild cards, and what each way to hold it is worth."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from games.engine import Card, Cards
from games.engine.cards import RANKS
from games.engine.draw_poker import Machine
from games.odds.strategy.held_cards import Held
from games.odds.strategy.steps import Draw, Step, is_draw
from games.solver.distinct_hands import Hands
from games.solver.draw_counts import subset_rows
from games.solver.rank_sets import WILD, Floats, Ints, rank_sets

_PREFERENCES = 4 * 16**5  # more than any `Step.preference`
_SUIT_STRENGTHS = 1 << WILD


class Followed(NamedTuple):
    """What following some steps does with each deal."""

    step: Ints
    hold: Ints  # an index into the deal's holds
    suits_matter: bool  # whether two holds of the same ranks were ever worth different amounts


class Deals:
    """The deals with `wild` wild cards, which have the last places.

    Arrays are indexed [hold, deal]. Only the holds that keep every wild card are listed.
    """

    def __init__(self, machine: Machine, wild: int, hands: Hands, values: Ints) -> None:
        self.machine, self.wild, self.hands = machine, wild, hands
        self.first_hold = 32 - (32 >> wild)
        self.best = values.max(axis=0)
        self.values = values[self.first_hold :]
        self.rows = subset_rows(hands.ranks, hands.suits)[self.first_hold :].astype(np.int16)
        self.row_count = int(self.rows.max()) + 1
        self._of_each_draw: dict[tuple[Draw, int], dict[int, Held]] = {}

    @cached_property
    def held(self) -> dict[int, Held]:
        """What each row of the solver's counts is, to a player."""
        members, found = rank_sets().members, np.bincount(self.rows.ravel()).nonzero()[0]
        return {
            row: Held(
                tuple([rank + 2 for rank in members[row // 2] if rank != WILD]),
                bool(row % 2),
                self.wild,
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
            alike = (each for each in self.held.items() if len(each[1].ranks) == step.count)
            self._of_each_draw[key] = {row: held for row, held in alike if is_draw(step.draw, held)}
        return self._of_each_draw[key]

    def follow(self, steps: Sequence[Step]) -> Followed:
        """Follow steps to the letter, as `DrawPokerStrategist.follow` does with one deal."""
        order = np.full(self.row_count, len(steps) * _PREFERENCES)
        for number, step in reversed(list(enumerate(steps))):
            for row, held in self.holds_of_the_draw(step).items():
                if step.narrows_to(self.machine, held):
                    order[row] = number * _PREFERENCES + step.preference(held)
        ranking = (order * _SUIT_STRENGTHS)[self.rows.T]
        ranking -= self._suit_strengths.T
        hold, every = ranking.argmin(axis=1), np.arange(len(ranking))
        key, value = order[self.rows[hold, every]], self.values[hold, every]
        suits_matter = any(
            ((order[rows] // 2 == key // 2) & (values != value)).any()  # the same ranks
            for rows, values in zip(self.rows, self.values, strict=True)
        )
        return Followed(key // _PREFERENCES, hold, suits_matter)

    @cached_property
    def _suit_strengths(self) -> Ints:
        """Give, as bits, the ranks dealt in the suit of each hold's first card."""
        ranks, suits = (array[: 5 - self.wild] for array in self.hands[:2])
        of_place = [((suits == suit) << ranks).sum(axis=0) for suit in suits]
        first_places = [(hold & -hold).bit_length() - 1 for hold in range(1, len(self.rows))]
        by_hold = [np.zeros_like(self.best), *(of_place[place] for place in first_places)]
        return np.array(by_hold, np.int16)

    def cards(self, deal: int) -> Cards:
        ranks, suits = (array[: 5 - self.wild, deal].tolist() for array in self.hands[:2])
        naturals = (Card(RANKS[r] + "shcd"[s]) for r, s in zip(ranks, suits, strict=True))
        return (*naturals, *self.machine.wild_cards[: self.wild])
