"""Caribbean Stud: five cards against the dealer's five. Fold, or bet twice the ante."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cache
from typing import Any, NamedTuple

from games.engine.cards import (
    ACE,
    KING,
    STANDARD_DECK,
    Card,
    Cards,
    best_straight,
    ranks_and_suitedness,
)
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
from games.engine.typed_cards import read_typed_cards

ANTES_AFTER_THE_BET = 3
MAX_ODDS = 1_000
MAX_ANTE_CENTS = 1_000_00


class Category(LabelledCode):
    """The categories of a poker hand, from the highest down."""

    ROYAL_FLUSH = "royal_flush", gettext_noop("Royal Flush")
    STRAIGHT_FLUSH = "straight_flush", gettext_noop("Straight Flush")
    FOUR_OF_A_KIND = "four_of_a_kind", gettext_noop("Four of a Kind")
    FULL_HOUSE = "full_house", gettext_noop("Full House")
    FLUSH = "flush", gettext_noop("Flush")
    STRAIGHT = "straight", gettext_noop("Straight")
    THREE_OF_A_KIND = "three_of_a_kind", gettext_noop("Three of a Kind")
    TWO_PAIRS = "two_pairs", gettext_noop("Two Pairs")
    PAIR = "pair", gettext_noop("Pair")
    HIGH_CARD = "high_card", gettext_noop("High Card")


HANDS_OF_A_CATEGORY: dict[str, int] = {
    Category.ROYAL_FLUSH: 4,
    Category.STRAIGHT_FLUSH: 36,
    Category.FOUR_OF_A_KIND: 624,
    Category.FULL_HOUSE: 3_744,
    Category.FLUSH: 5_108,
    Category.STRAIGHT: 10_200,
    Category.THREE_OF_A_KIND: 54_912,
    Category.TWO_PAIRS: 123_552,
    Category.PAIR: 1_098_240,
    Category.HIGH_CARD: 1_302_540,
}


class Outcome(LabelledCode):
    # Translators: How a hand ended: the player gave it up.
    FOLDED = "folded", gettext_noop("Folded")
    DEALER_DOES_NOT_QUALIFY = "dealer_does_not_qualify", gettext_noop("Dealer does not qualify")
    DEALER_WINS = "dealer_wins", gettext_noop("Dealer wins")
    # Translators: A tie with the dealer.
    PUSH = "push", gettext_noop("Push")
    PLAYER_WINS = "player_wins", gettext_noop("Player wins")


class Action(StrEnum):
    BET = "bet"
    FOLD = "fold"


_TIERS = tuple(reversed(Category))
_BY_SHAPE: dict[tuple[int, ...], Category] = {
    (4, 1): Category.FOUR_OF_A_KIND,
    (3, 2): Category.FULL_HOUSE,
    (3, 1, 1): Category.THREE_OF_A_KIND,
    (2, 2, 1): Category.TWO_PAIRS,
    (2, 1, 1, 1): Category.PAIR,
    (1, 1, 1, 1, 1): Category.HIGH_CARD,
}


class Strength(NamedTuple):
    """A hand's strength. It compares by category, then the ranks that make it, then the rest."""

    tier: int
    ranks: tuple[int, ...]

    @property
    def category(self) -> Category:
        return _TIERS[self.tier]


ACE_KING = Strength(_TIERS.index(Category.HIGH_CARD), (ACE, KING))


def strength(cards: Sequence[Card]) -> Strength:
    return strength_of_ranks(*ranks_and_suitedness(cards))


@cache
def strength_of_ranks(ranks: tuple[int, ...], suited: bool) -> Strength:
    groups = Counter(ranks)
    telling = tuple(sorted(groups, key=lambda rank: (groups[rank], rank), reverse=True))
    top = best_straight(ranks)
    if top is None:
        made = Category.FLUSH if suited else _BY_SHAPE[tuple(groups[rank] for rank in telling)]
        return Strength(_TIERS.index(made), telling)
    if suited:
        made = Category.ROYAL_FLUSH if top == ACE else Category.STRAIGHT_FLUSH
        return Strength(_TIERS.index(made), (top,))
    return Strength(_TIERS.index(Category.STRAIGHT), (top,))


def showdown(player: Strength, dealer: Strength) -> Outcome:
    if dealer < ACE_KING:
        return Outcome.DEALER_DOES_NOT_QUALIFY
    if player == dealer:
        return Outcome.PUSH
    return Outcome.PLAYER_WINS if player > dealer else Outcome.DEALER_WINS


@dataclass(frozen=True)
class PayTable:
    """What a winning bet is paid, to one, and the limits on the ante."""

    odds: Mapping[Category, int]
    min_ante_cents: int = 1_00
    max_ante_cents: int = 100_00

    def payout_in_antes(self, outcome: Outcome, made: Category) -> int:
        match outcome:
            case Outcome.FOLDED | Outcome.DEALER_WINS:
                return 0
            case Outcome.PUSH:
                return 3
            case Outcome.DEALER_DOES_NOT_QUALIFY:
                return 4
            case Outcome.PLAYER_WINS:
                return 4 + 2 * self.odds[made]


