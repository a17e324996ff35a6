import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from fractions import Fraction

import pytest

from games import lazy_solver
from games.engine import DOUBLE_JOKER
from games.models import Game, PayTable
from tests.support.expected import RETURNS
from tests.support.players import MACHINE, STUD, Player
from tests.support.site import environment


def publish(rules, **prizes):
    table = rules.house_table
    for row, prize in prizes.items():
        table = rules.with_prize(table, rules.categories(row), prize)
    pay_table = PayTable.objects.create(game=rules.slug, terms=rules.write_table(table))
    Game.objects.filter(slug=rules.slug).update(pay_table=pay_table)


def test_advice_is_on_the_deal_under_the_hands_own_table_and_coins(player):
    hand = player.deal("natural_royal_flush", coins=1)
    while_open = player.get(f"hands/{hand['id']}/advice/").json()
    assert (while_open["category"], len(while_open["choices"])) == ("natural_royal_flush", 32)
    best = {"hold": [0, 1, 2, 3, 4], "ev": "400", "ways": 1, "counts": {"natural_royal_flush": 1}}
    assert while_open["choices"][0] == best
    player.decide(hand, hold=[])
    publish(DOUBLE_JOKER, natural_royal_flush=1)
    assert player.get(f"hands/{hand['id']}/advice/").json() == while_open


def test_advice_in_stud_uses_only_the_up_card(player, client):
    hand = player.play("player_wins")
    seen = " ".join(hand["cards"] + hand["dealer_cards"][:1])
    for_anyone = client.get(f"/api/v1/games/{STUD}/advice/", {"cards": seen}).json()
    assert player.get(f"hands/{hand['id']}/advice/").json() == for_anyone
    assert [choice["action"] for choice in for_anyone["choices"]] == ["bet", "fold"]


def test_no_advice_on_another_players_hand(player):
    assert Player("stranger").get(f"hands/{player.deal('flush')['id']}/advice/").status_code == 404


@pytest.mark.parametrize("query", [{"cards": "As"}, {"cards": "As Ks Qs Js Ts", "coins": 6}, {}])
def test_a_bad_question(player, query):
    assert player.get(f"games/{MACHINE}/advice/", **query).json()["code"] == "invalid"


def test_the_odds_shown_are_those_of_the_live_table(player, client):
    assert "98.1%" in client.get("/").text
    publish(DOUBLE_JOKER, natural_royal_flush=800, five_of_a_kind=50, wild_royal_flush=100)
    common = Fraction(RETURNS["double_joker_best_play"][2]["return"])
    columns = player.get(f"games/{MACHINE}/odds/").json()["columns"]
    assert [Fraction(column["value"]) for column in columns] == [common] * 5
    page = client.get(f"/{MACHINE}/rules/").text
    assert "98.1005%" in page
    assert "4,000" in page


def test_while_a_table_is_being_solved_nothing_waits_for_it(player, monkeypatch):
    with ThreadPoolExecutor(1) as other_thread, ExitStack() as release:
        other_thread.submit(lazy_solver._building.acquire).result()
        release.callback(other_thread.submit, lazy_solver._building.release)
        monkeypatch.setattr(lazy_solver, "_built", set())
        hand = player.play("flush")
        assert player.get(f"hands/{hand['id']}/advice/").json()["code"] == "unavailable"
        assert "still being graded" in player.client.get("/statistics/").text
        assert player.client.get("/").status_code == 200
        assert player.get(f"games/{MACHINE}/odds/").json()["code"] == "unavailable"


@pytest.mark.slow
def test_a_web_process_takes_bets_without_loading_the_solver(tmp_path):
    script = """if True:
        import sys, casino.wsgi
        from django.core.management import call_command
        call_command("migrate", verbosity=0)
        from django.conf import settings
        settings.ALLOWED_HOSTS.append("testserver")
        from tests.support.players import Player
        player = Player()
        assert player.decide(player.bet().json()).status_code == 200
        print("numpy" in sys.modules)
    """
    run = subprocess.run(
        [sys.executable, "-c", script], env=environment(tmp_path), capture_output=True, text=True
    )
    assert run.stdout == "False\n", run.stderr


@pytest.mark.parametrize("game", [MACHINE, STUD])
def test_a_hard_hand_is_a_close_call(db, client, game):
    random.seed(1)
    choices = client.get(f"/api/v1/games/{game}/practice/").json()["choices"]
    best, runner_up, *_ = sorted({Fraction(choice["ev"]) for choice in choices}, reverse=True)
    assert best - runner_up <= abs(best) / 3


def test_with_no_mistakes_there_are_none_to_practise(player, client):
    player.play("five_of_a_kind")
    assert player.get(f"games/{MACHINE}/practice/", kind="mistakes").status_code == 404
    assert client.get(f"/api/v1/games/{MACHINE}/practice/?kind=mistakes").status_code == 401
