"""A table's hand in the history, the coach, the exports and the back office."""

import json

import pytest
from django.core.management import CommandError, call_command

from accounts.services import names
from core import guards
from games.models import Hand
from games.sharing.models import SharedHand
from games.tables.models import Round
from tests.support.players import rows_of
from tests.support.tables import Friends
from tests.support.worker import catch_up


@pytest.fixture
def friends(db):
    friends = Friends(3)
    for player in friends:
        names.rename(player.user.pk, f"Known as {player.user.username}")
    friends.play(["bet", "fold", "bet"], side_bet=True)
    return friends


@pytest.fixture
def verify(tmp_path, capsys):
    def run(content):
        (tmp_path / "export").write_bytes(content)
        try:
            call_command("verify", str(tmp_path / "export"))
        except (CommandError, SystemExit) as failure:
            return f"{failure} {capsys.readouterr().out}"
        return "verified"

    return run


def test_every_export_verifies_offline_and_holds_no_other_players_name(friends, verify):
    for player in friends:
        player.retype_password()
        exports = [player.get(f"hands/export.{kind}").getvalue() for kind in ("json", "csv")]
        exports.append(player.client.get("/account/data.json").getvalue())
        for content in exports:
            assert verify(content) == "verified"
            others = (each.user.username for each in friends if each is not player)
            assert not any(name.encode() in content for name in others)
    (row,) = rows_of(friends.players[1].get("hands/export.csv"))
    assert json.loads(row["table_round"]) == {
        "seat": 2,
        "client_seeds": ["seed0", "seed1", "seed2"],
    }


@pytest.mark.parametrize(
    "seeds",
    [["seed1", "seed0", "seed2"], ["seed0", "seed1"], ["seed0", "seed1", "other"], ["x"], []],
)
def test_a_hand_with_other_seeds_of_its_table_does_not_verify(friends, verify, seeds):
    (hand,) = json.loads(friends.players[0].get("hands/export.json").getvalue())
    hand["table_round"]["client_seeds"] = seeds
    assert hand["id"] in verify(json.dumps([hand]).encode())


def test_an_export_that_has_lost_its_tables_column_says_so(friends, verify):
    (hand,) = json.loads(friends.players[0].get("hands/export.json").getvalue())
    del hand["table_round"]
    assert "has no table_round" in verify(json.dumps([hand]).encode())


def test_the_history_the_coach_the_statistics_and_sharing_take_it_as_any_other(friends, client):
    player = friends.players[0]
    hand = player.user.hands.get()
    catch_up()
    assert str(hand.pk) in player.client.get("/hands/").text
    assert f"/table/{friends.code}/" in player.client.get(f"/hands/{hand.pk}/").text
    assert player.get(f"hands/{hand.pk}/advice/").json()["cards"] == list(hand.visible_cards)
    assert "Caribbean Stud" in player.client.get("/statistics/").text
    assert Hand.objects.filter(is_graded=True, is_totalled=True).count() == 3

    player.client.post(f"/hands/{hand.pk}/share/")
    shared = client.get(SharedHand.objects.get().get_absolute_url()).text
    assert "seed2" in shared
    assert not any(secret in shared for secret in (friends.code, "friend2", "Known as"))


def test_the_back_office_shows_a_round_whole_and_names_what_is_wrong_with_it(friends, operator):
    address = f"/admin/tables/round/{Round.objects.get().pk}/"
    assert (
        address in operator.client.get(f"/admin/games/hand/{Hand.objects.first().pk}/change/").text
    )
    page = operator.client.get(address).text
    assert "Dealt again from its seeds just now" in page
    assert all(player.user.username in page for player in friends)
    with guards.lifted():
        Round.objects.update(left_out=[2])
    assert "does not have one hand for each seat" in operator.client.get(address).text
