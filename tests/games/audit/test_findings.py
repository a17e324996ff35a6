"""Faults planted behind the triggers, one at a time."""

from datetime import date

import pytest
from django.db.models import F
from django.utils import timezone

from accounts.models import Transfer, Wallet
from games.audit import jobs, rows
from games.models import Hand, PayTable
from tests.support.players import MACHINE

DAY = date(2027, 3, 1)


def audit(day=DAY, expected_seal=""):
    *_, report = jobs.audit(day, expected_seal)
    return report


def codes(report):
    return {finding.code for finding in report.findings.all()}


@pytest.fixture
def hand(player, clock):
    """A winning flush, among other hands of yesterday."""
    for known in ("nothing", "push", "dealer_wins"):
        player.play(known)
    flush = player.play("flush")
    clock(2)
    return Hand.objects.filter(pk=flush["id"])


def closing(hand):
    return Transfer.objects.filter(key=f"hand:{hand.get().pk}:close")


def test_an_honest_day_is_clean_and_adds_up(hand, player):
    report = audit()
    assert report.subject == "[Casino] Audit of 2027-03-01: clean"
    figures = report.figures
    assert (figures["hands"], figures["staked_cents"], figures["paid_cents"]) == (4, 32_50, 20_00)
    assert (figures["opening_cents"], figures["closing_cents"]) == (0, player.balance_cents)


def test_a_payout_off_by_a_cent_with_the_books_made_to_match(hand):
    hand.update(payout_cents=501)
    closing(hand).update(amount_cents=501, balance_after_cents=F("balance_after_cents") + 1)
    Wallet.objects.update(balance_cents=F("balance_cents") + 1)
    report = audit()
    (finding,) = report.findings.all()
    assert (finding.code, finding.hand_id) == ("wrong_payout", hand.get().pk)
    assert (finding.expected, finding.found) == ("$5.00", "$5.01")
    assert report.subject.endswith("2027-03-01: FAILED, 1 finding")
    for body in (report.text, report.html):
        assert str(finding.hand_id) in body
        assert "$5.01" in body


@pytest.mark.parametrize(
    ("change", "code"),
    [
        ({"cards": "5s As Ts 9s 7s"}, "wrong_cards"),
        ({"decision": "hold 0"}, "wrong_cards"),
        ({"server_seed": "00" * 32}, "wrong_seed"),
        ({"category": "straight"}, "wrong_result"),
        ({"decision": "<b>"}, "unreadable_hand"),
    ],
    ids=str,
)
def test_a_changed_hand(hand, change, code):
    hand.update(**change)
    report = audit()
    assert report.findings.filter(code=code, hand_id=hand.get().pk).exists()
    assert "&#x27;<b>" not in report.html


def test_a_deleted_hand(hand):
    hand.delete()
    assert codes(audit()) == {"stray_transfer"}


def test_a_missing_transfer(hand):
    closing(hand).delete()
    assert codes(audit()) == {"missing_transfer", "wrong_balance"}


def test_a_changed_transfer(hand):
    closing(hand).update(kind="refund")
    assert codes(audit()) == {"wrong_transfer"}


@pytest.mark.parametrize("key", ["hand:{}:again", "gift", "hand:x:close"])
def test_a_doubled_payout_with_the_wallet_made_to_match(hand, key):
    fields = closing(hand).values().get()
    Transfer.objects.create(**fields | {"id": None, "key": key.format(hand.get().pk)})
    Wallet.objects.update(balance_cents=F("balance_cents") + 500)
    assert codes(audit()) == {"stray_transfer"}


def test_an_edited_balance(hand, player):
    Wallet.objects.update(balance_cents=F("balance_cents") + 1)
    (finding,) = audit().findings.all()
    assert (finding.code, finding.player_id) == ("wrong_balance", player.user.pk)


def test_an_edited_pay_table(hand):
    pay_table = PayTable.objects.get(game=MACHINE)
    pay_table.terms["prizes"]["flush"][4] = 21
    pay_table.save()
    assert codes(audit()) == {"wrong_payout"}


def test_a_self_consistent_rewrite_breaks_the_seal(hand):
    mailed = audit().seal
    assert codes(audit(expected_seal=mailed)) == set()
    Transfer.objects.filter(key__contains=str(hand.get().pk)).delete()
    hand.delete()
    Wallet.objects.update(balance_cents=F("balance_cents") - 375)
    assert codes(audit(expected_seal=mailed)) == {"broken_seal", "unexpected_seal"}


def test_a_hand_open_across_midnight_is_no_finding_and_counts_on_the_day_it_ends(player, clock):
    clock(1, 23, 59)
    hand = player.deal("player_wins")
    clock(2, 0, 1)
    player.decide(hand)
    player.deal("nothing")
    clock(3)
    first, second = jobs.audit(date(2027, 3, 2))
    assert codes(first) == codes(second) == set()
    assert [report.figures["hands"] for report in (first, second)] == [0, 1]
    assert [report.figures["open_stakes_cents"] for report in (first, second)] == [500, 125]
    assert first.figures["closing_cents"] == second.figures["opening_cents"] == 995_00


def test_the_size_of_a_read_changes_nothing(hand, monkeypatch):
    sealed = audit()
    monkeypatch.setattr(rows, "WINDOW_ROWS", 0)
    again = audit()
    assert (again.seal, again.figures, codes(again)) == (sealed.seal, sealed.figures, set())


def test_today_is_provisional_and_has_no_seal(player):
    player.play("flush")
    report = audit(timezone.localdate())
    assert (report.seal, report.figures["hands"]) == ("", 1)
