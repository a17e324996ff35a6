from datetime import timedelta

from django.db.models import F

from accounts.models import Wallet


def why_not(player):
    answer = player.post("me/refill/")
    assert (answer.status_code, answer.json()["code"]) == (409, "refill_not_due")
    return answer.json()["detail"]


def test_under_twenty_five_dollars_refills_to_a_thousand(player):
    player.set_balance(25_00)
    assert "under $25" in why_not(player)
    player.set_balance(24_99)
    assert player.post("me/refill/").json()["balance_cents"] == 1000_00


def test_the_lobby_offers_a_refill_under_twenty_five_dollars(player):
    for cents, is_offered in [(25_00, False), (24_99, True)]:
        player.set_balance(cents)
        assert ("Running low?" in player.client.get("/").text) == is_offered


def test_not_with_a_hand_open(player):
    player.deal("nothing")
    player.set_balance(0)
    assert "open hand" in why_not(player)


def test_once_in_twenty_four_hours(player):
    player.set_balance(0)
    player.client.post("/account/refill/")
    player.set_balance(0)
    Wallet.objects.update(refilled_at=F("refilled_at") - timedelta(hours=23, minutes=59))
    assert "once in 24 hours" in why_not(player)
    Wallet.objects.update(refilled_at=F("refilled_at") - timedelta(minutes=1))
    assert player.post("me/refill/").status_code == 200
