import json
from datetime import timedelta

import pytest

from accounts.models import Event
from accounts.services import closure
from games.questions.models import HandQuestion
from tests.support.players import Player


def ask(player, hand, text="Why <b>so</b> little?"):
    return player.client.post(f"/hands/{hand['id']}/ask/", {"question": text}, follow=True)


def answer(operator, text="It is <i>right</i>."):
    form = {"question": HandQuestion.objects.last().pk, "answer": text}
    return operator.client.post("/admin/reviews/answer/", form, follow=True).text


@pytest.fixture
def hand(player):
    return player.play("flush")


def test_a_question_goes_to_reviews_and_its_answer_to_the_hands_page(player, operator, hand):
    assert "Their answer will appear here" in ask(player, hand).text
    assert "Why &lt;b&gt;so" in operator.client.get("/admin/reviews/").text
    assert operator.client.get("/admin/").context["waiting"] == 1

    assert "Nothing is waiting" in answer(operator)

    assert "It is &lt;i&gt;right" in player.client.get(f"/hands/{hand['id']}/").text
    assert "has been answered" in player.client.get("/").text
    assert "right" not in str([*Event.objects.values()])


def test_only_its_player_asks_and_only_once_it_has_ended(player, hand):
    assert ask(Player("other"), hand).status_code == 404
    assert "once it has ended" in ask(player, player.deal("nothing")).text
    assert not HandQuestion.objects.exists()


def test_one_question_waits_at_a_time_and_a_double_tap_sends_one(player, hand):
    assert "was not sent" not in [ask(player, hand) for _ in range(2)][1].text
    refused = ask(player, hand, "And another thing").text

    assert "has still to be answered" in refused
    assert "And another thing" in refused
    assert HandQuestion.objects.count() == 1


def test_five_questions_in_24_hours_is_the_most(player, operator, hand, time_machine):
    for number in range(5):
        ask(player, hand, f"Question {number}")
        answer(operator)

    assert ask(player, hand).status_code == 429
    time_machine.move_to(HandQuestion.objects.first().asked_at + timedelta(hours=24, seconds=1))
    assert ask(player, hand).status_code == 200
    assert HandQuestion.objects.count() == 6


def test_a_second_answer_replaces_nothing_and_is_not_lost(player, operator, hand):
    ask(player, hand)
    answer(operator, "First")
    page = answer(Player("other", "manager"), "Second")

    assert "answered meanwhile" in page
    assert "Second</textarea>" in page
    assert HandQuestion.objects.get().answer == "First"


def test_a_manager_leaves_their_own_question_to_another(operator):
    Player("other", "manager")
    ask(operator, operator.play("flush"))

    assert "Leave it to another manager" in answer(operator)


def test_a_time_out_hides_the_form_and_keeps_the_answers(player, operator, hand):
    ask(player, hand)
    answer(operator, "All is well")
    player.post("me/time-out/", {"days": 1})

    page = player.client.get(f"/hands/{hand['id']}/").text
    assert "All is well" in page
    assert "Send the question" not in page
    assert "was not sent" in ask(player, hand, "More").text


def test_questions_are_in_the_download_and_go_with_the_account(player, hand):
    ask(player, hand, "Why?")
    data = json.loads(player.client.get("/account/data.json").getvalue())
    assert [each["text"] for each in data["questions"]] == ["Why?"]

    closure.close(player.user.pk)
    assert not HandQuestion.objects.exists()
