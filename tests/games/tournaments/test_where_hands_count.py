import json
from datetime import timedelta
from random import Random

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games import play
from games.sharing.models import SharedHand
from tests.support.players import MACHINE, STUD, Player
from tests.support.tournaments import Hosted


def exported(player):
    return json.loads(player.get("hands/export.json").getvalue())


def followed(player):
    return getattr(player.client.get(f"/{MACHINE}/").context.get("tournament"), "code", None)


def test_a_hand_names_each_tournament_that_it_counts_in(operator, player):
    short, long = Hosted(operator, hands=1), Hosted(operator, hands=2)
    small = Hosted(operator, coins=1)
    before = player.deal("flush")
    for night in (short, long, small):
        night.enter(player)
    assert player.get(f"games/{MACHINE}/").json()["open_hand"]["counts_in"] == []
    assert player.decide(before).json()["counts_in"] == []

    due = [[short.code, long.code], [long.code], [], [small.code]]
    for coins, codes in zip((5, 5, 5, 1), due, strict=True):
        bet = player.a_bet(coins=coins)
        hand, again = (player.post(f"games/{MACHINE}/hands/", bet).json() for _ in range(2))
        seated = player.get(f"games/{MACHINE}/").json()["open_hand"]
        settled, read = player.decide(hand).json(), player.get(f"hands/{hand['id']}/").json()
        assert [each["counts_in"] for each in (hand, again, seated, settled, read)] == [codes] * 5
    for listed in (exported(player), player.get("hands/").json()["results"][::-1]):
        assert [hand["counts_in"] for hand in listed] == [[], *due]


def test_a_list_takes_no_query_for_each_hand_and_a_shared_hand_names_no_tournament(
    operator, player
):
    def statements():
        with CaptureQueriesContext(connection) as queries:
            player.get("hands/")
            exported(player)
        return len(queries)

    (night := Hosted(operator)).enter(player)
    hand, with_one = player.play("flush"), statements()
    for known in ("straight", "two_pairs", "nothing"):
        player.play(known)
    assert statements() == with_one
    player.client.post(f"/hands/{hand['id']}/share/")
    assert night.code not in player.client.get(SharedHand.objects.get().get_absolute_url()).text


def test_a_hand_that_is_void_or_not_finished_in_time_counts_nowhere(operator, player):
    night = Hosted(operator)
    night.enter(player)
    play.void(player.user.pk, player.bet().json()["id"])
    in_time, late = player.play("flush"), player.deal("straight")
    night.do("end")
    assert player.get(f"games/{MACHINE}/").json()["open_hand"]["counts_in"] == []
    assert player.decide(late).json()["counts_in"] == []
    assert player.decide(in_time).json()["counts_in"] == [night.code]
    assert [hand["counts_in"] for hand in exported(player)] == [[], [night.code], []]


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.slow
def test_every_score_is_that_of_the_hands_that_say_they_count(operator, seed):
    chance, players = Random(seed), [Player(f"p{number}") for number in range(2)]
    antes = (1, 1, 2)
    nights = [Hosted(operator, game=STUD, hands=chance.randint(2, 8), unit=ante) for ante in antes]
    for _ in range(60):
        player, night, roll = chance.choice(players), chance.choice(nights), chance.random()
        if roll < 0.25:
            player.post(f"tournaments/{night.code}/entries/")
        elif roll < 0.3:
            night.leave(player)
        elif roll < 0.32:
            night.do("end")
        elif hand := player.get(f"games/{STUD}/").json()["open_hand"]:
            player.decide(hand, chance.choice(["bet", "fold"]))
        else:
            player.bet(STUD, ante_cents=100 * chance.choice(antes), side_bet=roll < 0.6)

    told = {}
    for night in nights:
        for player in players:
            if player.get(f"tournaments/{night.code}/entries/").json()["your_number"]:
                hands = [hand for hand in exported(player) if night.code in hand["counts_in"]]
                score = sum(
                    h["payout_cents"] - h["stake_cents"] + 3 * h["ante_cents"] for h in hands
                )
                row = night.row_of(player)
                assert (row["hands"], row["score_cents"]) == (len(hands), score)
                told[night, player] = score
    assert any(told.values())


def test_a_tournament_that_is_over_costs_a_hand_no_statement(operator, player):
    def statements(known):
        with CaptureQueriesContext(connection) as queries:
            player.play(known)
        return len(queries)

    player.play("two_pairs")
    before, night = statements("flush"), Hosted(operator, game=STUD)
    night.enter(player)
    assert statements("straight") == before
    (night := Hosted(operator)).enter(player)
    night.do("end")
    assert statements("full_house") == before


def test_the_game_follows_the_tournament_that_the_player_chose_last(operator, player):
    first, second = Hosted(operator, hands=1), Hosted(operator, coins=1)
    waiting = Hosted(operator, start="button")
    for night in (first, second, waiting):
        assert player.client.post(night.url).url == f"/{MACHINE}/"
        assert followed(player) == night.code
    player.client.post(first.url, {"do": "play"})
    assert followed(player) == first.code
    waiting.leave(player)
    player.play("flush")
    assert followed(player) == second.code


def test_a_choice_that_has_not_started_gives_way_to_one_that_starts_later(operator, player):
    next_week = f"{timezone.localtime() + timedelta(days=7):%Y-%m-%dT%H:%M}"
    tonight, later = Hosted(operator, start="button"), Hosted(operator, starts_at=next_week)
    for night in (tonight, later):
        player.client.post(night.url)
    assert followed(player) == later.code
    tonight.do("start")
    assert followed(player) == tonight.code


def test_every_seat_and_the_lobby_tell_how_a_tournament_ended(operator, player, time_machine):
    night = Hosted(operator, prize_1="$90")
    night.enter(player)
    player.play("flush")
    night.do("end")
    assert "The host has still to confirm" in player.client.get("/").text
    night.confirm()
    assert followed(player) == night.code
    time_machine.move_to(timezone.now() + timedelta(days=2))
    assert followed(player) is None
    (entry,) = player.get(f"games/{STUD}/").json()["entries"]
    assert (entry["stage"], entry["place"], entry["prize_cents"]) == ("final", 1, 90_00)
    assert "You finished 1st, and your prize of $90 has been paid." in player.client.get("/").text
