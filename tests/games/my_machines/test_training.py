"""A player's machine drives the calculator, practice, the test, the cards and the planner."""

import re
from fractions import Fraction

import pytest
from django.utils import timezone

from games.coach import strategy_cards
from games.coach.models import StoredCards
from games.engine import read_cards
from games.solver import SOLVERS
from tests.support import expected
from tests.support.machines import DOUBLE_BONUS, add, make_the_cards_asked_for
from tests.support.players import books

BONUS, JACKS = "bonus-poker", "jacks-or-better"
ACES_FULL = "As Ah Ad 7c 7d"
PAGES = ["/practice/", "/calculator/", "/bankroll/", f"/{BONUS}/strategy/"]


def begin(player, machine, **wanted):
    path = f"games/{machine.game}/quizzes/?machine={machine.pk}"
    return player.post(path, {"kind": "drill"} | wanted).json()


def choices_for(quiz, machine):
    cards = read_cards(" ".join(quiz["question"]["cards"]))
    return SOLVERS[machine.game].advise(cards, machine.table).choices


def answer(player, quiz, choice):
    body = {"number": quiz["question"]["number"], "decision": sorted(choice.decision.places)}
    return player.post(f"quizzes/{quiz['id']}/answers/", body).json()


def test_advice_breaks_aces_full_on_double_bonus_but_not_on_the_house_table(player):
    def best(game=BONUS, **query):
        found = player.get(f"games/{game}/advice/", cards=ACES_FULL, **query).json()
        return found.get("detail") or found["choices"][0]["hold"]

    machine = add(player, DOUBLE_BONUS)
    assert (best(), best(machine=machine.pk)) == ([0, 1, 2, 3, 4], [0, 1, 2])
    assert "is for Bonus Poker, not Jacks or Better" in best(JACKS, machine=machine.pk)
    assert player.client.get(f"/{JACKS}/strategy/?machine={machine.pk}").status_code == 404


def test_hard_hands_and_past_mistakes_are_priced_by_the_machine(player):
    player.decide(player.deal("full_house"), hold=[0])
    machine = add(player, "The usual Double Joker")
    for kind in ("hard", "mistakes"):
        found = player.get("games/double-joker/practice/", machine=machine.pk, kind=kind).json()
        cards = read_cards(" ".join(found["cards"]))
        choices = SOLVERS[machine.game].advise(cards, machine.table).choices
        assert [each["ev"] for each in found["choices"]] == [str(each.ev) for each in choices]

    quiz = begin(player, machine, topic="mistakes")
    scored = answer(player, quiz, choices_for(quiz, machine)[0])["advice"]["choices"]
    assert [each["ev"] for each in scored] == [str(each.ev) for each in choices]


@pytest.mark.database
def test_each_machine_has_progress_of_its_own_and_no_money_moves(player):
    first, second, before = add(player, DOUBLE_BONUS), add(player, "7/5 Bonus Poker"), books()
    quiz = begin(player, first)
    choices = choices_for(quiz, first)
    marked = answer(player, quiz, choices[0])
    assert [each["ev"] for each in marked["advice"]["choices"]] == [str(c.ev) for c in choices]

    at_the_site = player.post(f"games/{BONUS}/quizzes/", {"kind": "drill"}).json()
    quizzes = begin(player, first), begin(player, second), at_the_site
    assert [each["right"] for each in quizzes] == [1, 0, 0]
    assert books() == before


def test_a_test_keeps_its_table_when_the_meter_moves_while_a_drill_follows_it(player):
    machine = add(player, "9/6 Jacks or Better")
    test = begin(player, machine, kind="test")
    best, *_, worst = choices_for(test, machine)
    test, drill = answer(player, test, worst)["quiz"], begin(player, machine)
    assert not test["question"]["has_an_earlier_table"]

    player.client.post(machine.get_absolute_url(), {"coin": 25, "meter": "2000"})
    test, moved = begin(player, machine, kind="test"), player.user.machines.get()
    assert test["question"]["has_an_earlier_table"]
    while test["question"]:
        test = answer(player, test, choices_for(test, machine)[0])["quiz"]
    usual = Fraction(expected.NAMED_TABLES["9/6 Jacks or Better"]["return"])
    own = usual - (best.ev - worst.ev) / 50
    assert (test["right"], test["result"]["best"]) == (49, float(usual))
    assert test["result"]["own"] == pytest.approx(float(own))
    assert "49 of 50" in player.client.get(f"/practice/?machine={machine.pk}").text
    assert "49 of 50" not in player.client.get(f"/practice/?game={JACKS}").text

    scored = answer(player, drill, best)["advice"]["choices"]
    assert [each["ev"] for each in scored] == [str(c.ev) for c in choices_for(drill, moved)]


