"""Double Double Bonus: four of a kind pays by its rank, and by the fifth card too."""

from games.engine import hand_patterns as hands
from games.engine.cards import ACE, JACK
from games.engine.draw_poker import Machine, Row, per_coin
from games.engine.phrases import gettext_noop
from games.engine.rules import LabelledCode

LOW = (2, 3, 4)
_TRIPLE = {"four_aces_with_kicker": 800, "four_low_with_kicker": 400, "three_of_a_kind": 2}


class Category(LabelledCode):
    NATURAL_ROYAL_FLUSH = "natural_royal_flush", gettext_noop("Royal Flush")
    STRAIGHT_FLUSH = "straight_flush", gettext_noop("Straight Flush")
    # Translators: Four aces, and a fifth card that is a 2, a 3 or a 4.
    FOUR_ACES_WITH_KICKER = "four_aces_with_kicker", gettext_noop("Four Aces with 2–4")
    FOUR_LOW_WITH_KICKER = "four_low_with_kicker", gettext_noop("Four 2–4 with A–4")
    FOUR_ACES = "four_aces", gettext_noop("Four Aces")
    # Translators: Four of a kind, in twos, threes or fours.
    FOUR_LOW = "four_low", gettext_noop("Four 2–4")
    FOUR_OF_A_KIND = "four_of_a_kind", gettext_noop("Four 5–K")
    FULL_HOUSE = "full_house", gettext_noop("Full House")
    FLUSH = "flush", gettext_noop("Flush")
    STRAIGHT = "straight", gettext_noop("Straight")
    THREE_OF_A_KIND = "three_of_a_kind", gettext_noop("Three of a Kind")
    TWO_PAIRS = "two_pairs", gettext_noop("Two Pairs")
    HIGH_PAIR = "high_pair", gettext_noop("Jacks or Better")
    NOTHING = "nothing", gettext_noop("No prize")


DOUBLE_DOUBLE_BONUS = Machine(
    slug="double-double-bonus",
    name="Double Double Bonus",
    rows=[
        Row(Category.NATURAL_ROYAL_FLUSH, hands.RoyalFlush(), per_coin(250, on_five_coins=4000)),
        Row(Category.STRAIGHT_FLUSH, hands.StraightFlush(), per_coin(50)),
        Row(Category.FOUR_ACES_WITH_KICKER, hands.OfAKind(4, [ACE], LOW), per_coin(400)),
        Row(Category.FOUR_LOW_WITH_KICKER, hands.OfAKind(4, LOW, [ACE, *LOW]), per_coin(160)),
        Row(Category.FOUR_ACES, hands.OfAKind(4, [ACE]), per_coin(160)),
        Row(Category.FOUR_LOW, hands.OfAKind(4, LOW), per_coin(80)),
        Row(Category.FOUR_OF_A_KIND, hands.OfAKind(4), per_coin(50)),
        Row(Category.FULL_HOUSE, hands.FullHouse(), per_coin(9)),
        Row(Category.FLUSH, hands.Flush(), per_coin(6)),
        Row(Category.STRAIGHT, hands.Straight(), per_coin(4)),
        Row(Category.THREE_OF_A_KIND, hands.OfAKind(3), per_coin(3)),
        Row(Category.TWO_PAIRS, hands.TwoPairs(), per_coin(1)),
        Row(Category.HIGH_PAIR, hands.OfAKind(2, range(JACK, ACE + 1)), per_coin(1)),
    ],
    unranked_pairs=[
        *({Category.STRAIGHT_FLUSH, row} for row in Category if row.startswith("four_")),
        {Category.NATURAL_ROYAL_FLUSH, Category.FOUR_ACES_WITH_KICKER},
        {Category.NATURAL_ROYAL_FLUSH, Category.FOUR_LOW_WITH_KICKER},
        {Category.FOUR_LOW_WITH_KICKER, Category.FOUR_ACES},
    ],
    known_tables={
        "10/6 Double Double Bonus": {"full_house": 10},
        "9/6 Double Double Bonus": {},
        "9/5 Double Double Bonus": {"flush": 5},
        "8/5 Double Double Bonus": {"full_house": 8, "flush": 5},
        "9/7 Triple Double Bonus": _TRIPLE | {"flush": 7},
        "9/6 Triple Double Bonus": _TRIPLE,
    },
)
