"""Each pattern alone, as a new machine might use it. Missing cards are wild."""

import pytest

from games.engine import GAMES, read_cards
from games.engine.cards import ACE, RANKS, best_straight
from games.engine.hand_patterns import FullHouse, OfAKind, Shape, TwoPairs, WildCards

ACES_WITH_A_LOW_KICKER = OfAKind(4, [ACE], [2, 3, 4])
TWOS_WITH_A_LOW_KICKER = OfAKind(4, [2], [2, 3, 4])


@pytest.mark.parametrize(
    ("pattern", "fitting", "others"),
    [
        (WildCards(4), "K -", "KK"),
        (OfAKind(4, [ACE]), "AAAAK AAAK AA2", "KKKKA AAAKK"),
        (ACES_WITH_A_LOW_KICKER, "AAAA2 AAA4 AAAA AAA", "AAAA5 AAA5 AAA22 22223"),
        (TWOS_WITH_A_LOW_KICKER, "22223 2222", "2222K 222K 22222"),
        (FullHouse(), "KKK22 KK22 KKK", "KKKK2 KKKK KK223"),
        (TwoPairs(), "KK223 KK23 K23", "KKK23 KK234 K234"),
    ],
    ids=str,
)
def test_which_ranks_fit_a_pattern(pattern, fitting, others):
    def fits(letters):
        ranks = sorted(RANKS.index(letter) + 2 for letter in letters.strip("-"))
        return pattern.fits(Shape(tuple(ranks), is_suited=False))

    assert [*filter(fits, f"{fitting} {others}".split())] == fitting.split()


def test_five_wild_cards_are_five_of_a_kind_and_no_more():
    assert [OfAKind(count).fits(Shape((), True)) for count in (5, 6)] == [True, False]


def test_cards_are_shown_with_their_suits_sign_and_a_ten_as_10():
    assert [card.symbol for card in read_cards("Td As X1")] == ["10♦", "A♠", "joker"]


def test_a_stored_card_or_hold_that_is_none_is_named():
    with pytest.raises(ValueError, match="'1x' is not a card"):
        read_cards("As 1x")
    with pytest.raises(ValueError, match="'fold' is not a hold"):
        GAMES["double-joker"].read_decision("fold")


def test_a_straight_is_named_by_its_highest_possible_top_card():
    hands = [(2, 3, 4, 5, 6), (2, 3, 4, 5, ACE), (2, 3, 4), (2, 3, 4, 5, 7)]
    assert [*map(best_straight, hands)] == [6, 5, 6, None]
