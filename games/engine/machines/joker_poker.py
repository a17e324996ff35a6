"""Joker Poker: one wild joker, and a pair of kings gives the bet back."""

from games.engine import hand_patterns as hands
from games.engine.cards import ACE, JOKERS, KING
from games.engine.draw_poker import Machine, Row, per_coin
from games.engine.phrases import gettext_noop
from games.engine.rules import LabelledCode


class Category(LabelledCode):
    NATURAL_ROYAL_FLUSH = "natural_royal_flush", gettext_noop("Natural Royal Flush")
    FIVE_OF_A_KIND = "five_of_a_kind", gettext_noop("Five of a Kind")
    WILD_ROYAL_FLUSH = "wild_royal_flush", gettext_noop("Wild Royal Flush")
    STRAIGHT_FLUSH = "straight_flush", gettext_noop("Straight Flush")
    FOUR_OF_A_KIND = "four_of_a_kind", gettext_noop("Four of a Kind")
    FULL_HOUSE = "full_house", gettext_noop("Full House")
    FLUSH = "flush", gettext_noop("Flush")
    STRAIGHT = "straight", gettext_noop("Straight")
    THREE_OF_A_KIND = "three_of_a_kind", gettext_noop("Three of a Kind")
    TWO_PAIRS = "two_pairs", gettext_noop("Two Pairs")
    HIGH_PAIR = "high_pair", gettext_noop("Kings or Better")
    NOTHING = "nothing", gettext_noop("No prize")


JOKER_POKER = Machine(
    slug="joker-poker",
    name="Joker Poker",
    rows=[
        Row(Category.NATURAL_ROYAL_FLUSH, hands.RoyalFlush(), per_coin(250, on_five_coins=4000)),
        Row(Category.FIVE_OF_A_KIND, hands.OfAKind(5), per_coin(200)),
        Row(Category.WILD_ROYAL_FLUSH, hands.RoyalFlush(is_natural=False), per_coin(100)),
        Row(Category.STRAIGHT_FLUSH, hands.StraightFlush(), per_coin(50)),
        Row(Category.FOUR_OF_A_KIND, hands.OfAKind(4), per_coin(18)),
        Row(Category.FULL_HOUSE, hands.FullHouse(), per_coin(7)),
        Row(Category.FLUSH, hands.Flush(), per_coin(5)),
        Row(Category.STRAIGHT, hands.Straight(), per_coin(3)),
        Row(Category.THREE_OF_A_KIND, hands.OfAKind(3), per_coin(2)),
        Row(Category.TWO_PAIRS, hands.TwoPairs(), per_coin(1)),
        Row(Category.HIGH_PAIR, hands.OfAKind(2, [KING, ACE]), per_coin(1)),
    ],
    jokers=JOKERS[:1],
    unranked_pairs=[{Category.FIVE_OF_A_KIND, Category.WILD_ROYAL_FLUSH}],
    known_tables={
        "Full-pay Joker Poker": {"four_of_a_kind": 20},
        "18/7 Joker Poker": {},
        "17/7 Joker Poker": {"four_of_a_kind": 17},
    },
)
