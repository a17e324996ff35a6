from datetime import timedelta
from fractions import Fraction

import pytest
from django.utils import timezone

from games.coach.models import DailyHands, Quiz
from tests.support.players import MACHINE, STUD, Player, books
from tests.support.strategy_cards import make_cards


def begin(player, game=MACHINE, **wanted):
    return player.post(f"games/{game}/quizzes/", {"kind": "drill"} | wanted).json()


def advice_on(player, quiz, game=MACHINE):
    cards = " ".join(quiz["question"]["cards"])
    return player.get(f"games/{game}/advice/", cards=cards, reasons="true").json()


def answer(player, quiz, place=0, game=MACHINE):
    """Answer with the best choice, or with another place in the ranking."""
    choice = advice_on(player, quiz, game)["choices"][place]
    body = {
        "number": quiz["question"]["number"],
        "decision": choice.get("action", choice.get("hold")),
    }
    return player.post(f"quizzes/{quiz['id']}/answers/", body).json()["quiz"]


def test_a_missed_hand_comes_back_soon_and_then_less_often(player):
    quiz = begin(player, topic="a-pair")
    missed, comebacks = sorted(quiz["question"]["cards"]), []
    quiz = answer(player, quiz, place=-1)
    while quiz["tried"] < 15:
        if quiz["question"]["is_a_comeback"]:
            comebacks.append((quiz["question"]["number"], sorted(quiz["question"]["cards"])))
        assert advice_on(player, quiz)["reasons"]["names"].count("a pair")
        quiz = answer(player, quiz)
    assert comebacks == [(4, missed), (14, missed)]
    assert begin(player, topic="a-pair") == quiz | {"right": 14}


def test_only_the_first_answer_counts_and_no_question_is_answered_early(player):
    quiz = begin(player)
    assert "choices" not in str(quiz)
    assert answer(player, quiz, place=-1) == answer(player, quiz)
    for number, status in [(4, 404), (2, 400)]:
        body = {"number": number, "decision": "bet"}
        assert player.post(f"quizzes/{quiz['id']}/answers/", body).status_code == status
    body = {"number": 1, "decision": []}
    assert Player("other").post(f"quizzes/{quiz['id']}/answers/", body).status_code == 404


def test_a_test_gives_the_figure_of_the_players_own_play_and_moves_no_money(player):
    before, quiz = books(), begin(player, STUD, kind="test")
    best, worst = (Fraction(each["ev"]) for each in advice_on(player, quiz, STUD)["choices"])
    quiz = answer(player, quiz, place=1, game=STUD)
    while quiz["question"]:
        quiz = answer(player, quiz, game=STUD)
    result = quiz["result"]
    assert (quiz["right"], quiz["tried"], result["figure"]) == (49, 50, "House edge")
    assert result["own"] - result["best"] == pytest.approx(float(best - worst) / 50)
    assert "49 of 50" in player.client.get(f"/practice/?game={STUD}").text
    assert begin(player, STUD, kind="test")["tried"] == 0
    assert books() == before


def test_the_daily_challenge_is_the_same_for_all_with_one_try_a_day(player, time_machine):
    other, quiz = Player("other"), player.post("daily/").json()
    assert other.post("daily/").json()["question"] == quiz["question"]
    for place in [-1] + [0] * 9:
        quiz = answer(player, quiz, place)
    assert (quiz["question"], quiz["marks"]) == (None, [False] + [True] * 9)
    assert player.post("daily/").json() == quiz

    time_machine.move_to(timezone.now() + timedelta(days=1))
    assert player.post("daily/").json()["tried"] == 0
    assert len({tuple(day.hands) for day in DailyHands.objects.all()}) == 2


def test_a_time_out_hides_the_daily_challenge(player):
    quiz = player.post("daily/").json()
    assert 'href="/daily/"' in player.client.get("/practice/").text
    assert player.post("me/time-out/", {"days": 1}).status_code == 200
    assert 'href="/daily/"' not in player.client.get("/practice/").text
    assert "put away until your time-out ends" in player.client.get("/daily/").text
    given = player.post(f"quizzes/{quiz['id']}/answers/", {"number": 1, "decision": []})
    assert given.json()["code"] == player.post("daily/").json()["code"] == "timed_out"


def test_mistakes_are_grouped_by_kind_and_each_kind_leads_to_its_drill(player):
    player.decide(player.deal("full_house"), hold=[0])
    player.play("five_of_a_kind")
    (kind,) = player.client.get("/statistics/").context["kinds"]
    assert (kind.words, kind.times) == ("holding one card instead of a full house", 1)
    assert begin(player, topic=kind.topic)["question"]
    assert player.get("me/accuracy/").json() == {"decisions": 2, "mistakes": 1}


def test_an_unknown_drill_is_named(player):
    assert "no such drill" in str(begin(player, topic="six-of-a-kind"))
    assert not Quiz.objects.exists()


def test_a_drill_that_has_two_addresses_is_listed_once(player):
    make_cards(STUD)
    page = player.client.get(f"/practice/?game={STUD}&kind=folding-ace-king")
    assert [*page.context["topics"].values()].count("Ace-king: bet or fold?") == 1
    assert '<option value="folding-ace-king" selected>' in page.text
