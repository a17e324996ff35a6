import pytest

from games.engine import CARIBBEAN_STUD, DOUBLE_JOKER, GAMES, write_cards
from games.engine.typed_cards import read_typed_cards


@pytest.mark.parametrize(
    "typed",
    [
        "Th As X1 2c X2",
        "10h, a♠, joker, 2C, JOKER",
        "TH;AS;jk;2c;x",
        "10hAsX12cX2",
        "thasjoker2cjoker",
        "\ufeff 10♥\ufe0f\tA♤\u00a0Joker1 2♣ joker\r\n",
        '["Th", "As", "X1", "2c", "X2"]',
        "10h-as-x-2c-x2",
        "🂺 🂡 🃏 🃒🃟",
        "10❤️ A♠️ Wild 2♣ wild",
        "♥10 ♠A joker ♣ 2 joker",
        "10 ♥ A ♠ joker 2 ♣ joker",
        "(Th) (As) (X1, 2c, X2)",
        "Dealt to Hero [Th As X1 2c X2]",
    ],
)
def test_cards_are_read_as_people_type_them(typed):
    assert write_cards(read_typed_cards(typed, DOUBLE_JOKER.deck, 5)) == "Th As X1 2c X2"


@pytest.mark.parametrize(
    ("typed", "named"),
    [
        ("As Ks Qs Js 1s", "'1s' is not a card"),
        ("As Ks Qs Js Tx", "'Tx' is not a card"),
        ("As Ks Qs 10h TH", "Th .the ten of hearts. is there twice"),
        ("As Ks joker joker joker", "only two jokers"),
        ("As Ks Qs X1 x1", "X1 .the joker. is there twice"),
        ("As Ks Qs Js", "5 cards, not 4"),
        ("As " * 100, "over 200 characters"),
    ],
)
def test_what_is_wrong_is_named(typed, named):
    with pytest.raises(ValueError, match=named):
        read_typed_cards(typed, DOUBLE_JOKER.deck, 5)


def test_stud_has_no_joker():
    with pytest.raises(ValueError, match="no joker"):
        read_typed_cards("As Ks Qs Js Ts joker", CARIBBEAN_STUD.deck, 6)


def test_wild_is_a_wild_card_of_the_machine():
    assert write_cards(GAMES["deuces-wild"].read_typed("Wild 2c wild As Ks")) == "2d 2c 2h As Ks"
    with pytest.raises(ValueError, match="only one joker"):
        GAMES["joker-poker"].read_typed("Wild joker 3c As Ks")
    with pytest.raises(ValueError, match="no wild card"):
        GAMES["bonus-poker"].read_typed("Wild 2c 3c As Ks")


def test_the_up_card_may_follow_vs():
    assert write_cards(CARIBBEAN_STUD.read_typed("(As Ks Qs Js 9d) VS. 2♦"))[-5:] == "9d 2d"
    with pytest.raises(ValueError, match="Your own come before"):
        CARIBBEAN_STUD.read_typed("2d vs As Ks Qs Js 9d")


@pytest.mark.parametrize(
    ("game", "text", "words"),
    [
        ("joker-poker", "X2 As Ks Qs Js", "The deck has only one joker, X1."),
        ("deuces-wild", "wild wild wild wild wild", "The deck has only 4 wild cards."),
    ],
)
def test_a_wild_card_too_many_is_refused_with_the_number_in_the_deck(game, text, words):
    with pytest.raises(ValueError, match=words):
        GAMES[game].read_typed(text)


def test_two_hundred_characters_are_read_and_no_more():
    machine, hand = GAMES["double-joker"], "As Ks Qs Js Ts"
    assert len(machine.read_typed(hand.ljust(200))) == 5
    with pytest.raises(ValueError, match="over 200 characters"):
        machine.read_typed(hand.ljust(201))


def test_studs_up_card_may_come_after_a_vs_but_not_after_two():
    with pytest.raises(ValueError, match="'vs' is not a card"):
        GAMES["caribbean-stud"].read_typed("As Ks Qs Js Ts vs vs 2c")
