import pytest

from tests.support.players import Player, rows_of
from tests.support.tournaments import Hosted


def entered(night, *names):
    players = [Player(f"p{number}", display_name=name) for number, name in enumerate(names)]
    night.enter(*players)
    return players


def test_two_sams_are_told_apart_wherever_they_are_named(operator):
    night = Hosted(operator, hands=1)
    hands = ("five_of_a_kind", "straight_flush", "four_of_a_kind")
    for player, known in zip(entered(night, "Sam", "sam", "Ann"), hands, strict=True):
        player.play(known)
    names, state = ["Sam (1)", "sam (2)", "Ann"], night.state()
    for part in ("standings", "skill", "big_hands"):
        assert sorted(row["name"] for row in state[part]) == sorted(names)
    assert "<bdi>sam (2)</bdi>" in night.page().text
    night.do("end")
    night.confirm()
    assert [row["name"] for row in night.state()["standings"]] == names
    assert [row["name"] for row in rows_of(operator.client.get(f"{night.admin_url}csv/"))] == names


@pytest.mark.parametrize(
    "names",
    [
        ("Sam", "S\N{CYRILLIC SMALL LETTER A}m"),
        ("BOB", "\u0412\u041e\u0412"),
        ("ANNA", "\u0391\u039d\u039d\u0391"),
        ("\u0386\u03bd\u03bd\u03b1", "\u0386\u039d\u039d\u0391"),
        ("Sam", "\uff33\uff41\uff4d"),
        ("Sam", "\ua731\u1d00\u1d0d"),
        ("Sam", "S\u200dam\ufe0f\u3164"),
        ("Zoë", "Zoe"),
        ("Ian", "lan"),
        ("Alexandria Montgomery-Smith", "Alexandria Montgomery-Jones"),
        ("Tom", "T0rn"),
        ("Ann Lee", "AnnLee."),
        ("O'Neil", "O’Neil"),
    ],
)
def test_names_that_look_the_same_are_numbered(operator, names):
    entered(night := Hosted(operator), *names)
    assert night.standings("name") == [(f"{names[0]} (1)",), (f"{names[1]} (2)",)]


@pytest.mark.parametrize(
    ("names", "shown"),
    [
        (("Sam", "Sam", "Sam (2)"), ("Sam (1)", "Sam (2)", "Sam (2) (3)")),
        (("", "player 1"), ("Player 1 (1)", "player 1 (2)")),
        (("", "Player 11"), ("Player 1", "Player 11")),
        (("\u3164", "\u2800"), ("Player 1", "Player 2")),
        (("Sam", "\N{CHEROKEE LETTER DU}am"), ("Sam", "\N{CHEROKEE LETTER DU}am (2)")),
        (("Иван", "李小龙", "🙂", "🙃", "Samuel", "Sam"),) * 2,
    ],
)
def test_no_name_can_pass_for_another_and_the_rest_are_left_alone(operator, names, shown):
    entered(night := Hosted(operator), *names)
    assert tuple(name for (name,) in night.standings("name")) == shown
