# ruff: noqa: RUF001  # these names are meant to be in other scripts
import pytest
from django.core.exceptions import ValidationError

from accounts.forms.account import DisplayNameField
from core import text
from core.forms import NameField
from tests.support.players import Guest
from tests.support.side_bets import side_bet

SCOTLAND = "\U0001f3f4\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"


@pytest.mark.parametrize(
    "name",
    [
        f"Iain {SCOTLAND}",
        "അര്\u200dജുന്\u200d",  # Malayalam, which ends in a joiner
        "علی\u200cرضا",  # Persian, with a non-joiner
        "\U0001f468\u200d\U0001f469\u200d\U0001f467",  # a family
        "\U0001f3f3\ufe0f\u200d\U0001f308",  # the rainbow flag
        "1\ufe0f\u20e3",  # a key cap
        "葛\U000e0100城",  # a variant of a Japanese surname
        "Player One",
        "Best player 1",
    ],
)
def test_a_real_name_is_kept_whole(name):
    assert DisplayNameField().clean(name) == name


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        (" Sam\n\tLee ", "Sam Lee"),
        ("Sam\u3164\u2800Lee\u3164", "Sam Lee"),
        ("\u202eSam\u200b\0", "Sam"),
        ("\u200dS\u200dam\u200d\ufe0f", "Sam"),
        ("Sam\U000e0068\U000e0069", "Sam"),  # tags outside a flag are hidden text
        ("Zoe\u0308", "Zoë"),
    ],
)
def test_what_cannot_be_seen_is_dropped(typed, kept):
    assert NameField().clean(typed) == kept


@pytest.mark.parametrize("name", ["\u3164", "\u2800 \u2800", "\uffa0\u200d", "\u0301", "\ufe0f"])
def test_a_name_that_would_be_blank_is_refused(name):
    with pytest.raises(ValidationError, match="would be blank"):
        NameField(required=False).clean(name)


@pytest.mark.parametrize(
    "name",
    [
        "Player 1",
        "player#12",
        "ＰＬＡＹＥＲ\u3164７",
        "Guest #10",
        "Jugador 2",
        "spieler3",
        "Gast 4",
    ],
)
def test_a_name_cannot_pass_for_a_number_that_the_site_gives(name):
    with pytest.raises(ValidationError, match="how the site names someone"):
        DisplayNameField().clean(name)


def test_every_way_to_take_a_name_has_the_same_rules(player):
    jackpot = side_bet(player, "straight_flush")["id"]
    for name, told in [("Player 1", "how the site names"), ("\u3164", "would be blank")]:
        assert told in Guest(name=name).answer.text
        assert told in player.client.post("/account/", {"display_name": name}).text
        assert told in player.post(f"hands/{jackpot}/name-the-winner/", {"name": name}).text


def test_a_folded_name_has_no_case_or_accents():
    typed = ["ÉLODIE", "Søren Weiß", "İpek Işık", "Ольга", "O’Neill"]
    assert [*map(text.fold_name, typed)] == [
        "elodie",
        "soren weiss",
        "ipek isik",
        "ольга",
        "o'neill",
    ]
