"""What every game has: a wager, a deal, one decision and a settlement."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, ClassVar, Generic, Self, TypeVar

from games.engine.cards import Cards, write_cards
from games.engine.shuffle import shuffle


class Term(StrEnum):
    """A name in code, with the words that a player reads for it."""

    label: str

    def __new__(cls, value: str, label: str = "") -> Self:
        term = str.__new__(cls, value)
        term._value_ = value
        term.label = label
        return term


@dataclass(frozen=True, slots=True)
class Wager:
    """What starts a hand: some coins of one value, or one ante."""

    unit_cents: int
    units: int = 1

    @property
    def cents(self) -> int:
        return self.unit_cents * self.units


class IllegalWager(ValueError):
    """A wager that the game does not take. `field` is its name in the API."""

    def __init__(self, field: str, reason: str) -> None:
        super().__init__(reason)
        self.field = field


@dataclass(frozen=True, slots=True)
class Showing:
    """All that the player may see of a hand. `payout_cents` is None until it is settled."""

    dealt: Cards
    cards: Cards
    category: Term
    stake_cents: int
    payout_cents: int | None = None
    dealer_cards: Cards = ()
    outcome: Term | None = None

    def as_record(self) -> dict[str, Any]:
        """The fields of a stored hand that follow from the deck and the decision."""
        return {
            "dealt": write_cards(self.dealt),
            "cards": write_cards(self.cards),
            "dealer_cards": write_cards(self.dealer_cards),
            "category": self.category.value,
            "outcome": self.outcome.value if self.outcome else "",
            "stake_cents": self.stake_cents,
            "payout_cents": self.payout_cents,
        }


Table = TypeVar("Table")
Decision = TypeVar("Decision")


class Rules(ABC, Generic[Table, Decision]):
    """One game. A decision is stored as its `str()`, and a pay table as JSON."""

    slug: ClassVar[str]
    name: ClassVar[str]
    deck: ClassVar[Cards]
    categories: ClassVar[type[Term]]
    outcomes: ClassVar[Mapping[str, Term]] = {}
    house_table: Table

    def shuffle(self, server_seed: bytes, client_seed: str) -> Cards:
        return shuffle(self.deck, self.slug, server_seed, client_seed)

    @property
    def paid_rows(self) -> list[Term]:
        return list(self.categories)

    @abstractmethod
    def read_table(self, terms: Mapping[str, Any]) -> Table: ...

    @abstractmethod
    def write_table(self, table: Table) -> dict[str, Any]: ...

    @abstractmethod
    def with_prize(self, table: Table, row: Term, prize: int) -> Table:
        """`table` with one row changed: to this prize for each coin, or to these odds."""

    @abstractmethod
    def read_decision(self, text: str) -> Decision: ...

    @abstractmethod
    def check_wager(self, wager: Wager, table: Table) -> None:
        """Raise IllegalWager unless a hand may start with this wager."""

    @abstractmethod
    def full_stake_cents(self, wager: Wager) -> int:
        """The most that a hand with this wager can come to stake."""

    @abstractmethod
    def deal(self, top: Cards, wager: Wager) -> Showing: ...

    def seen(self, dealt: Cards, dealer_cards: Cards) -> Cards:
        """What the player had to decide on: their own cards, then the dealer's up card if any."""
        return dealt + dealer_cards[:1]

    @abstractmethod
    def settle(self, top: Cards, wager: Wager, decision: Decision, table: Table) -> Showing: ...
