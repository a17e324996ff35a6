"""Two machines side by side, and the drill on the hands that they play differently."""

import random
from fractions import Fraction

import pytest

from games.coach import services as coach_services
from games.engine import DOUBLE_JOKER, read_cards
from games.engine.catalogue import NAMED_TABLES
from games.engine.draw_poker import Hold
from games.my_machines import odds, services
from games.odds.differences import Side, between
from games.solver import SOLVERS
from tests.support import expected
from tests.support.machines import add


def side(name):
    rules, table = NAMED_TABLES[name]
    return Side.of(rules.slug, table)


def values(name, cards):
    rules, table = NAMED_TABLES[name]
    return {each.decision: each.ev for each in SOLVERS[rules.slug].advise(cards, table).choices}


def best_holds(name, cards):
    worth = values(name, cards)
    return {hold for hold, value in worth.items() if value == max(worth.values())}


def compare(player, first, second, **more):
    return player.client.get(
        "/my-machines/compare/", {"first": first.pk, "second": second.pk, **more}
    )


@pytest.mark.slow
@pytest.mark.parametrize(
    "names",
    # In Jacks or Better, four aces tie with and without their kicker, so they are no difference.
    [("9/7 Triple Double Bonus", "9/6 Jacks or Better"), ("Full-pay Deuces", "9/4/4 Bonus Deuces")],
)
def test_the_differences_are_those_that_advice_finds_hand_by_hand(names):
    found, (first, second) = between(*map(side, names)), names
    for kind in found.kinds:
        holds = [best_holds(name, read_cards(kind.cards)) for name in names]
        assert [hold in best for hold, best in zip(kind.holds, holds, strict=True)] == [True] * 2
        assert holds[0].isdisjoint(holds[1])
    assert sum(kind.share for kind in found.kinds) == pytest.approx(found.share)

    chance, costs = random.Random(1), []
    for _ in range(2500):
        cards = tuple(chance.sample(NAMED_TABLES[first][0].deck, 5))
        worth = values(first, cards)
        costs.append(max(worth.values()) - max(map(worth.get, best_holds(second, cards))))
    assert found.share == pytest.approx(sum(map(bool, costs)) / len(costs), rel=0.2)
    assert found.costs[0] == pytest.approx(float(sum(costs) / len(costs)), rel=0.3)


def test_two_machines_are_compared_and_their_differences_are_drilled(player):
    names = "9/6 Jacks or Better", "10/7 Double Bonus"
    first, second = add(player, names[0]), add(player, names[1], name="Rival", coin_cents=100)
    page = compare(player, first, second, pace="1,000")

    jacks, bonus = (Fraction(expected.NAMED_TABLES[name]["return"]) for name in names)
    hours = [(False, round((1 - jacks) * 125 * 1000)), (True, round((bonus - 1) * 500 * 1000))]
    assert page.context["hours"] == hours
    assert all(each in page.text for each in ("99.5439%", "100.1725%", "19.5147", "28.2555"))

    (_, topic), _ = page.context["drills"]
    assert "differs from Rival" in player.client.get(f"/practice/?machine={first.pk}").text
    path = f"games/jacks-or-better/quizzes/?machine={first.pk}"
    quiz = player.post(path, {"kind": "drill", "topic": topic}).json()
    for number in range(1, 11):
        own, rivals = (
            best_holds(n, read_cards(" ".join(quiz["question"]["cards"]))) for n in names
        )
        assert own.isdisjoint(rivals)
        body = {"number": number, "decision": sorted(own.pop().places)}
        marked = player.post(f"quizzes/{quiz['id']}/answers/", body).json()
        assert Hold.of(*marked["other_machine"]["hold"]) in rivals
        quiz = marked["quiz"]
    assert quiz["right"] == 10

    player.post(f"me/machines/{second.pk}/remove/")
    last = player.post(f"quizzes/{quiz['id']}/answers/", {"number": 11, "decision": []})
    assert last.status_code == 404
    assert "no such machine" in player.post(path, {"kind": "drill", "topic": topic}).text


def test_machines_that_play_alike_or_have_other_wild_cards_say_so(player):
    first = add(player, "9/6 Jacks or Better")
    assert player.client.get("/my-machines/compare/").url == "/my-machines/"
    twin, deuces = add(player, "9/6 Jacks or Better"), add(player, "Full-pay Deuces")

    assert "one way of playing is best on both" in compare(player, first, twin).text
    assert "different wild cards" in compare(player, first, deuces).text
    assert "two different machines" in compare(player, first, first).text
    path = f"games/jacks-or-better/quizzes/?machine={first.pk}"
    drills = [{"kind": "drill", "topic": f"differences.{each.pk}"} for each in (twin, deuces)]
    assert player.post(path, drills[0]).json()["question"] is None
    assert player.post(path, drills[1]).status_code == 400


@pytest.mark.database
@pytest.mark.parametrize("removed", [0, 1])
@pytest.mark.parametrize("during", ["hand", "answer"])
def test_a_drill_ends_cleanly_if_either_machine_is_removed_in_the_middle_of_a_request(
    player, monkeypatch, removed, during
):
    pair = add(player, "9/6 Jacks or Better"), add(player, "10/7 Double Bonus")
    path = f"games/jacks-or-better/quizzes/?machine={pair[0].pk}"
    module, name = (odds, "differences") if during == "hand" else (coach_services, "advise")
    work = getattr(module, name)

    def work_while_it_is_removed(*arguments):
        services.remove(player.user, pair[removed].pk)
        return work(*arguments)

    monkeypatch.setattr(module, name, work_while_it_is_removed)
    answer = player.post(path, {"kind": "drill", "topic": f"differences.{pair[1].pk}"})
    if during == "answer":
        answer = player.post(
            f"quizzes/{answer.json()['id']}/answers/", {"number": 1, "decision": []}
        )
    assert (answer.status_code, player.user.quizzes.count()) == (404, 0)


def test_a_comparison_that_fails_says_so_and_does_not_try_for_ever(player, monkeypatch):
    pair = add(player, "9/6 Jacks or Better"), add(player, "8/5 Jacks or Better")
    monkeypatch.setattr(odds, "LIMITS", odds.LIMITS._replace(megabytes=1))
    page = compare(player, *pair)
    assert ("could not finish" in page.text, "Refresh" in page) == (True, False)


@pytest.mark.slow
def test_two_tables_that_differ_on_most_deals_are_compared_within_the_memory(player):
    royal, *others = (row.label for row in DOUBLE_JOKER.paid_rows)
    text = "\n".join([f"{royal}: 800", *(f"{row}: 0 exactly" for row in others)])
    page = compare(player, add(player, "The usual Double Joker"), add(player, text))
    assert float(page.context["share"].rstrip("%")) > 50
