"""The clock runs ahead and is corrected, is set back, or starts far behind."""

import re
import sys
import time
from datetime import timedelta

import pytest
from django.core.management import CommandError, call_command
from django.db.models import Sum
from django.utils import timezone

from accounts.events import Actor
from accounts.models import Action, Wallet
from accounts.services import limits, time_outs
from casino.runtime import run_lock
from core import guards, leases
from games.audit import mail
from games.audit import services as audit_services
from games.audit.models import Day, Finding, Report
from games.models import Hand
from games.payouts.models import Total
from tests.support import services
from tests.support.audits import subjects, work
from tests.support.mail import delivered
from tests.support.players import Player
from tests.support.site import environment
from tests.support.tournaments import Hosted
from tests.support.worker import catch_up


def hands_audited():
    sealing = Report.objects.filter(purpose="sealing")
    return sum(sealing.values_list("figures__hands", flat=True))


def is_all_well():
    """No audit has ever found anything, and none does that reads every day again."""
    for day in Day.objects.all():
        audit_services.finish(audit_services.begin_recheck(day.date))
    audit_services.finish(audit_services.begin_everything())
    return [*Finding.objects.all()] == []


@pytest.mark.slow
def test_after_three_days_ahead_each_hand_is_audited_once_and_nothing_is_found(
    player, operator, clock, smtp
):
    player.play("flush")
    left_open = player.deal("push")
    clock(4)
    player.play("straight")
    work()
    assert Day.objects.count() == 3

    clock(1, 12, 2)
    player.decide(left_open)
    player.play("nothing")
    Player("newcomer").play("four_of_a_kind")
    operator.look_after(player, "adjust", direction="credit", amount="5")
    assert operator.client.get("/healthz").json()["clock"] == "wrong"
    assert "The clock is or was wrong" in operator.client.get("/admin/").text
    for _ in range(2):
        mail.warn_of_the_clock()
    assert [each["Subject"] for each in delivered(smtp)].count(
        "[Casino] The clock is or was wrong"
    ) == 1

    for day in (1, 2, 3, 4, 5):
        clock(day, 13)
        work()
        assert is_all_well()
        if day < 5:
            player.play({1: "full_house", 2: "two_pairs", 3: "dealer_wins", 4: "player_wins"}[day])
    assert hands_audited() == Hand.objects.count() == 9
    assert operator.client.get("/healthz").json()["clock"] == "ok"
    statement = [*player.user.wallet.transfers.order_by("made_at", "id")]
    assert statement[-1].balance_after_cents == player.balance_cents


def test_hands_dated_ahead_with_no_day_sealed_are_no_finding_and_are_audited_on_their_day(
    player, clock
):
    clock(3)
    player.play("flush")
    clock(2)
    work()
    assert "A wrong clock" in Report.objects.get().text
    clock(4)
    work()
    assert (hands_audited(), is_all_well()) == (1, True)


@pytest.fixture
def stopped_site(committed_db, settings, tmp_path):
    settings.CASINO_DATA_DIR, settings.SESSION_COOKIE_AGE = tmp_path, 10**9
    settings.CASINO_BACKUP_DIR = tmp_path / "backups"
    run_lock._lock_file.cache_clear()
    yield
    run_lock._lock_file.cache_clear()


@pytest.mark.slow
def test_the_way_back_from_a_clock_that_was_far_ahead(stopped_site, time_machine, capsys, tmp_path):
    now, days_ahead = timezone.now(), timedelta(days=40)
    player, resting = Player(), Player("resting")
    player.play("flush")
    player.limit(1000_00)
    time_machine.move_to(now + days_ahead)
    player.play("straight")
    left_open = player.deal("push")
    limits.set_loss_limit(player.user.pk, None)
    time_outs.begin(resting.user.pk, 7)
    work()
    time_machine.move_to(now + timedelta(seconds=30))
    player.play("nothing")

    with pytest.raises(SystemExit, match="1"):
        call_command("clock")
    assert re.search("Dated in the future: .*, 3 hands", capsys.readouterr().out)
    with pytest.raises(CommandError, match="Set it right first"):
        call_command("clock", "--rewind-to", "2020-01-01")
    call_command("clock", "--rewind-to", str(timezone.localdate()))
    assert [*tmp_path.glob("backups/before-rewind-*.zip")]

    assert (player.client.get("/healthz").json()["clock"], guards.missing()) == ("ok", [])
    assert (Wallet.objects.get(pk=resting.user.pk).timed_out_until - now).days == 7
    assert (Wallet.objects.get(pk=player.user.pk).next_limit_at - now).days == 1
    player.decide(left_open)
    history = [
        hand["category"] for hand in player.get("hands/", game="double-joker").json()["results"]
    ]
    assert history == ["nothing", "straight", "flush"]

    time_machine.move_to(now + timedelta(days=2))
    work()
    catch_up()
    assert (hands_audited(), is_all_well()) == (4, True)
    assert Total.objects.filter(date__lte=timezone.localdate()).aggregate(n=Sum("hands"))["n"] == 4
    assert Report.objects.filter(text__contains="no longer hold").exists()


