"""Video poker: bet coins, be dealt five cards, hold any of them and draw once.

Every machine plays by this code. What sets one apart is its definition, in `machines/`.
"""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import count
from operator import itemgetter
from typing import Any, NamedTuple, Self

from games.engine.cards import STANDARD_DECK, Card, Cards, ranks_and_suitedness
from games.engine.hand_patterns import OfAKind, Pattern, RoyalFlush, Shape
from games.engine.phrases import gettext_noop
from games.engine.rules import (
    IllegalTable,
    IllegalWager,
    LabelledCode,
    Rules,
    Showing,
    Wager,
    check_prizes,
)

COIN_CENTS = (25, 50, 100, 500)
COIN_RULE = gettext_noop("A coin is worth 25, 50, 100 or 500 cents.")
MAX_COINS = 5
MAX_PRIZE = 100_000
PLACES = range(5)
NOTHING = "nothing"  # every machine's category for a hand that fits no row


@dataclass(frozen=True, slots=True)
class Hold:
    """The places of the cards that a player keeps, 0 to 4 from the left."""

    places: frozenset[int]

    def __post_init__(self) -> None:
        if not self.places.issubset(PLACES):
            raise ValueError("The places of a hold are 0 to 4.")

    @classmethod
    def of(cls, *places: int) -> Self:
        return cls(frozenset(places))

    def __str__(self) -> str:
        return " ".join(["hold", *map(str, sorted(self.places))])


# Bit i of a hold's number is set when place i is kept.
HOLDS = [Hold(frozenset(p for p in PLACES if number >> p & 1)) for number in range(32)]
_HOLDS = {str(hold): hold for hold in HOLDS}


def draw(top: Cards, hold: Hold) -> Cards:
    return _picker(hold.places)(top)


@cache
def _picker(held: frozenset[int]) -> Callable[[Cards], Cards]:
    """Pick the held cards in their places, and the next cards of the deck in the others."""
    stock = count(5)
    return itemgetter(*(place if place in held else next(stock) for place in PLACES))


@dataclass(frozen=True)
class PayTable:
    """Prizes in coins, stake included, for a bet of one to five coins."""

    prizes: Mapping[Any, Sequence[int]]

    def prize(self, made: LabelledCode, coins: int) -> int:
        return 0 if made == NOTHING else self.prizes[made][coins - 1]

    def with_five_coin_prize(self, row: LabelledCode, prize: int) -> "PayTable":
        """Give this table with another prize for five coins, as a progressive meter sets it."""
        return PayTable({**self.prizes, row: (*self.prizes[row][:-1], prize)})


class Row(NamedTuple):
    """A row of a machine's pay table, with the prizes that a new site starts with."""

    category: LabelledCode
    pattern: Pattern
    house_prizes: Sequence[int]


# The natural royal of every table that players know by name.
USUAL_ROYAL = (250, 500, 750, 1000, 4000)


def per_coin(prize: int, on_five_coins: int | None = None) -> tuple[int, ...]:
    """Give a row's prizes for one to five coins. The fifth coin may earn a bonus."""
    return (*(prize * coins for coins in range(1, MAX_COINS)), on_five_coins or prize * MAX_COINS)


