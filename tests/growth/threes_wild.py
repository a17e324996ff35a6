"""Threes Wild: a machine that the site does not offer. The threes and one joker are wild."""

from games.engine import hand_patterns as hands
from games.engine.cards import ACE, JOKERS
from games.engine.draw_poker import Machine, Row, per_coin
from games.engine.phrases import gettext_noop
from games.engine.rules import LabelledCode


class Category(LabelledCode):
    NATURAL_ROYAL_FLUSH = "natural_royal_flush", gettext_noop("Natural Royal Flush")
    FOUR_WILD_CARDS = "four_wild_cards", gettext_noop("Four Wild Cards")
    FOUR_ACES_WITH_KICKER = "four_aces_with_kicker", gettext_noop("Four Aces with a Two")
    FOUR_OF_A_KIND = "four_of_a_kind", gettext_noop("Four of a Kind")
    FLUSH = "flush", gettext_noop("Flush")
    STRAIGHT = "straight", gettext_noop("Straight")
    HIGH_THREE = "high_three", gettext_noop("Three Tens or Better")
    NOTHING = "nothing", gettext_noop("No prize")


THREES_WILD = Machine(
    slug="threes-wild",
    name="Threes Wild",
    jokers=JOKERS[:1],
    wild_rank=3,
    rows=[
        Row(Category.NATURAL_ROYAL_FLUSH, hands.RoyalFlush(), per_coin(250, on_five_coins=4000)),
        Row(Category.FOUR_WILD_CARDS, hands.WildCards(4), per_coin(50)),
        Row(Category.FOUR_ACES_WITH_KICKER, hands.OfAKind(4, [ACE], kickers=[2]), per_coin(20)),
        Row(Category.FOUR_OF_A_KIND, hands.OfAKind(4), per_coin(4)),
        Row(Category.FLUSH, hands.Flush(), per_coin(3)),
        Row(Category.STRAIGHT, hands.Straight(), per_coin(2)),
        Row(Category.HIGH_THREE, hands.OfAKind(3, ranks=range(10, ACE + 1)), per_coin(1)),
    ],
)
