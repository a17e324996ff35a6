"""The side bet through the real site."""

import json
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.core.management import call_command
from django.db import IntegrityError, connection, transaction

from accounts.models import Transfer
from games import play
from games.audit import services as audit_services
from games.jackpot.models import Meter, MeterRow
from games.models import Hand
from tests.support.audits import codes
from tests.support.players import STUD, Player, books
from tests.support.side_bets import a_side_bet, meter_cents, side_bet

HANDS = f"games/{STUD}/hands/"


@pytest.mark.parametrize(
    ("category", "prize", "meter_after"),
    [
        ("royal_flush", 10_000_60, 10_000_00),
        ("straight_flush", 1_000_06, 10_000_00),
        ("four_of_a_kind", 500_00, 10_000_60),
        ("full_house", 100_00, 10_000_60),
        ("flush", 50_00, 10_000_60),
        ("straight", 0, 10_000_60),
    ],
)
def test_each_prize_is_paid_at_the_deal_and_a_fold_keeps_it(player, category, prize, meter_after):
    hand = side_bet(player, category)
    due = {"stake_cents": 1_00, "payout_cents": prize, "meter_cents": 10_000_60}
    assert hand["side_bet"].items() >= due.items()
    assert (hand["stake_cents"], hand["balance_cents"]) == (5_00, 994_00 + prize)
    folded = player.decide(hand, "fold").json()
    assert (folded["side_bet"], folded["payout_cents"]) == (hand["side_bet"], 0)
    assert player.get(f"hands/{hand['id']}/").json()["side_bet"] == hand["side_bet"]
    assert (player.balance_cents, meter_cents(player)) == (994_00 + prize, meter_after)
    assert player.get("me/").json()["lost_today_cents"] == 6_00 - prize
    assert (
        codes(audit_services.finish(audit_services.begin_today())) == set()
    )  # one honest jackpot is no alarm


def test_without_a_side_bet_nothing_touches_the_meter(player, client):
    assert player.play("player_wins")["side_bet"] is None
    jackpot = client.get(f"/api/v1/games/{STUD}/jackpot/").json()
    assert (jackpot["meter_cents"], jackpot["percent"]) == (10_000_00, "39.16%")
    assert not MeterRow.objects.exists()


def test_a_repeat_pays_nothing_twice_and_must_be_the_same_bet(player):
    bet = a_side_bet(player, "royal_flush")
    first, before = player.post(HANDS, bet).json(), books()
    assert player.post(HANDS, bet).json() == first
    assert player.post(HANDS, bet | {"side_bet": False}).json()["code"] == "stale_commitment"
    assert (books(), MeterRow.objects.count()) == (before, 1)


def test_a_side_bet_stands_when_its_hand_is_void(player):
    hand = side_bet(player, "flush")
    play.void(player.user.pk, hand["id"])
    assert (player.balance_cents, meter_cents(player)) == (1049_00, 10_000_60)
    assert codes(audit_services.finish(audit_services.begin_today())) == set()


def test_the_dollar_counts_towards_the_balance_and_the_limit(player):
    player.limit(15_99)
    assert side_bet(player, "pair")["code"] == "limit_reached"
    other = Player("other")
    other.set_balance(15_99)
    assert side_bet(other, "pair", 1)["code"] == "insufficient_funds"
    other.set_balance(16_00)
    assert side_bet(other, "pair", 1)["balance_cents"] == 10_00


@pytest.mark.parametrize("value", [1, "true", "yes", []])
def test_only_true_or_false_is_a_side_bet(player, value):
    assert "side_bet" in player.bet(STUD, side_bet=value).json()["errors"]


def test_the_record_of_the_meter_cannot_be_changed(player):
    side_bet(player, "pair")
    for change in (lambda: MeterRow.objects.update(payout_cents=1), MeterRow.objects.all().delete):
        with pytest.raises(IntegrityError, match="permanent record"), transaction.atomic():
            change()


