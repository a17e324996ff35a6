"""Bonus Deuces Wild: more for four deuces with an ace, and for five aces or five low cards."""

from games.engine import hand_patterns as hands
from games.engine.cards import ACE
from games.engine.draw_poker import Machine, Row, per_coin
from games.engine.phrases import gettext_noop
from games.engine.rules import LabelledCode


class Category(LabelledCode):
    NATURAL_ROYAL_FLUSH = "natural_royal_flush", gettext_noop("Natural Royal Flush")
    FOUR_DEUCES_WITH_ACE = "four_deuces_with_ace", gettext_noop("Four Deuces with Ace")
    FOUR_DEUCES = "four_deuces", gettext_noop("Four Deuces")
    FIVE_ACES = "five_aces", gettext_noop("Five Aces")
    FIVE_LOW = "five_low", gettext_noop("Five 3–5")
    FIVE_OF_A_KIND = "five_of_a_kind", gettext_noop("Five 6–K")
    WILD_ROYAL_FLUSH = "wild_royal_flush", gettext_noop("Wild Royal Flush")
    STRAIGHT_FLUSH = "straight_flush", gettext_noop("Straight Flush")
    FOUR_OF_A_KIND = "four_of_a_kind", gettext_noop("Four of a Kind")
    FULL_HOUSE = "full_house", gettext_noop("Full House")
    FLUSH = "flush", gettext_noop("Flush")
    STRAIGHT = "straight", gettext_noop("Straight")
    THREE_OF_A_KIND = "three_of_a_kind", gettext_noop("Three of a Kind")
    NOTHING = "nothing", gettext_noop("No prize")


BONUS_DEUCES = Machine(
    slug="bonus-deuces",
    name="Bonus Deuces Wild",
    rows=[
        Row(Category.NATURAL_ROYAL_FLUSH, hands.RoyalFlush(), per_coin(250, on_five_coins=4000)),
        Row(Category.FOUR_DEUCES_WITH_ACE, hands.WildCards(4, (ACE,)), per_coin(400)),
        Row(Category.FOUR_DEUCES, hands.WildCards(4), per_coin(200)),
        Row(Category.FIVE_ACES, hands.OfAKind(5, [ACE]), per_coin(80)),
        Row(Category.FIVE_LOW, hands.OfAKind(5, (3, 4, 5)), per_coin(40)),
        Row(Category.FIVE_OF_A_KIND, hands.OfAKind(5), per_coin(20)),
        Row(Category.WILD_ROYAL_FLUSH, hands.RoyalFlush(is_natural=False), per_coin(25)),
        Row(Category.STRAIGHT_FLUSH, hands.StraightFlush(), per_coin(9)),
        Row(Category.FOUR_OF_A_KIND, hands.OfAKind(4), per_coin(4)),
        Row(Category.FULL_HOUSE, hands.FullHouse(), per_coin(4)),
        Row(Category.FLUSH, hands.Flush(), per_coin(3)),
        Row(Category.STRAIGHT, hands.Straight(), per_coin(1)),
        Row(Category.THREE_OF_A_KIND, hands.OfAKind(3), per_coin(1)),
    ],
    wild_rank=2,
    unranked_pairs=[
        {Category.NATURAL_ROYAL_FLUSH, Category.FOUR_DEUCES_WITH_ACE},
        {Category.FIVE_OF_A_KIND, Category.WILD_ROYAL_FLUSH},
    ],
    known_tables={"9/4/4 Bonus Deuces": {}},
)
