"""Each bad request gets its documented error, and moves nothing."""

import json
import uuid

import pytest

from tests.support.players import MACHINE, STUD, Player, books

NOT_INTEGERS = [True, 2.5, 5.0, "5", None, [5], {}]


def refused(send, status, code):
    before = books()
    answer = send()
    assert (answer.status_code, answer.json()["code"]) == (status, code)
    assert answer["Content-Type"] == "application/problem+json"
    assert books() == before
    return answer.json()


@pytest.mark.parametrize(
    ("game", "field", "values"),
    [
        (MACHINE, "coins", [0, -1, 6, 10**30, *NOT_INTEGERS]),
        (MACHINE, "coin_cents", [30, 0, -25, 25.0, "25", True]),
        (MACHINE, "client_seed", ["", "x" * 65, "a b", " a", "a\n", "é", "٣", "\0", "\ud800", 7]),
        (MACHINE, "commitment", ["", "xyz", "0" * 65, 0, None]),
        (MACHINE, "pay_table_id", ["1", 1.0, True]),
        (STUD, "ante_cents", [0, -100, 50, 150, 101_00, 10**30, *NOT_INTEGERS]),
    ],
)
def test_a_bad_field_is_named(player, game, field, values):
    for value in values:
        bet = json.dumps(player.a_bet(game) | {field: value})
        problem = refused(lambda b=bet: player.post(f"games/{game}/hands/", b), 400, "invalid")
        assert list(problem["errors"]) == [field]
        assert field in problem["detail"]


def test_every_missing_field_is_named(player):
    problem = refused(lambda: player.post(f"games/{MACHINE}/hands/", {}), 400, "invalid")
    assert set(problem["errors"]) == {"commitment", "client_seed", "coins", "coin_cents"}


def test_a_commitment_in_capitals_is_the_same_commitment(player):
    assert player.bet(commitment=player.a_bet()["commitment"].upper()).status_code == 201


@pytest.mark.parametrize(
    "hold", [[0, 0], [5], [-1], ["0"], [True], [1.0], [[0]], "01", 3, {}, None]
)
def test_a_bad_hold(player, hold):
    path = f"hands/{player.deal('flush')['id']}/draw/"
    assert "hold" in refused(lambda: player.post(path, {"hold": hold}), 400, "invalid")["errors"]


@pytest.mark.parametrize(
    "body", ["{", "[]", "null", "5", b"\xff\xfe{", "[" * 9000, "9" * 9000], ids=lambda b: str(b[:6])
)
def test_broken_json(player, body):
    machine, stud = player.deal("flush"), player.deal("push")
    for path in (
        f"games/{STUD}/hands/",
        f"hands/{machine['id']}/draw/",
        f"hands/{stud['id']}/bet/",
    ):
        refused(lambda path=path: player.post(path, body), 400, "invalid")


def test_json_saved_with_a_byte_order_mark_is_read(player):
    body = json.dumps(player.a_bet()).encode("utf-8-sig")
    assert player.post(f"games/{MACHINE}/hands/", body).status_code == 201


def test_a_form_instead_of_json(player):
    bet = player.a_bet()
    problem = refused(
        lambda: player.client.post(f"/api/v1/games/{MACHINE}/hands/", bet), 400, "invalid"
    )
    assert "application/json" in problem["detail"]


def test_a_body_over_sixteen_kibibytes(player):
    bet = player.a_bet(padding="x" * 16384)
    refused(lambda: player.post(f"games/{MACHINE}/hands/", bet), 413, "too_large")


def test_a_decision_that_the_game_does_not_have(player):
    machine, stud = player.deal("flush"), player.deal("push")
    refused(lambda: player.decide(stud, "draw"), 404, "not_found")
    refused(lambda: player.post(f"hands/{stud['id']}/draw/"), 404, "not_found")
    refused(lambda: player.decide(machine, "bet"), 404, "not_found")
    refused(lambda: player.decide(machine, "fold"), 404, "not_found")


def test_another_players_hand_does_not_exist(player):
    hand, stranger = player.deal("flush"), Player("stranger")
    refused(lambda: stranger.decide(hand), 404, "not_found")
    refused(lambda: stranger.get(f"hands/{hand['id']}/"), 404, "not_found")
    assert stranger.get("hands/", commitment=hand["commitment"]).json()["results"] == []
    assert stranger.client.get(f"/hands/{hand['id']}/").status_code == 404
    assert hand["id"] not in stranger.client.get("/hands/").text


@pytest.mark.parametrize("path", ["games/roulette/", "hands/1/", f"hands/{uuid.UUID(int=0)}/"])
def test_an_unknown_address(player, path):
    refused(lambda: player.get(path), 404, "not_found")


def test_too_little_money_says_how_much_is_needed(player):
    player.set_balance(1_24)
    bet = player.a_bet()
    problem = refused(
        lambda: player.post(f"games/{MACHINE}/hands/", bet), 409, "insufficient_funds"
    )
    assert "needs $1.25, and you have $1.24" in problem["detail"]


@pytest.mark.parametrize(
    "query",
    [{"game": "x"}, {"since": "1/2/3"}, {"cursor": "x"}, {"cursor": "cD14"}, {"commitment": "\0"}],
    ids=str,
)
def test_a_bad_filter(player, query):
    assert set(refused(lambda: player.get("hands/", **query), 400, "invalid")["errors"]) == {*query}
