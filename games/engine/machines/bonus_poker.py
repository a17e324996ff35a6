"""Bonus Poker: Jacks or Better, with more for four aces and for four low cards."""

from games.engine import hand_patterns as hands
from games.engine.cards import ACE, JACK
from games.engine.draw_poker import Machine, Row, per_coin
from games.engine.phrases import gettext_noop
from games.engine.rules import LabelledCode

LOW = (2, 3, 4)
_DOUBLE = {"four_aces": 160, "four_low": 80, "four_of_a_kind": 50, "straight": 5, "two_pairs": 1}


class Category(LabelledCode):
    NATURAL_ROYAL_FLUSH = "natural_royal_flush", gettext_noop("Royal Flush")
    STRAIGHT_FLUSH = "straight_flush", gettext_noop("Straight Flush")
    FOUR_ACES = "four_aces", gettext_noop("Four Aces")
    FOUR_LOW = "four_low", gettext_noop("Four 2–4")
    FOUR_OF_A_KIND = "four_of_a_kind", gettext_noop("Four 5–K")
    FULL_HOUSE = "full_house", gettext_noop("Full House")
    FLUSH = "flush", gettext_noop("Flush")
    STRAIGHT = "straight", gettext_noop("Straight")
    THREE_OF_A_KIND = "three_of_a_kind", gettext_noop("Three of a Kind")
    TWO_PAIRS = "two_pairs", gettext_noop("Two Pairs")
    HIGH_PAIR = "high_pair", gettext_noop("Jacks or Better")
    NOTHING = "nothing", gettext_noop("No prize")


BONUS_POKER = Machine(
    slug="bonus-poker",
    name="Bonus Poker",
    rows=[
        Row(Category.NATURAL_ROYAL_FLUSH, hands.RoyalFlush(), per_coin(250, on_five_coins=4000)),
        Row(Category.STRAIGHT_FLUSH, hands.StraightFlush(), per_coin(50)),
        Row(Category.FOUR_ACES, hands.OfAKind(4, [ACE]), per_coin(80)),
        Row(Category.FOUR_LOW, hands.OfAKind(4, LOW), per_coin(40)),
        Row(Category.FOUR_OF_A_KIND, hands.OfAKind(4), per_coin(25)),
        Row(Category.FULL_HOUSE, hands.FullHouse(), per_coin(8)),
        Row(Category.FLUSH, hands.Flush(), per_coin(5)),
        Row(Category.STRAIGHT, hands.Straight(), per_coin(4)),
        Row(Category.THREE_OF_A_KIND, hands.OfAKind(3), per_coin(3)),
        Row(Category.TWO_PAIRS, hands.TwoPairs(), per_coin(2)),
        Row(Category.HIGH_PAIR, hands.OfAKind(2, range(JACK, ACE + 1)), per_coin(1)),
    ],
    unranked_pairs=[{Category.STRAIGHT_FLUSH, row} for row in Category if row.startswith("four_")],
    known_tables={
        "8/5 Bonus Poker": {},
        "7/5 Bonus Poker": {"full_house": 7},
        "6/5 Bonus Poker": {"full_house": 6},
        "10/7 Double Bonus": _DOUBLE | {"full_house": 10, "flush": 7},
        "9/7 Double Bonus": _DOUBLE | {"full_house": 9, "flush": 7},
        "9/6 Double Bonus": _DOUBLE | {"full_house": 9, "flush": 6},
    },
)
