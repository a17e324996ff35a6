"""Each month's report reaches each reader of the audit once."""

import csv
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier
from unittest.mock import patch

import pytest
from django.core.management import call_command
from django.db import connection

from accounts import outbox
from accounts.events import Actor
from accounts.models import Action, OutgoingMail
from casino.recovery import clock_rewind
from games.audit import signals
from games.audit.models import Day
from games.monthly import mail, receivers, tasks
from games.monthly.models import Mailing
from tests.support import services
from tests.support.months import seal_up_to_yesterday, send_due
from tests.support.players import Player

BOTH = ["books@example.org", "chair@example.org"]


@pytest.fixture
def march(clock):
    Player().play("flush")
    clock("04-01 03:00")
    seal_up_to_yesterday()


def readers(smtp):
    return [each["To"] for each in smtp.mails]


def months(smtp):
    return [each["Subject"].removeprefix("[Casino] Monthly report of ")[:7] for each in smtp.mails]


def test_it_is_mailed_when_the_last_day_is_sealed_and_once(clock, smtp, settings):
    settings.CASINO_AUDIT_EMAILS = BOTH
    Player().play("flush")
    clock("03-31 03:00")
    seal_up_to_yesterday()
    clock("04-01 03:00")
    assert not tasks.post_reports.is_needed()
    for _ in range(2):  # The second time checks the sealed day again.
        seal_up_to_yesterday()
        send_due()
    settings.CASINO_AUDIT_EMAILS = [*BOTH, "later@example.org"]
    assert not tasks.post_reports.is_needed()

    assert readers(smtp) == BOTH
    message = smtp.mails[0]
    assert message["Subject"] == "[Casino] Monthly report of 2027-03 (30 to 31 March 2027): clean"
    (sheet,) = message.iter_attachments()
    rows = csv.DictReader(sheet.get_content().splitlines())
    assert [(row["game"], row["paid_cents"]) for row in rows] == [
        ("double-joker", "500"),
        ("all", "500"),
    ]


def test_a_crash_as_the_last_day_is_sealed_loses_no_month(clock, smtp):
    clock("04-01 03:00")
    crash = patch.object(Mailing.objects, "get_or_create", side_effect=KeyboardInterrupt)
    with crash, pytest.raises(KeyboardInterrupt):
        seal_up_to_yesterday()
    assert Day.objects.count() == 1
    seal_up_to_yesterday()
    send_due()
    assert months(smtp) == ["2027-03"]


def test_workers_that_post_at_once_mail_each_reader_once(committed_db, march, smtp, settings):
    settings.CASINO_AUDIT_EMAILS, together = BOTH, Barrier(4)

    def work(_):
        together.wait()
        for _ in range(5):
            tasks.post_reports()
            outbox.send_due()
        connection.close()

    with ThreadPoolExecutor(together.parties) as workers:
        list(workers.map(work, range(together.parties)))
    services.eventually(lambda: not outbox.thread.is_running)
    assert (sorted(readers(smtp)), Mailing.objects.get().is_done) == (BOTH, True)


def test_a_worker_that_posts_what_another_has_just_sent_sends_nothing(march, smtp, settings):
    settings.CASINO_AUDIT_EMAILS = BOTH
    smtp.refusals = {BOTH[1]: "452 Full"}
    send_due()
    outbox.post_by_key(mail.SENDER, f"2027-03 {BOTH[0]}")
    outbox.send_due()
    assert readers(smtp) == BOTH[:1]


def test_it_outlasts_the_outbox_for_those_who_still_lack_it(march, clock, smtp, settings):
    settings.CASINO_AUDIT_EMAILS = ["gone@example.org", *BOTH]
    smtp.refusals = {"gone@example.org": "550 No such mailbox", BOTH[1]: "452 Full"}
    send_due()
    assert not tasks.post_reports.is_needed()
    listing = Player("auditor", "auditor").client.get("/admin/reports/").text
    assert f"Not yet delivered to {BOTH[1]}" in listing
    OutgoingMail.objects.all().delete()  # as a restore does
    smtp.refusals = {}
    assert tasks.post_reports.is_needed()
    send_due()
    assert (readers(smtp), Mailing.objects.get().is_done) == (BOTH, True)


def test_with_nobody_to_read_it_it_waits_for_an_operator(march, smtp, settings):
    settings.CASINO_AUDIT_EMAILS = []
    assert not tasks.post_reports.is_needed()
    with pytest.raises(SystemExit, match="2"):
        call_command("report", "--email")
    Player("helper", "support")
    Player("chair", "auditor")
    send_due()
    assert readers(smtp) == ["chair@example.org"]


def test_the_command_takes_the_workers_place_and_can_mail_it_again(march, smtp):
    call_command("report", "--month", "2027-03", "--email")
    send_due()
    assert months(smtp) == ["2027-03"]
    call_command("report", "--month", "2027-03", "--email")
    assert months(smtp) == ["2027-03"] * 2
    smtp.refusals = {BOTH[0]: "550 No such mailbox"}
    with pytest.raises(SystemExit, match="2"):
        call_command("report", "--month", "2027-03", "--email")


def test_an_upgrade_mails_no_month_that_was_sealed_before_it(clock, smtp):
    Player().play("flush")
    clock("04-30 12:00")
    signals.day_sealed.disconnect(receivers.begin_the_mailing)  # as in an earlier release
    try:
        seal_up_to_yesterday()
    finally:
        signals.day_sealed.connect(receivers.begin_the_mailing)
    clock("05-01 12:00")
    seal_up_to_yesterday()
    send_due()
    assert months(smtp) == ["2027-04"]


@pytest.mark.slow
def test_after_months_away_no_empty_month_is_mailed_but_the_last(clock, smtp):
    Player().play("flush")
    clock("06-01 12:00")
    seal_up_to_yesterday()
    send_due()
    assert months(smtp) == ["2027-03", "2027-05"]


def test_a_month_sealed_by_a_wrong_clock_is_mailed_afresh_when_it_ends(march, clock, smtp):
    send_due()
    clock("03-31 12:00")
    clock_rewind.rewind()
    Player("late").play("straight")
    send_due()
    clock("04-01 03:00")
    seal_up_to_yesterday()
    send_due()
    early, true = (each.get_body("plain").get_content() for each in smtp.mails)
    assert ("finished 1 hand" in early, "this replaces" in early) == (True, False)
    assert ("finished 2 hands" in true, "this replaces" in true) == (True, True)


@pytest.mark.parametrize(("at", "replaces"), [("03-31 12:00", False), ("04-01 02:00", True)])
def test_a_month_sealed_after_a_restore_replaces_what_was_mailed(clock, smtp, at, replaces):
    clock(at)
    Actor().log(Action.RESTORED)
    clock("04-01 03:00")
    seal_up_to_yesterday()
    send_due()
    assert ("a backup was restored" in smtp.mails[0].get_body("plain").get_content()) == replaces
