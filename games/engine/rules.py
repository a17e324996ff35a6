"""What every game has: a wager, a deal, one decision and a settlement."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from enum import StrEnum
from itertools import combinations
from typing import Any, ClassVar, Generic, NamedTuple, Self, TypeVar

from games.engine.cards import Cards, write_cards
from games.engine.shuffle import shuffle


class LabelledCode(StrEnum):
    """A name in code, with the words that a player reads for it."""

    label: str

    def __new__(cls, value: str, label: str = "") -> Self:
        term = str.__new__(cls, value)
        term._value_ = value
        term.label = label
        return term


class Wager(NamedTuple):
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


class IllegalTable(ValueError):
    """A pay table that may not be offered."""


def check_prizes(
    prizes: Mapping[Any, int], most: int, unranked: Collection[LabelledCode] = ()
) -> None:
    """`prizes` run from the highest hand down. The `unranked` rows may be in either order."""
    for row, prize in prizes.items():
        if not 1 <= prize <= most:
            raise IllegalTable(f"{row.label} must pay from 1 to {most:,}.")
    for higher, lower in combinations(prizes, 2):
        if prizes[higher] < prizes[lower] and not (higher in unranked and lower in unranked):
            raise IllegalTable(
                f"{higher.label} would pay {prizes[higher]:,}, "
                f"which is less than the {prizes[lower]:,} of {lower.label}, a lower hand."
            )


# The fields of a stored hand that follow from the deck and the decision.
RECORDED = ("dealt", "cards", "dealer_cards", "category", "outcome", "stake_cents", "payout_cents")


class Showing(NamedTuple):
    """All that the player may see of a hand. `payout_cents` is None until it is settled."""

    dealt: Cards
    cards: Cards
    category: LabelledCode
    stake_cents: int
    payout_cents: int | None = None
    dealer_cards: Cards = ()
    outcome: LabelledCode | None = None

    def recorded(self) -> tuple[Any, ...]:
        """As it is stored, in the order of `RECORDED`."""
        dealt, cards, category, stake_cents, payout_cents, dealer_cards, outcome = self
        spelled = write_cards(dealt), write_cards(cards), write_cards(dealer_cards)
        return *spelled, str(category), str(outcome or ""), stake_cents, payout_cents

    def as_record(self) -> dict[str, Any]:
        return dict(zip(RECORDED, self.recorded(), strict=True))


Table = TypeVar("Table")
Decision = TypeVar("Decision")


class Rules(ABC, Generic[Table, Decision]):
    """One game. A decision is stored as its `str()`, and a pay table as JSON."""

    slug: ClassVar[str]
    name: ClassVar[str]
    wager_name: ClassVar[str]  # what players call the wager that starts a hand
    deck: ClassVar[Cards]
    categories: ClassVar[type[LabelledCode]]
    outcomes: ClassVar[Mapping[str, LabelledCode]] = {}
    winning_outcome: ClassVar[str] = ""  # the one with which a hand is paid by its category
    house_table: Table

    def shuffle(self, server_seed: bytes, client_seed: str) -> Cards:
        return shuffle(self.deck, self.slug, server_seed, client_seed)

    @property
    def paid_rows(self) -> list[LabelledCode]:
        return list(self.categories)

    def ending(self, category: str, outcome: str) -> str:
        """The name of what decided a settled hand's payout."""
        return category if outcome == self.winning_outcome else outcome

    @abstractmethod
    def read_table(self, terms: Mapping[str, Any]) -> Table: ...

    @abstractmethod
    def write_table(self, table: Table) -> dict[str, Any]: ...

    @abstractmethod
    def check_table(self, table: Table) -> None:
        """Raise IllegalTable unless this table may be offered."""

    @abstractmethod
    def with_prize(self, table: Table, row: LabelledCode, prize: int) -> Table:
        """`table` with one row changed: to this prize for each coin, or to these odds."""

    @abstractmethod
    def read_decision(self, text: str) -> Decision: ...

    @abstractmethod
    def read_export(self, hand: Mapping[str, Any]) -> tuple[Wager, str, Sequence[str]]:
        """The wager, the decision and the cards dealt, from a hand as the API gives it."""

    @abstractmethod
    def check_wager(self, wager: Wager, table: Table) -> None:
        """Raise IllegalWager unless a hand may start with this wager."""

    @abstractmethod
    def wagers(self, table: Table) -> list[Wager]:
        """Every wager that a hand may start with, the highest last."""

    @abstractmethod
    def least_wager(self, table: Table) -> Wager: ...

    @abstractmethod
    def full_stake_cents(self, wager: Wager) -> int:
        """The most that a hand with this wager can come to stake."""

    def raise_cents(self, wager: Wager, decision: Decision) -> int:
        """What a decision adds to the stake."""
        return 0

    @abstractmethod
    def deal(self, top: Cards, wager: Wager) -> Showing: ...

    def visible_cards(self, dealt: Cards, dealer_cards: Cards) -> Cards:
        """What the player had to decide on: their own cards, then the dealer's up card if any."""
        return dealt + dealer_cards[:1]

    @abstractmethod
    def settle(self, top: Cards, wager: Wager, decision: Decision, table: Table) -> Showing: ...
