"""What the solver answers, and what a game's solver must offer. Every number is exact."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Generic, NamedTuple

from games.engine import Cards, Rules
from games.engine.rules import Decision, LabelledCode, Table
from games.solver.rank_sets import Floats, Ints


class Choice(NamedTuple):
    """One possible decision, with its expected value `ev` and its odds.

    `counts` says in how many of the equally likely `ways` each ending comes about.
    """

    decision: Any
    ev: Fraction
    ways: int
    counts: Mapping[LabelledCode, int]


@dataclass(frozen=True)
class Advice:
    """Every choice for a hand, best first. Choices of equal `ev` are equally right."""

    category: LabelledCode
    choices: Sequence[Choice]

    @property
    def best(self) -> Choice:
        return self.choices[0]


class Ending(NamedTuple):
    """One way for a hand to end. `net` is the gain, for each coin or ante."""

    name: str
    label: str
    ways: int
    net: Fraction


@dataclass(frozen=True)
class Analysis:
    """The odds of a whole game with best play, for each coin or ante."""

    endings: Sequence[Ending]
    mean_stake: Fraction

    @property
    def ways(self) -> int:
        return sum(ending.ways for ending in self.endings)

    @property
    def net(self) -> Fraction:
        return sum((each.ways * each.net for each in self.endings), Fraction()) / self.ways

    @property
    def variance(self) -> Fraction:
        squares = sum((each.ways * each.net**2 for each in self.endings), Fraction())
        return squares / self.ways - self.net**2


class Solver(ABC, Generic[Table, Decision]):
    """The solver of one game. `coins` picks the pay table's column, in a game that has columns."""

    rules: Rules[Table, Decision]
    common_ways: int  # a denominator that every decision's odds share
    endings: Sequence[str]  # the code of each way that a hand can end, as `Analysis` orders them

    @abstractmethod
    def advise(self, cards: Cards, table: Table, coins: int = 5) -> Advice:
        """Rank the choices for the cards that the player sees: their own, then the dealer's."""

    @abstractmethod
    def analyze(self, table: Table, coins: int = 5) -> Analysis: ...

    def variance_for_each_line(self, table: Table, coins: int, lines: int) -> Fraction:
        """Give the variance of a hand on so many lines, divided among them."""
        self.rules.check_lines(lines)
        return self.analyze(table, coins).variance

    def best_draws(self, table: Table, coins: int) -> tuple[Floats, Floats]:
        """Give the share of deals whose best play has each set of odds, and those odds.

        The odds are indexed [set, ending]. Only a game with several lines needs this.
        """
        raise NotImplementedError

    @abstractmethod
    def nets(self, table: Table, coins: int) -> list[Fraction]:
        """Give the net gain of each of the game's endings, in the order of `Analysis.endings`."""

    @abstractmethod
    def ways(self, hands: Sequence[Cards], decisions: Sequence[Decision]) -> Ints:
        """Count in how many of `common_ways` each ending comes about, indexed [hand, ending]."""

    @abstractmethod
    def best_decisions(self, hands: Sequence[Cards], table: Table, coins: int) -> list[Decision]:
        """Give, for each hand, the first choice that `advise` would give."""

    @abstractmethod
    def dealt(self, hands: Sequence[Cards]) -> Ints:
        """Give, for each hand, the place in `rules.categories` of the player's five cards."""

    @abstractmethod
    def ways_dealt(self) -> list[int]:
        """Count the hands of five cards in each category."""

    @abstractmethod
    def quoted_figure(self, net: Fraction) -> tuple[str, Fraction]:
        """Give the name and value of the figure that this game is quoted by."""

    @abstractmethod
    def decision_as_json(self, decision: Decision) -> dict[str, Any]: ...

    def advice_as_json(self, cards: Cards, advice: Advice) -> dict[str, Any]:
        choices = [
            {**self.decision_as_json(decision), "ev": str(ev), "ways": ways, "counts": counts}
            for decision, ev, ways, counts in advice.choices
        ]
        return {"cards": cards, "category": advice.category, "choices": choices}

    def check(self, cards: Cards) -> None:
        count, different = self.rules.cards_seen, set(cards).intersection(self.rules.deck)
        if not len(cards) == len(different) == count:
            raise ValueError(f"{self.rules.name} takes {count} different cards of its deck.")
