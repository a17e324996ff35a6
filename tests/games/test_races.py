"""Many requests at once, each on a connection of its own."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from copy import copy
from itertools import combinations
from threading import Barrier

import pytest
from django.db import connection
from django.db.models import Sum
from django.test import Client

from accounts.models import Transfer
from games.models import Hand
from tests.support.players import MACHINE, STUD, Player


@pytest.fixture
def player(committed_db):
    player = Player()
    yield player
    assert Transfer.objects.aggregate(cents=Sum("amount_cents"))["cents"] == player.balance_cents


def at_once(player, requests):
    barrier = Barrier(len(requests))

    def send(request):
        twin = copy(player)
        twin.client = Client()
        twin.client.cookies = copy(player.client.cookies)
        try:
            twin.get("me/")  # connect first, so that the barrier releases them together
            barrier.wait()
            return twin.post(*request)
        finally:
            connection.close()

    with ThreadPoolExecutor(len(requests)) as threads:
        return list(threads.map(send, requests))


def tally(answers):
    return Counter(answer.json().get("code", answer.status_code) for answer in answers)


def test_twenty_copies_of_one_bet_take_one_stake(player):
    answers = at_once(player, [(f"games/{MACHINE}/hands/", player.a_bet())] * 20)
    assert tally(answers) == {201: 1, 200: 19}
    assert {answer.json()["id"] for answer in answers} == {str(Hand.objects.get().id)}
    assert player.balance_cents == 998_75


def test_twenty_different_bets_on_one_commitment_deal_one_hand(player):
    bets = [(f"games/{MACHINE}/hands/", player.a_bet(client_seed=f"s{n}")) for n in range(20)]
    assert tally(at_once(player, bets)) == {201: 1, "stale_commitment": 19}
    assert player.balance_cents == 998_75


def test_twenty_different_draws_settle_once(player):
    hand = player.deal("five_of_a_kind")
    holds = [*combinations(range(5), 3), *combinations(range(5), 2)]
    answers = at_once(player, [(f"hands/{hand['id']}/draw/", {"hold": hold}) for hold in holds])
    assert tally(answers) == {200: 1, "hand_settled": 19}
    (settled,) = (answer.json() for answer in answers if answer.status_code == 200)
    assert Hand.objects.get().cards.split() == settled["cards"]
    assert player.balance_cents == 998_75 + settled["payout_cents"]


@pytest.mark.parametrize("attempt", range(3))
def test_both_games_racing_for_the_last_dollars_never_overdraw(player, attempt):
    hand = player.deal("dealer_wins", ante_cents=1_00)
    player.set_balance(2_00)
    coins = (f"games/{MACHINE}/hands/", player.a_bet(coins=2, coin_cents=1_00))
    answers = tally(at_once(player, [coins, (f"hands/{hand['id']}/bet/", "")] * 10))
    assert answers["insufficient_funds"] == 10
    assert player.balance_cents == 0


def test_an_ante_and_a_coin_racing_leave_only_one_of_them(player):
    player.set_balance(3_00)
    ante = (f"games/{STUD}/hands/", player.a_bet(STUD, ante_cents=1_00))
    coins = (f"games/{MACHINE}/hands/", player.a_bet(coins=3, coin_cents=1_00))
    assert tally(at_once(player, [ante, coins] * 10)) == {201: 1, 200: 9, "insufficient_funds": 10}


def test_twenty_refills_refill_once(player):
    player.set_balance(1)
    assert tally(at_once(player, [("me/refill/", "")] * 20)) == {200: 1, "refill_not_due": 19}
    assert player.balance_cents == 1000_00


@pytest.mark.parametrize("attempt", range(3))
def test_bets_in_both_games_at_once_cannot_pass_a_limit(player, attempt):
    player.limit(1500 + 124)
    bets = [
        (f"games/{game}/hands/", player.a_bet(game, client_seed=f"seed{number}"))
        for number in range(3)
        for game in (MACHINE, STUD)
    ]
    assert tally(at_once(player, bets)) == {201: 1, "stale_commitment": 2, "limit_reached": 3}
