import json
from datetime import UTC, datetime

from django.utils import translation

from accounts.services import credentials
from tests.support.players import Player, rows_of
from tests.support.side_bets import side_bet


def test_the_statement_runs_its_balance_in_the_players_own_zone(db, time_machine):
    time_machine.move_to(datetime(2027, 1, 4, 10, tzinfo=UTC))
    player, _ = Player(), Player("other").play("straight")
    time_machine.move_to(datetime(2027, 1, 4, 20, tzinfo=UTC), tick=False)
    hand = player.play("flush")

    for device, shown in [("../nowhere", "4 Jan 2027, 20:00 UTC"), ("Europe/Paris", "21:00 CET")]:
        player.client.cookies["zone"] = device
        assert shown in player.client.get("/account/statement/").text
    player.client.post("/account/", {"time_zone": "Asia/Tokyo"})
    assert "5 Jan 2027, 05:00 JST" in player.client.get("/hands/").text
    page = player.client.get("/account/statement/", {"since": "2027-01-05"}).text
    assert f'Payout, <a href="/hands/{hand["id"]}/">Double Joker</a>' in page
    assert "Grant" not in page

    assert [[*row.values()] for row in rows_of(player.client.get("/account/statement.csv"))] == [
        ["2027-01-04 19:00:00+09:00", "grant", "100000", "100000", "", ""],
        ["2027-01-05 05:00:00+09:00", "stake", "-125", "99875", hand["id"], "double-joker"],
        ["2027-01-05 05:00:00+09:00", "payout", "500", "100375", hand["id"], "double-joker"],
    ]
    assert len(rows_of(player.client.get("/account/statement.csv", {"until": "2027-01-04"}))) == 1


def test_the_statement_words_each_kind_of_transfer(player):
    side_bet(player, "flush")
    page = player.client.get("/account/statement/").text
    assert ("<td>Side bet, <a" in page, "<td>Side prize, <a" in page) == (True, True)


def test_the_download_has_all_of_a_players_data_and_no_secret(player):
    Player("other").play("straight")
    credentials.issue_token(player.user, "bot")
    ended, _, still_open = player.play("flush"), player.limit(500_00), player.deal("dealer_wins")
    text = player.client.get("/account/data.json").getvalue().decode()
    data = json.loads(text)
    assert (data["account"]["email"], data["account"]["loss_limit_cents"]) == (
        player.user.email,
        500_00,
    )
    assert [hand["id"] for hand in data["hands"] + data["open_hands"]] == [
        ended["id"],
        still_open["id"],
    ]
    assert sum(each["amount_cents"] for each in data["transfers"]) == player.balance_cents
    assert (data["events"][0]["action"], data["tokens"][0]["name"]) == ("limit_set", "bot")
    assert len(data["open_hands"][0]["dealer_cards"]) == 1
    assert player.user.tokens.get().digest not in text


def test_the_downloads_are_the_same_in_every_language(player):
    player.play("flush")
    player.post("me/time-out/", {"days": 7})

    def in_language(code):
        with translation.override(code):
            paths = "/account/data.json", "/account/statement.csv"
            return [player.client.get(path).getvalue() for path in paths]

    assert in_language("de") == in_language("en")