def test_a_rewind_breaks_no_seal_and_shortens_no_time_out(stopped_site, time_machine):
    now, player = timezone.now(), Player()
    time_machine.move_to(now + timedelta(days=400))
    left_open = player.deal("push")
    time_outs.begin(player.user.pk, 7)
    time_machine.move_to(now)
    player.decide(left_open)
    time_outs.begin(player.user.pk, 30)
    time_outs.begin(player.user.pk, 3, is_added=True)
    time_machine.move_to(now + timedelta(days=2))
    work()
    call_command("clock", "--rewind-to", str(timezone.localdate()))
    assert round((Wallet.objects.get().timed_out_until - now) / timedelta(days=1)) == 33
    time_machine.move_to(now + timedelta(days=4))
    work()
    assert (hands_audited(), is_all_well()) == (1, True)


def test_what_is_begun_under_a_clock_that_is_behind_outlasts_its_correction(player, clock):
    player.limit(20_00)
    clock(20, 3, 30)
    work()
    clock(2)
    time_outs.begin(player.user.pk, 7)
    player.limit(None)
    Actor().log(Action.REKEYED)
    clock(20, 3, 31)
    wallet = Wallet.objects.get()
    assert (wallet.is_timed_out, wallet.limit_cents()) == (True, 20_00)
    clock(21)
    work()
    assert "Dealing key changed" in Report.objects.get(date="2027-03-20").text


def test_empty_days_are_one_mail_even_while_the_records_are_ahead(player, clock, smtp):
    clock(25)
    player.play("flush")
    clock(9)
    work()
    assert subjects(smtp) == ["2027-03-01: clean", "2027-03-02 to 2027-03-08: clean"]


def test_work_that_was_claimed_before_the_clock_went_back_is_taken_up(player, clock, smtp):
    clock(2, 4, 30)
    audit_services.begin_due()
    leases.claim(audit_services.hours_to_do())
    clock(2, 3, 30)
    smtp.is_down = True
    work()
    clock(2, 3, 1)
    smtp.is_down = False
    work()
    assert subjects(smtp) == ["2027-03-01: clean"]


@pytest.mark.one_database
def test_a_run_of_empty_days_is_one_mail(player, clock, smtp):
    clock(20)
    player.play("flush")
    clock(22)
    work()
    assert subjects(smtp) == [
        *("2027-03-01: clean", "2027-03-02 to 2027-03-19: clean"),
        *("2027-03-20: clean", "2027-03-21: clean"),
    ]
    assert Day.objects.get(date="2027-03-19").seal in smtp.mails[1].get_body("plain").get_content()
    clock(23)
    work()
    assert subjects(smtp)[4:] == ["2027-03-22: clean"]


def test_the_command_mails_such_a_run_once_too_even_with_a_fault_that_stays(player, clock, smtp):
    Wallet.objects.update(balance_cents=1)
    clock(9)
    with pytest.raises(SystemExit):
        call_command("audit", "--email")
    work()
    assert [subject.partition(":")[0] for subject in subjects(smtp)] == [
        *("2027-03-01", "2027-03-02 to 2027-03-08")
    ]


WORKER_AN_HOUR_AHEAD = """
import os, sys, threading, time, time_machine
from celery.signals import task_prerun
from casino.cli import main

@task_prerun.connect
def note_the_time(**arguments):
    with open(f"{sys.argv[0]}.times", "a") as times:
        print(time.time(), file=times)

def set_back():
    while not os.path.exists(sys.argv[0]):
        time.sleep(0.05)
    clock.shift(-3600)

clock = time_machine.travel(time.time() + 3600).start()
sys.argv = [sys.argv[1], "worker", "--beat"]
threading.Thread(target=set_back, daemon=True).start()
main()
"""


@pytest.mark.slow
@pytest.mark.one_database
def test_a_real_worker_goes_on_when_the_clock_is_set_back(committed_db, database_url, tmp_path):
    command = [sys.executable, "-c", WORKER_AN_HOUR_AHEAD, tmp_path / "set back"]
    with services.Service(command, env=environment(tmp_path, DATABASE_URL=database_url)):
        for _ in range(2):
            report = Report.objects.filter(pk=audit_services.begin_today().pk)
            services.eventually(report.exclude(finished_at=None).exists)
            time.sleep(1)  # for the worker to run out of messages
            (tmp_path / "set back").touch()
    first, *_, last = map(float, (tmp_path / "set back.times").read_text().split())
    assert last < first


def test_a_rewind_keeps_the_scores_of_tournaments(stopped_site, time_machine):
    now, host = timezone.now(), Player("host", "manager")
    planned = Hosted(host, starts_at=f"{now + timedelta(days=7):%Y-%m-%dT%H:%M}")
    plan = planned.state()["starts_at"]
    time_machine.move_to(now + timedelta(days=40))
    finished, running = Hosted(host, prize_1="10"), Hosted(host)
    (player,) = finished.entrants(1)
    running.enter(player)
    player.play("flush")
    finished.do("end")
    player.play("straight")
    finished.confirm()
    before = finished.standings(), running.standings()

    time_machine.move_to(now + timedelta(seconds=30))
    call_command("clock", "--rewind-to", str(timezone.localdate()))
    time_machine.move_to(now + timedelta(minutes=110))
    assert (finished.standings(), running.standings()) == before
    assert (running.state()["stage"], planned.state()["starts_at"]) == ("running", plan)
    time_machine.move_to(now + timedelta(days=2))
    work()
    assert (running.state()["stage"], is_all_well()) == ("ended", True)
