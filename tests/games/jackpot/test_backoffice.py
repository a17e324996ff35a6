import pytest

from games.audit import services as audit_services
from games.jackpot.models import Meter
from tests.support.audits import codes
from tests.support.players import STUD, Player
from tests.support.side_bets import meter_cents, side_bet

HOUSE = {"contribution_cents": "60¢", "floor_cents": "$10,000", "four_of_a_kind_cents": "500"}
HOUSE |= {"full_house_cents": "100", "flush_cents": "50"}


def publish(operator, **changes):
    form = HOUSE | {"reason": "A test.", "replacing": Meter.objects.get().terms_version} | changes
    return operator.client.post("/admin/jackpot/publish/", form, follow=True).text


def test_a_draft_is_priced_and_changes_nothing(operator):
    page = operator.client.get("/admin/jackpot/", HOUSE | {"flush_cents": "40"}).text
    for figure in ("39.16%", "$218,047.37", "97.78% to 99.16%", "37.20%"):
        assert figure in page
    assert Meter.objects.get().flush_cents == 50_00


def test_new_amounts_pay_from_then_on_and_never_lower_the_meter(operator, player):
    first = side_bet(player, "flush")
    assert "are in force" in publish(operator, flush_cents="40", floor_cents="5,000")
    assert meter_cents(player) == 10_000_60
    assert player.decide(first).json()["side_bet"] == first["side_bet"]
    refusal = side_bet(player, "flush", 1, side_terms_version=0)
    assert (refusal["code"], "side bet’s terms" in refusal["detail"]) == ("stale_pay_table", True)
    assert side_bet(player, "flush", 1)["side_bet"]["payout_cents"] == 40_00
    publish(operator, flush_cents="40", floor_cents="12,000")
    assert meter_cents(player) == 12_000_00
    report = audit_services.finish(audit_services.begin_today())
    assert (codes(report), report.figures["meter"]["topped_up_cents"]) == (set(), 1_998_80)


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({}, "nothing to publish"),
        ({"flush_cents": "40", "replacing": 7}, "have just been published"),
        ({"contribution_cents": "70¢"}, "Confirm that you mean"),
        ({"contribution_cents": "60"}, "The most is $1.00"),
        ({"flush_cents": "101"}, "may not pay less"),
        ({"floor_cents": "4,999"}, "at least ten times"),
        ({"flush_cents": "40", "reason": ""}, "reason"),
    ],
)
def test_amounts_that_may_not_be_offered_are_refused(operator, changes, words):
    assert words in publish(operator, **changes)
    assert Meter.objects.get().terms_version == 0


def test_a_closed_side_bet_takes_nothing_and_the_table_plays_on(operator, player):
    Player("auditor", "auditor").client.post("/admin/jackpot/open/", {"reason": "Not mine."})
    assert Meter.objects.get().is_open
    operator.client.post("/admin/jackpot/open/", {"reason": "A test."})
    assert side_bet(player, "flush")["code"] == "side_bet_closed"
    assert (player.balance_cents, meter_cents(player)) == (1000_00, 10_000_00)
    assert player.bet(STUD).status_code == 201


def test_a_jackpot_is_in_the_history_the_payout_review_and_the_queue(operator, player):
    player.decide(side_bet(player, "pair"), "fold")
    hand = player.decide(side_bet(player, "royal_flush"), "fold").json()
    assert operator.client.get("/admin/jackpot/?prizes").text.count("/admin/games/hand/0") == 1
    side_bets = operator.client.get("/admin/payouts/").context["review"].side_bets
    assert (side_bets.staked_cents, side_bets.paid_cents) == (2_00, 10_001_20)
    assert "Side bets" not in operator.client.get("/admin/payouts/?game=double-joker").text
    assert "Side prize $10,001.20" in operator.client.get("/admin/reviews/").text
    page = operator.client.get(f"/admin/games/hand/{hand['id']}/change/")
    assert ("won <b>$10,001.20" in page.text, page.context["faults"]) == (True, [])