@pytest.mark.parametrize("path", PAGES)
def test_every_page_names_its_table_and_its_links_keep_to_it(player, path):
    machine = add(player, DOUBLE_BONUS, name="<i>Bar</i>")
    own = player.client.get(path, {"machine": machine.pk})
    assert "Pay table: <b><bdi>&lt;i&gt;Bar&lt;/i&gt;</bdi></b>" in own.text
    assert "<i>Bar" not in own.text
    assert ("Flush", [7, 14, 21, 28, 35]) in own.context["prizes_as_read"]
    listed = player.client.get(own.context["study_links"]["my_machines"])
    for text in (own.text, listed.text):
        links = re.findall(r'href="([^"]*)"', "".join(re.findall(r"(?s)<nav.*?</nav>", text)))
        to_the_coach = [link for link in links if re.search("practice|strategy|calc|bank", link)]
        assert len(to_the_coach) == 6
        assert all(f"?machine={machine.pk}" in link for link in to_the_coach)

    sites = player.client.get(path, {"game": BONUS})
    assert "<bdi>This site’s 8/5 Bonus Poker</bdi>" in sites.text


def test_the_planner_plans_with_the_machines_table_meter_and_coin(player):
    machine = add(player, "8/5 Jacks or Better", coin_cents=5, meter_cents=450_00)
    page = player.client.get("/bankroll/", {"machine": machine.pk, "length": "1"})
    assert page.context["figure"] == ("Return", machine.price.percent)
    assert "400 hands at 25¢" in page.text
    other_coin = player.client.get("/bankroll/", {"machine": machine.pk, "coin": "$1"})
    assert "does not take that coin" in other_coin.text

    pasted = player.client.get("/bankroll/", {"machine": machine.pk, "table": DOUBLE_BONUS})
    assert (pasted.context["table_title"], "machine" in pasted.context) == (
        "9/7 Double Bonus",
        False,
    )


def test_practice_beside_a_pasted_table_leads_to_keeping_it_and_never_to_the_house(player):
    card = player.client.post(f"/{BONUS}/strategy/own/", {"table": DOUBLE_BONUS}, follow=True)
    assert f"/practice/?game={BONUS}" not in card.text
    form = player.client.get(card.context["study_links"]["practice"]).context["form"]
    player.client.post("/my-machines/", {"table": form["table"].value()})
    assert player.user.machines.get().name == "9/7 Double Bonus"


def test_a_machines_cards_count_against_its_player_unless_its_table_is_a_named_one(
    player, monkeypatch
):
    monkeypatch.setattr(strategy_cards, "MOST_FOR_A_PLAYER", 1)
    named, own = add(player, DOUBLE_BONUS), add(player, DOUBLE_BONUS, meter_cents=1200_00)
    other = add(player, DOUBLE_BONUS, meter_cents=1300_00)
    for machine in (named, own, other):
        player.get(f"games/{BONUS}/advice/", cards=ACES_FULL, machine=machine.pk, reasons="true")
    askers = StoredCards.objects.order_by("pk").values_list("asked_by", flat=True)
    assert [*askers] == [None, player.user.pk]

    address = f"/{BONUS}/strategy/?machine={other.pk}"
    assert "Refresh" in player.client.get(address)
    StoredCards.objects.update(failure="gave_up", asked_at=timezone.now())
    refused = player.client.get(address)
    assert ("Ask again tomorrow" in refused.text, "Refresh" in refused) == (True, False)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("table", "dollars", "step_taken_from"),
    [("9/6 Jacks or Better", 2500, "High pair"), ("Not So Ugly Deuces", 5000, "royal flush")],
)
def test_a_meter_says_which_steps_it_changes_and_the_card_is_for_that_meter(
    player, table, dollars, step_taken_from
):
    machine = add(player, table, meter_cents=100 * dollars)
    path = f"games/{machine.game}/advice/"
    assert "being made" in player.client.get(machine.get_absolute_url()).text
    make_the_cards_asked_for()

    steps = player.client.get(machine.get_absolute_url()).context["changed_steps"]
    assert any("royal" in each["now"] and step_taken_from in each["before"] for each in steps)
    assert any("one deuce" in each["now"] for each in steps) == ("Deuces" in table)
    card = player.client.get(steps[0]["url"])
    assert f"With best play it is {machine.price.percent}" in card.text
    for step in steps:
        query = {"cards": step["cards"], "reasons": "true"}
        now = player.get(path, **query, machine=machine.pk).json()["reasons"]
        before = player.get(path, **query).json()["reasons"]
        assert now["card"]["text"] == step["now"]
        assert before["card"]["text"].endswith(step["before"])
        assert now["card"]["url"].endswith(f"?machine={machine.pk}&coins=5#step-{step['number']}")
