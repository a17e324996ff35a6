"""The balance sheets, at the very edges of a day."""

from datetime import UTC, date, datetime

import pytest
from django.db.models import F

from accounts.models import Transfer, Wallet
from games.audit import services as audit_services
from games.audit.checks import balances, meter
from games.audit.models import Report
from games.jackpot.models import Meter, MeterRow
from tests.support.audits import codes
from tests.support.side_bets import side_bet

FIRST, SECOND = date(2027, 3, 1), date(2027, 3, 2)


def stop_the_clock_at(time_machine, day, minute=0):
    time_machine.move_to(datetime(2027, 3, day, 0, minute, tzinfo=UTC), tick=False)


@pytest.mark.parametrize("is_large", [False, True])
def test_a_bet_at_midnight_is_in_the_day_that_begins(player, time_machine, monkeypatch, is_large):
    if is_large:
        monkeypatch.setattr(balances, "TRANSFERS_OF_A_SMALL_SITE", 0)
    for day, which in ((2, 0), (3, 1)):
        stop_the_clock_at(time_machine, day)
        player.decide(side_bet(player, "pair", which), "fold")
    stop_the_clock_at(time_machine, 3, minute=5)
    first, second = audit_services.audit(SECOND)
    assert codes(first) == codes(second) == set()
    sheets = [
        [sheet[name] for name in ("opening_cents", "closing_cents")]
        for report in (first, second)
        for sheet in (report.figures, report.figures["meter"])
    ]
    assert sheets == [[0, 1000_00], [10_000_00] * 2, [1000_00, 994_00], [10_000_00, 10_000_60]]


@pytest.mark.parametrize(("minute", "faults"), [(4, 0), (5, 1)])
def test_the_books_are_held_to_balance_from_five_minutes_after_the_day(
    player, time_machine, minute, faults
):
    """Before that, a bet timed in the day may have been committed after its hour was read."""
    side_bet(player, "pair")
    stop_the_clock_at(time_machine, 2, minute)
    starts_at, ends_at = (datetime(2027, 3, day, tzinfo=UTC) for day in (1, 2))
    report = Report(date=FIRST, purpose="provisional", starts_at=starts_at, ends_at=ends_at)
    sheet, findings = balances.balance(report, 1000_00)
    assert (sheet["closing_cents"], len(findings)) == (994_00 if faults else 1000_00, faults)
    sheet, findings = meter.balance(report, {})
    assert (sheet["closing_cents"], len(findings)) == (10_000_60 if faults else 10_000_00, faults)


def test_a_hand_is_open_in_the_books_from_its_deal_until_the_day_it_ends(player, time_machine):
    stop_the_clock_at(time_machine, 2)
    hand = player.bet().json()
    stop_the_clock_at(time_machine, 3)
    player.decide(hand)
    stop_the_clock_at(time_machine, 4, minute=5)
    reports = audit_services.audit(date(2027, 3, 3))
    assert [report.figures["open_stakes_cents"] for report in reports] == [0, 125, 0]


def test_a_small_site_has_its_whole_past_summed_every_night(player, clock, monkeypatch):
    monkeypatch.setattr(balances, "NIGHTS_IN_A_ROTATION", 10**9)
    clock(3)
    list(audit_services.audit(FIRST))
    Transfer.objects.update(amount_cents=F("amount_cents") + 1)
    assert "wrong_balance" in codes(*audit_services.audit(SECOND))


def test_a_wrong_balance_is_the_same_finding_as_play_goes_on_and_another_if_it_grows(player):
    def fingerprint():
        return (
            audit_services.finish(audit_services.begin_today())
            .findings.get(code="wrong_balance")
            .fingerprint
        )

    Wallet.objects.update(balance_cents=F("balance_cents") + 1)
    first = fingerprint()
    player.play("nothing")
    assert fingerprint() == first
    Wallet.objects.update(balance_cents=F("balance_cents") + 1)
    assert fingerprint() != first


def test_money_from_before_the_first_day_is_a_changed_past_only_once_a_day_is_sealed(player, clock):
    clock(2)
    assert codes(audit_services.finish(audit_services.begin_today())) == set()
    list(audit_services.audit(FIRST))
    Transfer.objects.update(amount_cents=F("amount_cents") + 1)
    assert "changed_past" in codes(audit_services.finish(audit_services.begin_today()))


@pytest.mark.parametrize("field", ["last_number", "terms_version", "flush_cents"])
def test_the_meter_must_be_as_its_last_row_left_it(player, field):
    side_bet(player, "pair")
    Meter.objects.update(**{field: F(field) + 1})
    finding = audit_services.finish(audit_services.begin_today()).findings.get()
    assert {"cents": 10_000_60, "row": 1}.items() <= finding.values["expected"].items()
    assert MeterRow.objects.count() == 1


def test_a_site_with_no_side_bet_yet_has_a_meter_that_adds_up(player):
    sheet, findings = meter.balance(audit_services.begin_today(), {})
    assert (findings, {*sheet.values()}) == ([], {0, 10_000_00})