def test_a_winner_is_named_only_once_they_agree(player, client):
    def last_win():
        return client.get(f"/api/v1/games/{STUD}/jackpot/").json()["last_win"]

    player.client.post("/account/", {"display_name": "Zoë"})
    naming = f"hands/{side_bet(player, 'straight_flush')['id']}/name-the-winner/"
    assert (last_win()["payout_cents"], last_win()["name"]) == (1_000_06, None)
    assert Player("other").post(naming, {"name": "Not me"}).status_code == 404
    assert player.post(naming, {"name": "x" * 31}).status_code == 400
    player.post(naming, {"name": " Zoë  S "})
    assert last_win()["name"] == "Zoë S"


@pytest.mark.parametrize("kind", ["json", "csv"])
def test_verify_checks_each_prize(player, tmp_path, capsys, kind):
    player.decide(side_bet(player, "straight_flush"))
    export, file = player.get(f"hands/export.{kind}").getvalue(), tmp_path / f"hands.{kind}"
    file.write_bytes(export)
    call_command("verify", file)
    file.write_bytes(export.replace(b"100006,", b"100007,"))
    with pytest.raises(SystemExit):
        call_command("verify", file, "--json")
    answer = json.loads("{" + capsys.readouterr().out.partition("{")[2])
    assert [*answer["mismatches"].values()] == [
        [{"field": "side_bet: payout_cents", "expected": 1_000_06, "found": 1_000_07}]
    ]


def test_statistics_and_history_show_side_bets_apart(player):
    player.decide(side_bet(player, "flush"))
    page = player.client.get("/statistics/")
    assert "a result of <b>+$49.00</b>" in page.text
    assert page.context["overall"].net_cents == Hand.objects.get().total.net_cents - 49_00
    assert page.context["mistakes"] == []
    assert "won $50" in player.client.get("/hands/").text


def race(players, bets):
    barrier = Barrier(len(players))

    def send(player, bet):
        try:
            player.get("me/")
            barrier.wait()
            return player.post(HANDS, bet).json()["side_bet"]
        finally:
            connection.close()

    with ThreadPoolExecutor(len(players)) as threads:
        return list(threads.map(send, players, bets))


def test_two_royals_among_racing_side_bets_are_paid_in_turn(committed_db):
    players = [Player(f"player{number}") for number in range(12)]
    bets = [a_side_bet(player, "royal_flush", which) for which, player in enumerate(players[:2])]
    for number, player in enumerate(players[2:], start=3):  # none of these salts wins
        player.plant(STUD, number.to_bytes(32))
        bets.append(player.a_bet(STUD, client_seed="0" * 32, side_bet=True))
    answers = race(players, bets)
    won = [each["payout_cents"] for each in answers]
    assert won == [answers[0]["meter_cents"], answers[1]["meter_cents"], *[0] * 10]
    assert sum(won) + Meter.objects.get().cents == 3 * 10_000_00 + 12 * 60
    assert sorted(MeterRow.objects.values_list("number", flat=True)) == [*range(1, 13)]
    assert Transfer.objects.filter(kind="side_prize").count() == 2
    assert (
        codes(audit_services.finish(audit_services.begin_today())) == set()
    )  # the hands are open, so not yet weighed


def test_a_side_prize_counts_among_a_players_wins_though_the_hand_was_folded(player, operator):
    player.play("flush")
    hand = side_bet(player, "straight_flush")
    assert hand["id"] not in operator.client.get("/admin/reviews/").text
    player.decide(hand, "fold")

    def listed(client, path, name):
        return [str(each.id) for each in client.get(path).context[name]]

    assert listed(player.client, "/hands/?result=won&sort=win", "hands")[0] == hand["id"]
    assert listed(player.client, "/hands/?result=lost", "hands") == []
    assert listed(player.client, "/", "best_hands")[0] == hand["id"]
    assert listed(operator.client, "/admin/", "wins")[0] == hand["id"]
    assert "paid $1,000.06 for $6" in player.client.get("/").text
