"""A night reads running totals in place of the whole past, and still finds what has changed."""

from datetime import date, timedelta

import pytest
from django.db import connection
from django.db.models import F
from django.test.utils import CaptureQueriesContext

from accounts.models import Transfer, Wallet
from benchmarks.luck_study import summed
from games.audit import selectors as audit_selectors
from games.audit import services as audit_services
from games.audit.checks import balances, sealed_days
from games.audit.models import GamesToDate, Hour, Report
from games.audit.tallies import Tally
from tests.support.audits import codes, work
from tests.support.players import MACHINE, STUD, Player

FIRST = date(2027, 3, 1)


@pytest.fixture
def night(player, clock, monkeypatch):
    """A site too large to be read whole, with three sealed days. Gives the next night's report."""
    monkeypatch.setattr(balances, "TRANSFERS_OF_A_SMALL_SITE", 0)
    monkeypatch.setattr(balances, "NIGHTS_IN_A_ROTATION", 10**9)
    monkeypatch.setattr(sealed_days, "RECHECKED_HANDS", 0)
    for day, games in enumerate([(MACHINE, STUD), (STUD, MACHINE), (MACHINE,)], start=1):
        clock(day)
        for game in games:
            player.decide(player.bet(game).json())
    days = iter(range(4, 20))

    def night():
        clock(next(days))
        work()
        return Report.objects.latest("pk")

    assert night().failures == 0
    return night


def change_the_grant(cents):
    Transfer.objects.filter(kind="grant").update(amount_cents=F("amount_cents") + cents)


def test_an_old_transfer_that_was_changed_is_found_on_its_wallets_turn(night, monkeypatch):
    monkeypatch.setattr(balances, "NIGHTS_IN_A_ROTATION", 3)
    change_the_grant(1)
    found = [codes(night()) for _ in range(3)]
    assert {"wrong_balance", "changed_past", "books_do_not_balance"} in found


def test_it_is_found_at_once_by_a_check_of_everything(night):
    change_the_grant(1)
    assert codes(night()) == set()
    assert "wrong_balance" in codes(audit_services.finish(audit_services.begin_everything()))


def test_old_money_with_the_wallet_made_to_match_is_found_that_night(night):
    change_the_grant(1)
    Wallet.objects.update(balance_cents=F("balance_cents") + 1)
    assert codes(night()) == {"changed_past"}


def test_a_balance_raised_along_with_its_last_transfer_is_named_that_night(night, player):
    last = Transfer.objects.filter(pk=Transfer.objects.latest("pk").pk)
    last.update(balance_after_cents=F("balance_after_cents") + 1)
    Wallet.objects.update(balance_cents=F("balance_cents") + 1)
    assert night().findings.get(code="wrong_balance").player_id == player.user.pk


def test_transfers_out_of_order_after_a_clock_was_set_back_raise_no_alarm(night, player, clock):
    for hour in (15, 14):
        clock(4, hour)
        player.decide(player.bet().json())
    assert [codes(night()) for _ in range(2)] == [set(), set()]


@pytest.mark.parametrize("days_without_a_total", [0, 2, 3])
def test_each_period_is_the_sum_of_its_days(night, days_without_a_total):
    """A site that was upgraded has no running totals for its older days."""
    GamesToDate.objects.filter(date__lt=FIRST + timedelta(days_without_a_total)).delete()
    report = night()
    days = [
        Tally.read({"games": each.figures["games"]}) for each in Report.objects.order_by("date")
    ]
    starts = {str(skipped): FIRST + timedelta(skipped) for skipped in range(4)}
    periods = audit_selectors.games_since(report, starts)
    assert [period.play.hands for period in periods.values()] == [5, 3, 1, 0]
    assert list(periods.values()) == [summed(days[skipped:]) for skipped in range(4)]


def test_the_sum_of_all_time_reads_no_earlier_report(night):
    report = night()
    with CaptureQueriesContext(connection) as queries:
        assert audit_selectors.games_of_all_time(report).play.hands == 5
    assert not [query for query in queries if "figures" in query["sql"]]


def test_only_its_digests_are_kept_of_an_hour(night):
    for hour in Hour.objects.all():
        assert hour.result == Hour.result_without_sums(hour.result["digests"])


def test_money_moved_between_wallets_is_found_every_night_though_both_play_on(night, player, clock):
    clock(4)
    other = Player("other")
    for each, cents in ((player, 50_00), (other, -50_00)):
        Wallet.objects.filter(pk=each.user.pk).update(balance_cents=F("balance_cents") + cents)
        each.decide(each.bet().json())
    for report in [night() for _ in range(3)]:
        assert report.findings.filter(code="wrong_balance").count() == 2


def test_a_day_that_is_sealed_meanwhile_is_not_taken_from_today(night, player, clock, monkeypatch):
    for day in (4, 5):
        clock(day)
        player.decide(player.bet().json())
    today, read = audit_services.finish(audit_services.begin_today()), audit_selectors._games_up_to

    def read_and_then_seal_yesterday(day):
        monkeypatch.setattr(audit_selectors, "_games_up_to", read)
        games = read(day)
        work()
        return games

    monkeypatch.setattr(audit_selectors, "_games_up_to", read_and_then_seal_yesterday)
    assert audit_selectors.games_since(today, {"day": today.date})["day"].play.hands == 1


def test_a_wallet_is_called_wrong_only_by_the_sum_of_its_whole_past(night, player, clock):
    clock(4)
    other = Player("other")
    night()
    for each, cents in ((player, 1), (other, -1)):
        last = each.user.wallet.transfers.latest("pk")
        last.balance_after_cents += cents
        last.save()
    assert codes(night()) == set()
