"""Jacks or Better: no wild card, and a pair of jacks gives the bet back."""

from games.engine import hand_patterns as hands
from games.engine.cards import ACE, JACK
from games.engine.draw_poker import Machine, Row, per_coin
from games.engine.phrases import gettext_noop
from games.engine.rules import LabelledCode

_DELUXE = {"four_of_a_kind": 80, "two_pairs": 1}


class Category(LabelledCode):
    NATURAL_ROYAL_FLUSH = "natural_royal_flush", gettext_noop("Royal Flush")
    STRAIGHT_FLUSH = "straight_flush", gettext_noop("Straight Flush")
    FOUR_OF_A_KIND = "four_of_a_kind", gettext_noop("Four of a Kind")
    FULL_HOUSE = "full_house", gettext_noop("Full House")
    FLUSH = "flush", gettext_noop("Flush")
    STRAIGHT = "straight", gettext_noop("Straight")
    THREE_OF_A_KIND = "three_of_a_kind", gettext_noop("Three of a Kind")
    TWO_PAIRS = "two_pairs", gettext_noop("Two Pairs")
    # Translators: The hand, a pair of jacks or higher. The name of the game is not translated.
    HIGH_PAIR = "high_pair", gettext_noop("Jacks or Better")
    NOTHING = "nothing", gettext_noop("No prize")


JACKS_OR_BETTER = Machine(
    slug="jacks-or-better",
    name="Jacks or Better",
    rows=[
        Row(Category.NATURAL_ROYAL_FLUSH, hands.RoyalFlush(), per_coin(250, on_five_coins=4000)),
        Row(Category.STRAIGHT_FLUSH, hands.StraightFlush(), per_coin(50)),
        Row(Category.FOUR_OF_A_KIND, hands.OfAKind(4), per_coin(25)),
        Row(Category.FULL_HOUSE, hands.FullHouse(), per_coin(9)),
        Row(Category.FLUSH, hands.Flush(), per_coin(6)),
        Row(Category.STRAIGHT, hands.Straight(), per_coin(4)),
        Row(Category.THREE_OF_A_KIND, hands.OfAKind(3), per_coin(3)),
        Row(Category.TWO_PAIRS, hands.TwoPairs(), per_coin(2)),
        Row(Category.HIGH_PAIR, hands.OfAKind(2, range(JACK, ACE + 1)), per_coin(1)),
    ],
    unranked_pairs=[{Category.STRAIGHT_FLUSH, Category.FOUR_OF_A_KIND}],
    known_tables={
        "9/6 Jacks or Better": {},
        "9/5 Jacks or Better": {"flush": 5},
        "8/6 Jacks or Better": {"full_house": 8},
        "8/5 Jacks or Better": {"full_house": 8, "flush": 5},
        "7/5 Jacks or Better": {"full_house": 7, "flush": 5},
        "6/5 Jacks or Better": {"full_house": 6, "flush": 5},
        "9/6 Bonus Poker Deluxe": _DELUXE,
        "8/6 Bonus Poker Deluxe": _DELUXE | {"full_house": 8},
    },
)