class Machine(Rules[PayTable, Hold]):
    """One video poker game.

    The deck is the usual 52 cards and then `jokers`. The jokers are wild, and so is every card
    of `wild_rank`. `rows` run from the highest hand down. A pay table must not pay a higher row
    less than a lower one, unless the two are one of the `unranked_pairs`. `known_tables` gives each
    table that players know by name as the prizes per coin in which it differs from the house's,
    and each has the `USUAL_ROYAL`.
    """

    kind = "draw-poker"
    cards_seen = 5
    columns = range(1, MAX_COINS + 1)
    line_counts = (1, 3, 5, 10)
    decisions = HOLDS

    def __init__(
        self,
        slug: str,
        name: str,
        rows: Sequence[Row],
        jokers: Cards = (),
        wild_rank: int | None = None,
        unranked_pairs: Collection[Collection[LabelledCode]] = (),
        known_tables: Mapping[str, Mapping[str, int]] | None = None,
    ) -> None:
        self.slug, self.name, self.rows, self.unranked_pairs = slug, name, rows, unranked_pairs
        self.jokers, self.wild_rank = jokers, wild_rank
        self.deck = STANDARD_DECK + jokers
        self.wild_cards = tuple(card for card in STANDARD_DECK if card.rank == wild_rank) + jokers
        pairs = (p for _, p, _ in rows if isinstance(p, OfAKind) and p.count == 2)
        self.high_ranks = tuple(sorted({rank for pair in pairs for rank in pair.ranks}))
        self.house_table = PayTable({row.category: row.house_prizes for row in rows})
        self.categories = type(rows[0].category)
        royals = {row.category: USUAL_ROYAL for row in rows if row.pattern == RoyalFlush()}
        self.known_tables = {
            name: PayTable({**self.house_table.prizes, **royals, **self._per_coin(prizes)})
            for name, prizes in (known_tables or {}).items()
        }
        if list(self.categories) != [*self.paid_rows, NOTHING]:
            raise ValueError(f"{name} must have its rows as categories, and then {NOTHING!r}.")

    @property
    def paid_rows(self) -> list[LabelledCode]:
        return [row.category for row in self.rows]

    def category(self, cards: Iterable[Card]) -> LabelledCode:
        natural_ranks, is_suited = ranks_and_suitedness(cards, self.wild_cards)
        return self.category_of_ranks(natural_ranks, is_suited)

    @cache  # noqa: B019  # machines are few, and last as long as the process
    def category_of_ranks(self, natural_ranks: tuple[int, ...], is_suited: bool) -> LabelledCode:
        hand = Shape(natural_ranks, is_suited)
        for row in self.rows:
            if row.pattern.fits(hand):
                return row.category
        return self.categories(NOTHING)

    def read_table(self, terms: Mapping[str, Any]) -> PayTable:
        prizes = terms["prizes"]
        return PayTable({row: tuple(prizes[row]) for row in self.house_table.prizes})

    def write_table(self, table: PayTable) -> dict[str, Any]:
        return {"prizes": {row.value: list(prizes) for row, prizes in table.prizes.items()}}

    def check_table(self, table: PayTable) -> None:
        for coins in self.columns:
            column = {row: table.prize(row, coins) for row in table.prizes}
            try:
                check_prizes(column, MAX_PRIZE, self.unranked_pairs)
            except IllegalTable as error:
                raise IllegalTable(f"In column {coins}, {error}") from None
        for row, prizes in table.prizes.items():
            if list(prizes) != sorted(prizes):
                raise IllegalTable(f"{row.label} would pay less for more coins.")

    def with_prize(self, table: PayTable, row: LabelledCode, prize: int) -> PayTable:
        return PayTable({**table.prizes, **self._per_coin({row: prize})})

    def _per_coin(self, prizes: Mapping[str, int]) -> dict[LabelledCode, tuple[int, ...]]:
        return {self.categories(row): per_coin(prize) for row, prize in prizes.items()}

    def read_decision(self, text: str) -> Hold:
        if text not in _HOLDS:
            raise ValueError(f"{text!r} is not a hold.")
        return _HOLDS[text]

    def read_export(self, hand: Mapping[str, Any]) -> tuple[Wager, str, Sequence[str]]:
        hold = " ".join(["hold", *map(str, hand["hold"])])
        return Wager(hand["coin_cents"], hand["coins"], hand.get("lines", 1)), hold, hand["dealt"]

    def check_stake(self, wager: Wager, table: PayTable) -> None:
        if wager.unit_cents not in COIN_CENTS:
            raise IllegalWager("coin_cents", COIN_RULE)
        if not 1 <= wager.units <= MAX_COINS:
            raise IllegalWager("coins", gettext_noop("A bet is 1 to 5 coins."))

    def wagers(self, table: PayTable) -> list[Wager]:
        return [Wager(cents, coins) for cents in COIN_CENTS for coins in range(1, MAX_COINS + 1)]

    def least_wager(self, table: PayTable) -> Wager:
        return Wager(COIN_CENTS[0])

    def full_stake_cents(self, wager: Wager) -> int:
        return wager.cents

    def deal(self, top: Cards, wager: Wager) -> Showing:
        return Showing(top[:5], top[:5], self.category(top[:5]), wager.line_cents)

    def settle(self, top: Cards, wager: Wager, decision: Hold, table: PayTable) -> Showing:
        cards = draw(top, decision)
        made = self.category(cards)
        payout_cents = table.prize(made, wager.units) * wager.unit_cents
        return Showing(top[:5], cards, made, wager.line_cents, payout_cents)