HOUSE_TABLE = PayTable(
    {
        Category.ROYAL_FLUSH: 100,
        Category.STRAIGHT_FLUSH: 50,
        Category.FOUR_OF_A_KIND: 20,
        Category.FULL_HOUSE: 7,
        Category.FLUSH: 5,
        Category.STRAIGHT: 4,
        Category.THREE_OF_A_KIND: 3,
        Category.TWO_PAIRS: 2,
        Category.PAIR: 1,
        Category.HIGH_CARD: 1,
    }
)


class CaribbeanStud(Rules[PayTable, Action]):
    slug = "caribbean-stud"
    name = "Caribbean Stud"
    kind = "caribbean-stud"
    deck = STANDARD_DECK
    cards_seen = 6
    columns = (1,)
    decisions = tuple(Action)
    categories = Category
    outcomes = {outcome.value: outcome for outcome in Outcome}
    winning_outcome = Outcome.PLAYER_WINS.value
    house_table = HOUSE_TABLE
    takes_a_side_bet = True

    def label_of_ending(self, ending: str) -> str:
        label = self.labels[ending]
        if ending in self.outcomes:
            return label
        # Translators: The hand is a row of the pay table, so choose a form that needs no agreement.
        return gettext_noop("Wins with %(hand)s", hand=label)

    def read_table(self, terms: Mapping[str, Any]) -> PayTable:
        odds = {row: terms["odds"][row] for row in Category}
        return PayTable(odds, terms["min_ante_cents"], terms["max_ante_cents"])

    def write_table(self, table: PayTable) -> dict[str, Any]:
        return {
            "odds": {row.value: odds for row, odds in table.odds.items()},
            "min_ante_cents": table.min_ante_cents,
            "max_ante_cents": table.max_ante_cents,
        }

    def check_table(self, table: PayTable) -> None:
        check_prizes(table.odds, MAX_ODDS)
        low, high = table.min_ante_cents, table.max_ante_cents
        if low % 100 or high % 100 or not 1_00 <= low <= high <= MAX_ANTE_CENTS:
            raise IllegalTable(
                f"The limits on the ante must be whole dollars from $1 to "
                f"${MAX_ANTE_CENTS // 100:,}, with the minimum no higher than the maximum."
            )

    def with_prize(self, table: PayTable, row: LabelledCode, prize: int) -> PayTable:
        return replace(table, odds={**table.odds, Category(row): prize})

    def read_typed(self, text: str) -> Cards:
        """Read the player's five cards and then the up card, which may follow a `vs`."""
        versus = r"(?i)\b(?:vs?\b\.?|(?:versus|against|contra|gegen)\b)"
        own, *dealers = re.split(versus, text, maxsplit=1)
        in_all = gettext_noop(
            "Give %(count)s cards, not %(given)s. The dealer's up card comes last."
        )
        cards = read_typed_cards(" ".join([own, *dealers]), self.deck, 6, in_all)
        if dealers:
            before = gettext_noop("Give %(count)s cards, not %(given)s. Your own come before “vs”.")
            read_typed_cards(own, self.deck, 5, before)
        return cards

    def read_decision(self, text: str) -> Action:
        return Action(text)

    def read_export(self, hand: Mapping[str, Any]) -> tuple[Wager, str, Sequence[str]]:
        action = Action.FOLD if hand["outcome"] == Outcome.FOLDED else Action.BET
        return Wager(hand["ante_cents"], lines=hand.get("lines", 1)), action, hand["cards"]

    def check_stake(self, wager: Wager, table: PayTable) -> None:
        low, high = table.min_ante_cents, table.max_ante_cents
        if wager.units != 1 or wager.unit_cents % 100 or not low <= wager.unit_cents <= high:
            reason = gettext_noop(
                "An ante is $%(least)s to $%(most)s, in whole dollars.",
                least=low // 100,
                most=high // 100,
            )
            raise IllegalWager("ante_cents", reason)

    def wagers(self, table: PayTable) -> list[Wager]:
        return [
            Wager(cents) for cents in range(table.min_ante_cents, table.max_ante_cents + 1, 100)
        ]

    def least_wager(self, table: PayTable) -> Wager:
        return Wager(table.min_ante_cents)

    def full_stake_cents(self, wager: Wager) -> int:
        return ANTES_AFTER_THE_BET * wager.cents

    def raise_cents(self, wager: Wager, decision: Action) -> int:
        return self.full_stake_cents(wager) - wager.cents if decision is Action.BET else 0

    def deal(self, top: Cards, wager: Wager) -> Showing:
        cards = top[:5]
        return Showing(cards, cards, strength(cards).category, wager.cents, dealer_cards=top[5:6])

    def settle(self, top: Cards, wager: Wager, decision: Action, table: PayTable) -> Showing:
        cards, dealer_cards = top[:5], top[5:]
        player = strength(cards)
        if decision is Action.FOLD:
            outcome, stake_cents = Outcome.FOLDED, wager.cents
        else:
            outcome = showdown(player, strength(dealer_cards))
            stake_cents = self.full_stake_cents(wager)
        made = player.category
        payout_cents = table.payout_in_antes(outcome, made) * wager.cents
        return Showing(cards, cards, made, stake_cents, payout_cents, dealer_cards, outcome)


CARIBBEAN_STUD = CaribbeanStud()
