from datetime import date

import pytest
from django.db.models import F

from accounts.models import Transfer, Wallet
from games.audit import mentions
from games.audit import services as audit_services
from games.audit.reports.figures import DayBooks
from games.tournaments.models import Result
from tests.support.audits import codes
from tests.support.players import Player
from tests.support.tournaments import Hosted


@pytest.fixture
def night(clock):
    night = Hosted(Player("host", "manager"), name="Player 1 <cup>", prize_1="$20")
    for player, made in zip(night.entrants(2), ("flush", "straight"), strict=True):
        player.play(made)
    night.do("end")
    return night


@pytest.fixture
def audit(clock):
    def audit():
        clock(2)
        return [*audit_services.audit(date(2027, 3, 1))][-1]

    return audit


def test_the_results_are_in_that_nights_mail(night, audit):
    night.confirm()
    report = audit()
    assert codes(report) == set()
    text = mentions.report_as_text(report)
    assert "TOURNAMENT: Player 1 <cup>\n" in text
    assert "- 1st: entrant1 (#" in text
    assert "with $5.00; prize $20.00" in text
    assert "&lt;cup&gt;" in report.html
    assert ("Tournament prizes", 20_00) in DayBooks(report).movements


def test_the_mail_says_when_the_host_has_not_confirmed(night, audit):
    assert "has not confirmed the standings" in audit().text


def test_a_prize_off_by_a_cent_with_the_books_made_to_match(night, audit):
    night.confirm()
    Result.objects.filter(place=1).update(prize_cents=20_01)
    Transfer.objects.filter(kind="prize").update(amount_cents=20_01)
    Wallet.objects.filter(player__username="entrant1").update(balance_cents=F("balance_cents") + 1)
    assert codes(audit()) == {"wrong_standings"}


def test_a_prize_that_no_standings_call_for(night, audit):
    night.confirm()
    Transfer.objects.filter(kind="prize").update(key="prize:999:1")
    assert codes(audit()) == {"stray_transfer", "missing_transfer"}


@pytest.mark.parametrize(("is_erased", "found"), [(False, set()), (True, {"wrong_standings"})])
def test_hands_played_after_leaving_stay_out_of_the_standings(clock, audit, is_erased, found):
    night = Hosted(Player("host", "manager"), prize_1="$20")
    leaver, other = night.entrants(2)
    leaver.play("straight")
    assert night.leave(leaver).status_code == 200
    leaver.play("five_of_a_kind")
    other.play("flush")
    night.do("end")
    if is_erased:
        leaver.user.entries.get().departure.delete()
    night.confirm()
    assert codes(audit()) == found
