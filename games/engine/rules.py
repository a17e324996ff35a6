"""What every game has: a wager, a deal, one decision and a settlement."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from enum import StrEnum
from itertools import combinations
from typing import Any, ClassVar, Generic, NamedTuple, Self, TypeVar

from games.engine.cards import Cards
from games.engine.phrases import gettext_noop
from games.engine.shuffles import SHUFFLES
from games.engine.typed_cards import read_typed_cards

SIDE_BET_CENTS = 1_00


class LabelledCode(StrEnum):
    """A name in code, with the words that a player reads for it."""

    label: str

    def __new__(cls, value: str, label: str = "") -> Self:
        term = str.__new__(cls, value)
        term._value_ = value
        term.label = label
        return term


class Wager(NamedTuple):
    """What starts a hand: some coins of one value on each line, or one ante and any side bet."""

    unit_cents: int
    units: int = 1
    lines: int = 1
    side_bet: bool = False

    @property
    def line_cents(self) -> int:
        return self.unit_cents * self.units

    @property
    def cents(self) -> int:
        """What the deal stakes on all the lines, without the side bet."""
        return self.unit_cents * self.units * self.lines

    @property
    def side_cents(self) -> int:
        return SIDE_BET_CENTS if self.side_bet else 0


class IllegalWager(ValueError):
    """A wager that the game does not take. `field` is its name in the API."""

    def __init__(self, field: str, reason: str) -> None:
        super().__init__(reason)
        self.field = field


class IllegalTable(ValueError):
    """A pay table that may not be offered. Only operators read why, so it is not translated."""


def check_prizes(
    prizes: Mapping[Any, int], most: int, unranked: Collection[Collection[LabelledCode]] = ()
) -> None:
    """Raise IllegalTable if a prize is out of range, or a higher hand pays less than a lower.

    `prizes` run from the highest hand down. Each `unranked` pair may be in either order.
    """
    for row, prize in prizes.items():
        if not 1 <= prize <= most:
            raise IllegalTable(f"{row.label} must pay from 1 to {most:,}.")
    for higher, lower in combinations(prizes, 2):
        if prizes[higher] < prizes[lower] and {higher, lower} not in unranked:
            raise IllegalTable(
                f"{higher.label} would pay {prizes[higher]:,}, "
                f"which is less than the {prizes[lower]:,} of {lower.label}, a lower hand."
            )


class Showing(NamedTuple):
    """All that the player may see of one line. `payout_cents` is None until it is settled."""

    dealt: Cards
    cards: Cards
    category: LabelledCode
    stake_cents: int
    payout_cents: int | None = None
    dealer_cards: Cards = ()
    outcome: LabelledCode | None = None


Table = TypeVar("Table")
Decision = TypeVar("Decision")


class Rules(ABC, Generic[Table, Decision]):
    """The rules of one game. A decision is stored as its `str()`, and a pay table as JSON."""

    slug: str
    name: str
    kind: ClassVar[str]  # games of one kind share their solver, API, pages and checker
    deck: Cards
    wild_cards: Cards = ()
    high_ranks: tuple[int, ...] = ()  # of which a machine pays for a single pair, ascending
    cards_seen: ClassVar[int]  # how many of the top cards the player decides on
    columns: ClassVar[Sequence[int]]  # the numbers of units that a wager may have
    line_counts: ClassVar[Sequence[int]] = (1,)  # on how many lines a wager may be played at once
    takes_a_side_bet = False  # for the jackpot of `games.engine.jackpot`
    decisions: Sequence[Decision]
    categories: type[LabelledCode]
    outcomes: ClassVar[Mapping[str, LabelledCode]] = {}
    winning_outcome: ClassVar[str] = ""  # the one with which a hand is paid by its category
    house_table: Table
    known_tables: Mapping[str, Table] = {}  # those that players know by name

    def shuffle(self, server_seed: bytes, client_seed: str, version: int) -> Cards:
        return SHUFFLES[version](self.deck, self.slug, server_seed, client_seed)

    def read_typed(self, text: str) -> Cards:
        """Read the cards that a player decides on, as people type them."""
        return read_typed_cards(text, self.deck, self.cards_seen, wild_cards=self.wild_cards)

    def check_wager(self, wager: Wager, table: Table) -> None:
        """Raise IllegalWager unless a hand may start with this wager."""
        self.check_stake(wager, table)
        self.check_lines(wager.lines)
        if wager.side_bet and not self.takes_a_side_bet:
            raise IllegalWager(
                "side_bet", gettext_noop("%(game)s has no side bet.", game=self.name)
            )

    def check_lines(self, lines: int) -> None:
        if lines in self.line_counts:
            return
        *fewer, most = self.line_counts
        if fewer:
            # Translators: As in "Double Joker is played on 1, 3, 5 or 10 lines."
            reason = gettext_noop(
                "%(game)s is played on %(fewer)s or %(most)s lines.",
                game=self.name,
                fewer=", ".join(map(str, fewer)),
                most=most,
            )
        else:
            reason = gettext_noop("%(game)s is played on one line.", game=self.name)
        raise IllegalWager("lines", reason)

    def name_of_table(self, table: Table) -> str | None:
        return next((name for name, known in self.known_tables.items() if known == table), None)

    @property
    def labels(self) -> dict[str, str]:
        """The label of each category and outcome, by its code."""
        return {each.value: each.label for each in (*self.categories, *self.outcomes.values())}

    @property
    def paid_rows(self) -> list[LabelledCode]:
        return list(self.categories)

    def ending(self, category: str, outcome: str) -> str:
        """Name what decided a settled hand's payout: its category or its outcome."""
        return category if outcome == self.winning_outcome else outcome

    def label_of_ending(self, ending: str) -> str:
        return self.labels[ending]

    @abstractmethod
    def read_table(self, terms: Mapping[str, Any]) -> Table: ...

    @abstractmethod
    def write_table(self, table: Table) -> dict[str, Any]: ...

    @abstractmethod
    def check_table(self, table: Table) -> None:
        """Raise IllegalTable unless this table may be offered."""

    @abstractmethod
    def with_prize(self, table: Table, row: LabelledCode, prize: int) -> Table:
        """Give `table` with one row changed: to this prize for each coin, or to these odds."""

    @abstractmethod
    def read_decision(self, text: str) -> Decision: ...

    @abstractmethod
    def read_export(self, hand: Mapping[str, Any]) -> tuple[Wager, str, Sequence[str]]:
        """Read the wager, the decision and the cards dealt from a hand as the API gives it."""

    @abstractmethod
    def check_stake(self, wager: Wager, table: Table) -> None:
        """Raise IllegalWager unless the game takes this many units of this value."""

    @abstractmethod
    def wagers(self, table: Table) -> list[Wager]:
        """List every wager on one line and with no side bet, the highest last."""

    @abstractmethod
    def least_wager(self, table: Table) -> Wager: ...

    @abstractmethod
    def full_stake_cents(self, wager: Wager) -> int:
        """Give the most that a hand with this wager can come to stake, without the side bet."""

    def raise_cents(self, wager: Wager, decision: Decision) -> int:
        """Give what a decision adds to the stake."""
        return 0

    @abstractmethod
    def deal(self, top: Cards, wager: Wager) -> Showing: ...

    def visible_cards(self, dealt: Cards, dealer_cards: Cards) -> Cards:
        """Give the cards that the player decided on: their own, then any dealer's up card."""
        return dealt + dealer_cards[:1]

    @abstractmethod
    def settle(self, top: Cards, wager: Wager, decision: Decision, table: Table) -> Showing: ...
