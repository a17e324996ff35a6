"""What a strategy card is, and what each kind of game must offer to make and follow one."""

import random
from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from enum import IntEnum, StrEnum, auto
from fractions import Fraction
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, Self

from games.engine import Card, Cards
from games.engine.rules import Decision, Table
from games.odds.strategy.plays import Play

if TYPE_CHECKING:
    from games.solver import Solver

SIZES = ("short", "full")
ANY_ACE_KING = (0,)  # as the `least` of a step of Stud's card


class TooManyChoices(ValueError):
    """So many holds are close under a pay table that the search for its card is too large."""


class UpCard(IntEnum):
    """What a step of Stud's card asks of the dealer's up card."""

    MATCHES = 0
    ACE_OR_KING = 1
    BELOW_THE_FOURTH = 2
    ANY = 3


class Note(StrEnum):
    """A note on how to read a card."""

    HOW_TO_HOLD = auto()
    HOW_TO_HOLD_OR_LOWEST = auto()
    MOST_OPEN = auto()
    WILD_CARDS = auto()
    WILD_CARDS_OR_ROYAL = auto()
    HIGH_CARDS = auto()
    DRAWS = auto()
    GAPS = auto()
    OPEN_ENDED = auto()
    OR_BETTER = auto()
    SUITS = auto()
    HOW_TO_BET = auto()
    ACE_KING_OR_BETTER = auto()


class CardStep(NamedTuple):
    example: str  # the cards of a deal that this step decides
    example_decision: str
    rule: dict[str, Any]  # a stored `Step`; in Stud, any `up_card` and the `least` hand

    @property
    def wild(self) -> int:
        """The number of wild cards that the step is for. A card has a section for each."""
        return int(self.rule.get("wild", 0))


class WorstHand(NamedTuple):
    """The deal on which following a card gives up most."""

    cards: str
    decision: str  # the card's
    best_decision: str
    cost: Fraction  # as a share of the bet, or in Stud's antes

    def stored(self) -> dict[str, str]:
        return {name: str(value) for name, value in self._asdict().items()}

    @classmethod
    def read(cls, stored: Mapping[str, Any]) -> Self:
        return cls(**{**stored, "cost": Fraction(stored["cost"])})


@dataclass(frozen=True, eq=False)
class StrategyCard:
    """Steps to try in order, how to read them, and exactly what following them comes to.

    A card that was stored by an earlier release has neither `agreement` nor `worst`.
    """

    steps: list[CardStep]
    notes: list[Note]
    net: Fraction
    best_net: Fraction
    agreement: Fraction | None  # the share of all deals that it plays as well as can be
    worst: WorstHand | None  # None too if it never errs

    def stored(self) -> dict[str, Any]:
        return {
            "steps": [step._asdict() for step in self.steps],
            "notes": self.notes,
            "net": str(self.net),
            "best_net": str(self.best_net),
            "agreement": None if self.agreement is None else str(self.agreement),
            "worst": self.worst and self.worst.stored(),
        }

    @classmethod
    def read(cls, stored: Mapping[str, Any]) -> Self:
        agreement, worst = stored.get("agreement"), stored.get("worst")
        return cls(
            [CardStep(**step) for step in stored["steps"]],
            [*map(Note, stored["notes"])],
            Fraction(stored["net"]),
            Fraction(stored["best_net"]),
            Fraction(agreement) if agreement else None,
            WorstHand.read(worst) if worst else None,
        )


class Penalty(StrEnum):
    """What a discard could have helped the held cards to make."""

    FLUSH = auto()
    HIGH_PAIR = auto()
    STRAIGHT = auto()


class PenaltyCard(NamedTuple):
    card: Card
    penalty: Penalty


class Strategist(ABC, Generic[Table, Decision]):
    """Makes and follows the strategy cards of one game, and classifies its decisions."""

    solver: "Solver[Table, Decision]"

    @abstractmethod
    def make_cards(self, table: Table, coins: int) -> dict[str, StrategyCard]:
        """Make the card of each of `SIZES`. This takes a few seconds."""

    @abstractmethod
    def follow(self, card: StrategyCard, cards: Cards) -> tuple[int, Decision]:
        """Find the first step that fits these cards: its number, from 1, and its decision."""

    @abstractmethod
    def classify(self, cards: Cards, decision: Decision) -> Play:
        """Classify a decision as a player would, for example as four to a flush."""

    @abstractmethod
    def plays(self) -> list[Play]:
        """List every possible kind of play."""

    @abstractmethod
    def deal_with(self, play: Play, chance: random.Random) -> Cards:
        """Deal cards at random among those that offer this play."""

    def penalty_card(
        self, cards: Cards, table: Table, coins: int, usual: Decision, best: Decision
    ) -> PenaltyCard | None:
        """Find the discard that makes the card's `usual` decision worse than `best`, if any."""
        return None
