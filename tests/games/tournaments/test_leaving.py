import pytest
from django.db import IntegrityError, transaction
from django.test import Client

from accounts.models import User
from games.tournaments.models import Entry
from tests.support.players import MACHINE, Player, rows_of
from tests.support.tournaments import Hosted


def test_a_leaver_keeps_their_score_and_their_open_hand_and_no_later_one_counts(operator, player):
    night = Hosted(operator, prize_1="$20")
    night.enter(player)
    player.play("flush")
    in_play = player.deal("straight")
    state = night.leave(player).json()
    assert (state["left"], state["standings"][0]["hands_left"]) == ([1], 0)
    assert player.get(f"hands/{in_play['id']}/advice/").json()["code"] == "coach_off"
    assert player.decide(in_play).json()["counts_in"] == [night.code]

    later = player.deal("four_of_a_kind")
    assert player.get(f"hands/{later['id']}/advice/").status_code == 200
    assert player.decide(later).json()["counts_in"] == []
    assert night.leave(player).status_code == 200
    assert night.standings("hands", "score_cents") == [(2, 5_00 + 3_75)]
    assert (night.state()["skill"], night.state()["big_hands"]) == ([], [])
    assert "tournament" not in player.client.get(f"/{MACHINE}/").context
    assert "You are in" not in player.client.get("/").text
    assert len(player.client.get(night.url).context["reviewed"]) == 2
    assert "so you can end it now" in night.page().text

    night.do("end")
    night.confirm()
    assert (night.standings("prize_cents"), night.state()["left"]) == ([(20_00,)], [1])
    assert rows_of(operator.client.get(f"{night.admin_url}csv/"))[0]["has_left"] == "True"


def test_leaving_is_for_good(operator, player):
    night = Hosted(operator)
    night.enter(player)
    assert (
        "You have left Club night"
        in player.client.post(night.url, {"do": "leave"}, follow=True).text
    )
    night.leave(player)
    assert [*player.user.events.values_list("action", "subject")] == [("entrant_left", night.code)]
    assert '"departure__left_at":"' in player.client.get(
        "/account/data.json"
    ).getvalue().decode().replace(" ", "")
    refusal = player.post(f"tournaments/{night.code}/entries/").json()
    assert (refusal["code"], "You have left" in refusal["detail"]) == ("cannot_enter", True)
    assert "cannot enter it again" in player.client.post(night.url).text
    departure = Entry.objects.get().departure
    departure.left_at = departure.left_at.replace(year=2999)
    for forbidden in (departure.save, departure.delete):
        with pytest.raises(IntegrityError), transaction.atomic():
            forbidden()


def test_only_an_entrant_leaves_and_not_once_it_has_ended(operator, player):
    night, stranger = Hosted(operator), Player("stranger")
    night.enter(player)
    refusal = night.leave(stranger)
    assert (refusal.status_code, refusal.json()["detail"]) == (
        404,
        "You are not in this tournament.",
    )
    assert Client().post(f"/api/v1/tournaments/{night.code}/leave/").status_code == 401
    for do in ("leave", "play"):
        assert Client().post(night.url, {"do": do}).url == night.url
    assert not User.objects.filter(is_guest=True).exists()
    night.do("end")
    assert night.leave(player).json()["left"] == []


def test_a_time_out_does_not_keep_a_player_in(operator, player):
    night = Hosted(operator)
    night.enter(player)
    player.post("me/time-out/", {"days": 1})
    assert night.leave(player).json()["left"] == [1]
