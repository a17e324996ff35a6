"""Edits to the jackpot's records, planted behind the triggers."""

from datetime import UTC, date, datetime

import pytest
from django.core.management.sql import emit_post_migrate_signal
from django.db.models import F

from accounts.models import Transfer, Wallet
from games.audit import services as audit_services
from games.audit.checks import luck
from games.audit.faults import Fault
from games.audit.reports.figures import DayBooks
from games.jackpot.models import Meter, MeterRow
from games.models import Hand
from tests.support.audits import codes
from tests.support.side_bets import side_bet


@pytest.fixture
def rows(player, clock):
    """Yesterday's side bets: a loser, a straight flush, a flush and another loser."""
    for category, which in [("pair", 0), ("straight_flush", 0), ("flush", 0), ("pair", 1)]:
        player.decide(side_bet(player, category, which), "fold")
    clock(2)
    return lambda number: MeterRow.objects.filter(number=number)


def audit():
    return [*audit_services.audit(date(2027, 3, 1))][-1]


def first(report, code):
    return report.findings.filter(code=code).order_by("pk").first()


def test_the_report_adds_the_meter_up_and_counts_it_as_owed(rows, player):
    report = audit()
    assert codes(report) == set()
    assert [cents for _, cents in DayBooks(report).meter_lines] == [
        10_000_00,
        2_40,
        998_92,
        1_000_12,
        10_001_20,
    ]
    assert DayBooks(report).owed_cents == player.balance_cents + 10_001_20
    for mail in (report.text, report.html):
        assert "with the $10,001.20 on the jackpot’s meter" in mail
        assert "$1,000.12 from the meter" in mail


def test_a_changed_meter(rows):
    Meter.objects.update(cents=F("cents") + 1)
    (finding,) = audit().findings.all()
    assert (finding.code, finding.values["found"]["cents"]) == ("wrong_meter", 10_001_21)


def test_a_meter_that_was_changed_and_then_played_on(rows, player, clock):
    clock(1, 13)
    Meter.objects.update(cents=F("cents") + 1)
    hand = side_bet(player, "straight")
    clock(2)
    finding = first(audit(), "wrong_meter")
    assert (finding.values["row"], str(finding.hand_id)) == (5, hand["id"])


@pytest.mark.parametrize("number", [1, 3, 4])
def test_a_missing_contribution(rows, number):
    hand_id = rows(number).get().hand_id
    rows(number).delete()
    assert audit().findings.filter(code="missing_contribution", hand_id=hand_id).exists()


@pytest.mark.parametrize("number", [2, 3])
def test_a_prize_off_by_a_cent_with_the_books_made_to_match(rows, number):
    hand_id = rows(number).get().hand_id
    rows(number).update(payout_cents=F("payout_cents") + 1)
    Transfer.objects.filter(key=f"hand:{hand_id}:side-prize").update(
        amount_cents=F("amount_cents") + 1
    )
    Wallet.objects.update(balance_cents=F("balance_cents") + 1)
    assert [(f.code, f.hand_id) for f in audit().findings.all()] == [("wrong_side_prize", hand_id)]


def test_a_prize_whose_transfer_alone_is_off_by_a_cent(rows):
    Transfer.objects.filter(kind="side_prize").update(amount_cents=F("amount_cents") + 1)
    assert audit().findings.filter(code="wrong_transfer").count() == 2


def test_a_prize_for_a_side_bet_that_lost(rows):
    prize = Transfer.objects.filter(kind="side_prize").first()
    prize.pk, prize.key = None, f"hand:{rows(1).get().hand_id}:side-prize"
    prize.save()
    assert first(audit(), "stray_transfer").hand_id == rows(1).get().hand_id


@pytest.mark.parametrize("edit", ["no hand", "another game"])
def test_a_side_bet_with_no_hand(rows, edit):
    if edit == "no hand":
        rows(4).update(hand=None)
    else:
        Hand.objects.filter(side_bet__number=4).update(game="double-joker")
    assert first(audit(), "side_bet_without_hand").values["row"] == 4


def test_terms_that_nobody_published(rows):
    rows(4).update(flush_cents=5_000_00)
    finding = first(audit(), "wrong_meter")
    assert (finding.fault, finding.values["row"]) == (Fault.WRONG_ROW_TERMS, 4)


def test_a_sealed_row_cannot_be_moved_even_by_a_microsecond(rows):
    assert (
        codes(audit()) == codes(audit_services.finish(audit_services.begin_everything())) == set()
    )
    at = rows(4).get().made_at
    rows(4).update(made_at=at.replace(microsecond=(at.microsecond + 1) % 10**6))
    everything = audit_services.finish(audit_services.begin_everything())
    assert everything.findings.get(code="broken_seal").values["has_side_bets"]


def test_side_bets_that_always_win_raise_an_alarm():
    assert [*luck.side_bet_alarms(2, 2), *luck.side_bet_alarms(10_000, 50)] == []
    assert [alarm.fault for alarm in luck.side_bet_alarms(3, 3)] == [Fault.LUCKY_SIDE_BETS]


@pytest.mark.parametrize("year", [2020, 2040])
def test_a_false_prize_is_found_whatever_date_its_row_is_given(rows, year):
    hand_id = rows(4).get().hand_id
    rows(4).update(payout_cents=500_00, made_at=datetime(year, 1, 1, tzinfo=UTC))
    assert first(audit(), "wrong_side_prize").hand_id == hand_id


def test_a_missing_meter_is_named_and_then_rebuilt_from_its_rows(rows):
    was = Meter.objects.values().get()
    Meter.objects.all().delete()
    assert first(audit(), "wrong_meter").fault == Fault.MISSING_METER
    emit_post_migrate_signal(0, False, "default")
    assert Meter.objects.values().get() == was


def test_the_mail_counts_side_prizes_in_its_summary_and_among_the_winners(rows, player):
    report = audit()
    assert "Side bets: staked $4.00, paid $1,050.12" in report.text
    (winner,) = report.figures["highlights"]["winners"]
    assert winner["net_cents"] == player.balance_cents - 1000_00
