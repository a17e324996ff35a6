"""Double Joker video poker: five-card draw from 54 cards, two of them wild."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, Self

from games.engine.cards import JOKERS, STANDARD_DECK, TEN, Card, Cards, pattern
from games.engine.rules import (
    IllegalTable,
    IllegalWager,
    LabelledCode,
    Rules,
    Showing,
    Wager,
    check_prizes,
)
from games.engine.straights import best_straight

COIN_CENTS = (25, 50, 100, 500)
COIN_RULE = "A coin is worth 25, 50, 100 or 500 cents."
MAX_COINS = 5
MAX_PRIZE = 100_000
PLACES = range(5)


class Category(LabelledCode):
    """The rows of the pay table, from the top."""

    NATURAL_ROYAL_FLUSH = "natural_royal_flush", "Royal Flush, no joker"
    FIVE_OF_A_KIND = "five_of_a_kind", "Five of a Kind"
    WILD_ROYAL_FLUSH = "wild_royal_flush", "Royal Flush with a joker"
    STRAIGHT_FLUSH = "straight_flush", "Straight Flush"
    FOUR_OF_A_KIND = "four_of_a_kind", "Four of a Kind"
    FULL_HOUSE = "full_house", "Full House"
    FLUSH = "flush", "Flush"
    STRAIGHT = "straight", "Straight"
    THREE_OF_A_KIND = "three_of_a_kind", "Three of a Kind"
    TWO_PAIRS = "two_pairs", "Two Pairs"
    NOTHING = "nothing", "No prize"


def category(cards: Iterable[Card]) -> Category:
    return category_of_ranks(*pattern(cards))


@cache
def category_of_ranks(ranks: tuple[int, ...], suited: bool) -> Category:
    """The highest row that these ranks make, with jokers for the rest of five cards."""
    jokers = 5 - len(ranks)
    groups = Counter(ranks)
    of_a_kind = max(groups.values()) + jokers
    straight = best_straight(ranks) is not None

    if suited and min(ranks) >= TEN:
        return Category.WILD_ROYAL_FLUSH if jokers else Category.NATURAL_ROYAL_FLUSH
    if of_a_kind == 5:
        return Category.FIVE_OF_A_KIND
    if suited and straight:
        return Category.STRAIGHT_FLUSH
    if of_a_kind == 4:
        return Category.FOUR_OF_A_KIND
    if len(groups) == 2:
        return Category.FULL_HOUSE
    if suited:
        return Category.FLUSH
    if straight:
        return Category.STRAIGHT
    if of_a_kind == 3:
        return Category.THREE_OF_A_KIND
    return Category.TWO_PAIRS if len(groups) == 3 else Category.NOTHING


@dataclass(frozen=True, slots=True)
class Hold:
    """The places kept, 0 to 4 from the left."""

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
    stock = iter(top[5:])
    return tuple([top[place] if place in hold.places else next(stock) for place in PLACES])


@dataclass(frozen=True)
class PayTable:
    """Prizes in coins, stake included, for a bet of one to five coins."""

    prizes: Mapping[Category, Sequence[int]]

    def prize(self, made: Category, coins: int) -> int:
        return 0 if made is Category.NOTHING else self.prizes[made][coins - 1]


HOUSE_TABLE = PayTable(
    {
        Category.NATURAL_ROYAL_FLUSH: (400, 800, 1200, 1600, 3000),
        Category.FIVE_OF_A_KIND: (100, 200, 300, 400, 500),
        Category.WILD_ROYAL_FLUSH: (50, 100, 150, 200, 250),
        Category.STRAIGHT_FLUSH: (25, 50, 75, 100, 125),
        Category.FOUR_OF_A_KIND: (8, 16, 24, 32, 40),
        Category.FULL_HOUSE: (5, 10, 15, 20, 25),
        Category.FLUSH: (4, 8, 12, 16, 20),
        Category.STRAIGHT: (3, 6, 9, 12, 15),
        Category.THREE_OF_A_KIND: (2, 4, 6, 8, 10),
        Category.TWO_PAIRS: (1, 2, 3, 4, 5),
    }
)


class DoubleJoker(Rules[PayTable, Hold]):
    slug = "double-joker"
    name = "Double Joker"
    wager_name = "bet"
    deck = STANDARD_DECK + JOKERS
    categories = Category
    house_table = HOUSE_TABLE

    @property
    def paid_rows(self) -> list[LabelledCode]:
        return list(HOUSE_TABLE.prizes)

    def read_table(self, terms: Mapping[str, Any]) -> PayTable:
        prizes = terms["prizes"]
        return PayTable({row: tuple(prizes[row]) for row in HOUSE_TABLE.prizes})

    def write_table(self, table: PayTable) -> dict[str, Any]:
        return {"prizes": {row.value: list(prizes) for row, prizes in table.prizes.items()}}

    def check_table(self, table: PayTable) -> None:
        for coins in range(1, MAX_COINS + 1):
            column = {row: table.prize(row, coins) for row in table.prizes}
            try:
                check_prizes(
                    column, MAX_PRIZE, {Category.FIVE_OF_A_KIND, Category.WILD_ROYAL_FLUSH}
                )
            except IllegalTable as error:
                raise IllegalTable(f"In column {coins}, {error}") from None
        for row, prizes in table.prizes.items():
            if list(prizes) != sorted(prizes):
                raise IllegalTable(f"{row.label} would pay less for more coins.")

    def with_prize(self, table: PayTable, row: LabelledCode, prize: int) -> PayTable:
        prizes = tuple(prize * coins for coins in range(1, MAX_COINS + 1))
        return PayTable({**table.prizes, Category(row): prizes})

    def read_decision(self, text: str) -> Hold:
        if text not in _HOLDS:
            raise ValueError(f"{text!r} is not a hold.")
        return _HOLDS[text]

    def read_export(self, hand: Mapping[str, Any]) -> tuple[Wager, str, Sequence[str]]:
        hold = " ".join(["hold", *map(str, hand["hold"])])
        return Wager(hand["coin_cents"], hand["coins"]), hold, hand["dealt"]

    def check_wager(self, wager: Wager, table: PayTable) -> None:
        if wager.unit_cents not in COIN_CENTS:
            raise IllegalWager("coin_cents", COIN_RULE)
        if not 1 <= wager.units <= MAX_COINS:
            raise IllegalWager("coins", "A bet is 1 to 5 coins.")

    def wagers(self, table: PayTable) -> list[Wager]:
        return [Wager(cents, coins) for cents in COIN_CENTS for coins in range(1, MAX_COINS + 1)]

    def least_wager(self, table: PayTable) -> Wager:
        return Wager(COIN_CENTS[0])

    def full_stake_cents(self, wager: Wager) -> int:
        return wager.cents

    def deal(self, top: Cards, wager: Wager) -> Showing:
        return Showing(top[:5], top[:5], category(top[:5]), wager.cents)

    def settle(self, top: Cards, wager: Wager, decision: Hold, table: PayTable) -> Showing:
        cards = draw(top, decision)
        made = category(cards)
        payout_cents = table.prize(made, wager.units) * wager.unit_cents
        return Showing(top[:5], cards, made, wager.cents, payout_cents)
