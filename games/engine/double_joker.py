"""Double Joker: five-card draw from 54 cards, two of them wild."""

from games.engine import hand_patterns as hands
from games.engine.cards import JOKERS
from games.engine.draw_poker import Hold, Machine, PayTable, Row, per_coin
from games.engine.phrases import gettext_noop
from games.engine.rules import LabelledCode

__all__ = ["DOUBLE_JOKER", "Category", "Hold", "PayTable", "category"]


class Category(LabelledCode):
    """The rows of the pay table, from the top."""

    # Translators: The names of hands are rows of a pay table, which is narrow on a phone.
    NATURAL_ROYAL_FLUSH = "natural_royal_flush", gettext_noop("Royal Flush, no joker")
    FIVE_OF_A_KIND = "five_of_a_kind", gettext_noop("Five of a Kind")
    WILD_ROYAL_FLUSH = "wild_royal_flush", gettext_noop("Royal Flush with a joker")
    STRAIGHT_FLUSH = "straight_flush", gettext_noop("Straight Flush")
    FOUR_OF_A_KIND = "four_of_a_kind", gettext_noop("Four of a Kind")
    FULL_HOUSE = "full_house", gettext_noop("Full House")
    FLUSH = "flush", gettext_noop("Flush")
    STRAIGHT = "straight", gettext_noop("Straight")
    THREE_OF_A_KIND = "three_of_a_kind", gettext_noop("Three of a Kind")
    TWO_PAIRS = "two_pairs", gettext_noop("Two Pairs")
    NOTHING = "nothing", gettext_noop("No prize")


DOUBLE_JOKER = Machine(
    slug="double-joker",
    name="Double Joker",
    jokers=JOKERS,
    rows=[
        Row(Category.NATURAL_ROYAL_FLUSH, hands.RoyalFlush(), per_coin(400, on_five_coins=3000)),
        Row(Category.FIVE_OF_A_KIND, hands.OfAKind(5), per_coin(100)),
        Row(Category.WILD_ROYAL_FLUSH, hands.RoyalFlush(is_natural=False), per_coin(50)),
        Row(Category.STRAIGHT_FLUSH, hands.StraightFlush(), per_coin(25)),
        Row(Category.FOUR_OF_A_KIND, hands.OfAKind(4), per_coin(8)),
        Row(Category.FULL_HOUSE, hands.FullHouse(), per_coin(5)),
        Row(Category.FLUSH, hands.Flush(), per_coin(4)),
        Row(Category.STRAIGHT, hands.Straight(), per_coin(3)),
        Row(Category.THREE_OF_A_KIND, hands.OfAKind(3), per_coin(2)),
        Row(Category.TWO_PAIRS, hands.TwoPairs(), per_coin(1)),
    ],
    unranked_pairs=[{Category.FIVE_OF_A_KIND, Category.WILD_ROYAL_FLUSH}],
    known_tables={
        # Translators: Names the pay table that most casinos have.
        gettext_noop("The usual Double Joker"): {"five_of_a_kind": 50, "wild_royal_flush": 100}
    },
)
category = DOUBLE_JOKER.category
