"""What a strategy card is, and what each kind of game must offer to make and explain one."""

import random
from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Generic, NamedTuple, Self

from games.engine import Cards
from games.engine.rules import Decision, Table
from games.solver import Solver

SIZES = ("short", "full")


class CardStep(NamedTuple):
    section: str  # the hands that the step is for, such as "With one joker"; or else empty
    words: str
    example: str  # the cards of a deal that this step decides
    example_decision: str
    rule: dict[str, Any]  # what the words say, for the strategist that made the card

    @property
    def text(self) -> str:
        """The step in words that stand without their section's heading."""
        return f"{self.section}: {self.words}" if self.section else self.words


@dataclass(frozen=True, eq=False)
class StrategyCard:
    """Steps to try in order, how to read them, and the exact net gain of following them."""

    steps: list[CardStep]
    notes: list[str]
    net: Fraction
    best_net: Fraction

    @property
    def points_given_up(self) -> float:
        return float(100 * (self.best_net - self.net))

    def stored(self) -> dict[str, Any]:
        exact = {"net": str(self.net), "best_net": str(self.best_net)}
        return {"steps": [step._asdict() for step in self.steps], "notes": self.notes, **exact}

    @classmethod
    def read(cls, stored: Mapping[str, Any]) -> Self:
        steps = [CardStep(**step) for step in stored["steps"]]
        return cls(steps, stored["notes"], Fraction(stored["net"]), Fraction(stored["best_net"]))


class Strategist(ABC, Generic[Table, Decision]):
    """Makes, follows and explains the strategy cards of one game."""

    solver: Solver[Table, Decision]

    @abstractmethod
    def make_cards(self, table: Table, coins: int) -> dict[str, StrategyCard]:
        """Make the card of each of `SIZES`. This takes a few seconds."""

    @abstractmethod
    def follow(self, card: StrategyCard, cards: Cards) -> tuple[int, Decision]:
        """Give the number, from 1, of the first step that fits these cards, and what it does."""

    @abstractmethod
    def name(self, cards: Cards, decision: Decision) -> str:
        """Name a decision as a player would, such as "four to a flush"."""

    @abstractmethod
    def names(self) -> list[str]:
        """List every name that `name` can give."""

    @abstractmethod
    def deal_with(self, name: str, chance: random.Random) -> Cards:
        """Deal cards at random among those that offer a decision of this name."""

    @abstractmethod
    def describe_mistake(self, played: str, best: str) -> str:
        """Word a kind of mistake from the names of the two decisions."""

    def why_not(
        self, cards: Cards, table: Table, coins: int, usual: Decision, best: Decision
    ) -> str:
        """Say how a discard makes the card's `usual` decision worse than `best`, if one does."""
        return ""
