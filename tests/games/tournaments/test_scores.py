"""The scores that are kept as hands end, against those that are counted from the hands."""

import random

import pytest
from django.db import connection
from django.db.models import F
from django.forms.models import model_to_dict
from django.test.utils import CaptureQueriesContext

from accounts.models import Transfer
from games import services
from games.models import Hand
from games.tournaments import board, scores
from games.tournaments.models import Entry, Score, UngradedTurn
from tests.support.players import MACHINE, STUD
from tests.support.tournaments import Hosted


@pytest.mark.parametrize("game", [MACHINE, STUD])
def test_after_random_play_the_kept_scores_are_those_of_the_hands(operator, game):
    chance, night = random.Random(1), Hosted(operator, game=game, hands=6)
    players, bet = night.entrants(3), night.state()["bet"]
    other_bet = bet | ({"coins": 4} if game == MACHINE else {"ante_cents": 200})
    for turn in range(30):
        player = chance.choice(players)
        hand = player.bet(game, **chance.choice([bet, bet, bet, other_bet])).json()
        if turn == 12:
            night.leave(player)
        if turn % 7 == 0:
            services.finish_hand(Hand.objects.get(pk=hand["id"]))
        else:
            move = "draw" if game == MACHINE else chance.choice(["bet", "fold"])
            for _ in range(2):  # sent again, it counts once
                player.decide(hand, move, hold=[turn % 5])
        if turn % 10 == 5:
            scores.catch_up()
    before_the_worker = night.state()
    scores.catch_up()
    assert not scores.has_work()
    counted = [model_to_dict(scores.count_and_grade(each)) for each in Entry.objects.order_by("pk")]
    assert [*map(model_to_dict, Score.objects.order_by("pk"))] == counted
    assert max(each["hands"] for each in counted) == 6
    assert night.state() | {"now": ""} == before_the_worker | {"now": ""}


@pytest.fixture
def night(operator):
    night = Hosted(operator, hands=2, prize_1="$100")
    careful, careless = night.entrants(2)
    for kept, thrown in [("four_of_a_kind", "straight"), ("flush", "full_house")]:
        careful.play(kept)
        careless.decide(careless.deal(thrown), hold=[])
    return night


def test_the_standings_are_read_without_reading_any_hand(night):
    scores.catch_up()
    assert night.state()["big_hands"][0]["title"] == "Four of a Kind"
    with CaptureQueriesContext(connection) as read:
        assert [each["place"] for each in night.state()["skill"]] == [1, 2]
    unscored = [each["sql"] for each in read if "games_hand" in each["sql"]]
    assert all('"tournaments_score"."entry_id" IS NULL' in sql for sql in unscored)


def test_missing_scores_as_after_an_upgrade_are_counted_and_then_stored(night):
    before = night.state() | {"now": ""}
    Score.objects.all().delete()
    assert (night.state() | {"now": ""}, scores.has_work()) == (before, True)
    scores.catch_up()
    assert (Score.objects.count(), scores.has_work()) == (2, False)
    assert night.state() | {"now": ""} == before


def test_a_wrong_score_wins_no_prize(night):
    night.do("end")
    right = night.standings()
    Score.objects.filter(entry__number=2).update(score_cents=F("score_cents") + 1_000_00)
    assert night.standings()[0][0] == "Player 2"
    assert "have changed since you saw them" in night.confirm()
    assert night.standings() == right
    night.confirm()
    assert Transfer.objects.get(kind="prize").wallet_id == Entry.objects.get(number=1).player_id
    assert not Score.objects.exists()


def test_nobody_is_ranked_by_skill_while_the_worker_is_far_behind(night, monkeypatch):
    monkeypatch.setattr(board, "MOST_UNGRADED", UngradedTurn.objects.count() - 1)
    assert (night.state()["skill"], len(night.standings())) == ([], 2)
    scores.catch_up()
    assert len(night.state()["skill"]) == 2


def test_two_workers_add_a_cost_once(night):
    waiting = list(UngradedTurn.objects.all())
    scores.catch_up()
    scores._grade(waiting)
    assert [each.hands_graded for each in Score.objects.all()] == [2, 2]
