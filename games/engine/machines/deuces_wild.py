"""Deuces Wild: all four twos are wild, and it takes three of a kind to be paid."""

from games.engine import hand_patterns as hands
from games.engine.draw_poker import Machine, Row, per_coin
from games.engine.phrases import gettext_noop
from games.engine.rules import LabelledCode


class Category(LabelledCode):
    NATURAL_ROYAL_FLUSH = "natural_royal_flush", gettext_noop("Natural Royal Flush")
    FOUR_DEUCES = "four_deuces", gettext_noop("Four Deuces")
    WILD_ROYAL_FLUSH = "wild_royal_flush", gettext_noop("Wild Royal Flush")
    FIVE_OF_A_KIND = "five_of_a_kind", gettext_noop("Five of a Kind")
    STRAIGHT_FLUSH = "straight_flush", gettext_noop("Straight Flush")
    FOUR_OF_A_KIND = "four_of_a_kind", gettext_noop("Four of a Kind")
    FULL_HOUSE = "full_house", gettext_noop("Full House")
    FLUSH = "flush", gettext_noop("Flush")
    STRAIGHT = "straight", gettext_noop("Straight")
    THREE_OF_A_KIND = "three_of_a_kind", gettext_noop("Three of a Kind")
    NOTHING = "nothing", gettext_noop("No prize")


DEUCES_WILD = Machine(
    slug="deuces-wild",
    name="Deuces Wild",
    rows=[
        Row(Category.NATURAL_ROYAL_FLUSH, hands.RoyalFlush(), per_coin(250, on_five_coins=4000)),
        Row(Category.FOUR_DEUCES, hands.WildCards(4), per_coin(200)),
        Row(Category.WILD_ROYAL_FLUSH, hands.RoyalFlush(is_natural=False), per_coin(25)),
        Row(Category.FIVE_OF_A_KIND, hands.OfAKind(5), per_coin(16)),
        Row(Category.STRAIGHT_FLUSH, hands.StraightFlush(), per_coin(10)),
        Row(Category.FOUR_OF_A_KIND, hands.OfAKind(4), per_coin(4)),
        Row(Category.FULL_HOUSE, hands.FullHouse(), per_coin(4)),
        Row(Category.FLUSH, hands.Flush(), per_coin(3)),
        Row(Category.STRAIGHT, hands.Straight(), per_coin(2)),
        Row(Category.THREE_OF_A_KIND, hands.OfAKind(3), per_coin(1)),
    ],
    wild_rank=2,
    unranked_pairs=[{Category.WILD_ROYAL_FLUSH, Category.FIVE_OF_A_KIND}],
    known_tables={
        "Not So Ugly Deuces": {},
        "Full-pay Deuces": {
            **{"five_of_a_kind": 15, "straight_flush": 9, "four_of_a_kind": 5},
            **{"full_house": 3, "flush": 2},
        },
        "Illinois Deuces": {"five_of_a_kind": 15, "straight_flush": 9},
    },
)
