"""A report goes to each reader apart, with names that its record does not hold."""

from datetime import date
from unittest.mock import patch

import pytest
from django.core.mail import EmailMessage
from django.core.management import call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts import outbox
from accounts.events import Actor
from accounts.models import OutgoingMail, Transfer
from accounts.services import closure, operators
from core import leases
from games.audit import mail
from games.audit import services as audit_services
from games.audit.models import Report
from tests.support.audits import send_due, subjects, work
from tests.support.players import Player


def test_each_reader_gets_it_once_and_only_a_passing_refusal_is_tried_again(clock, smtp, settings):
    settings.CASINO_AUDIT_EMAILS = ["gone@example.org", "full@example.org", "ok@example.org"]
    smtp.refusals = {"gone@example.org": "550 No such mailbox", "full@example.org": "452 Full"}
    clock(2)
    work()
    gone, full, ok = deliveries = Report.objects.get().deliveries.order_by("pk")
    assert [each.fate for each in deliveries] == ["refused", "waiting", "sent"]
    assert ("550 No such mailbox" in gone.note, "452 Full" in full.note) == (True, True)
    assert Report.objects.get().mail_note == f"{gone.note} {full.note} {ok.note}"
    smtp.refusals = {}
    clock(2, 12, 3)
    work()
    assert [each["To"] for each in smtp.mails] == ["ok@example.org", "full@example.org"]
    assert [each.address for each in mail.undelivered()] == ["gone@example.org"]
    clock(3)
    work()
    assert mail.undelivered() == []


@pytest.mark.parametrize("reply", ["550 5.7.1 Rejected", "450 4.7.1 Greylisted", "554 No relay"])
def test_one_readers_trouble_holds_up_no_other_reader_or_report(
    player, clock, smtp, settings, reply
):
    settings.CASINO_AUDIT_EMAILS = ["first@example.org", "ok@example.org"]
    smtp.refusals = {"first@example.org": reply}
    clock(1, 13)
    for _ in range(3):
        audit_services.finish(audit_services.begin_today(mail_after=timezone.now()))
    send_due()
    assert [each["To"] for each in smtp.mails] == ["ok@example.org"] * 3


def test_the_command_fails_if_any_reader_was_refused(clock, smtp, settings):
    settings.CASINO_AUDIT_EMAILS = ["gone@example.org", "ok@example.org"]
    smtp.refusals = {"gone@example.org": "550 No such mailbox"}
    clock(2)
    with pytest.raises(SystemExit, match="2"):
        call_command("audit", "--email")


def test_a_recheck_is_mailed_only_if_it_fails(player, operator, clock, smtp):
    player.play("flush")
    clock(2)
    work()
    for cents in (5_00, 6_00):
        Transfer.objects.filter(kind="payout").update(amount_cents=cents)
        audit_services.begin_recheck(date(2027, 3, 1))
        work()
    clean, failed = subjects(smtp)
    assert (clean, failed[:34]) == ("2027-03-01: clean", "2027-03-01 (checked again): FAILED")


def test_names_and_reasons_are_in_the_mail_and_not_in_the_record(clock, smtp, operator):
    winner = Player("marigold")
    hand = winner.play("natural_royal_flush")
    operators.adjust(Actor(operator.user, "Birthday"), winner.user.pk, 5_00, "ab")
    clock(2)
    work()
    report, (sent,) = Report.objects.get(), smtp.mails
    for part in ("plain", "html"):
        words = sent.get_body(part).get_content()
        assert all(
            w in words for w in ("marigold", "by operator: “Birthday”", f"{hand['id']}/change")
        )
    stored = str([*Report.objects.values(), *report.hours.values()])
    assert ("marigold" in stored, "Birthday" in stored) == (False, False)

    closure.close(winner.user.pk)
    mail.send_soon(report)
    send_due()
    assert "marigold" not in smtp.mails[1].get_body("plain").get_content()


def test_a_finding_gives_its_time_in_the_sites_zone(player, operator, clock, smtp):
    player.play("flush")
    Transfer.objects.filter(kind="payout").delete()
    clock(1, 13)
    with timezone.override("Asia/Tokyo"):
        mail.send_now(audit_services.finish(audit_services.begin_today()))
    html = smtp.mails[0].get_body("html").get_content()
    assert ("2027-03-01 21:00" in html, "UTC" in html) == (True, False)


def test_the_reports_page_bands_stud_by_its_ante(player, operator, clock):
    player.play("player_wins")
    clock(1, 13)
    page = operator.client.get(
        audit_services.finish(audit_services.begin_today()).get_absolute_url()
    ).text
    assert "Caribbean Stud, antes over $1, to $5" in page


@pytest.fixture
def stuck(player, clock, smtp):
    """Last night's report, which the mail server has not taken."""
    player.play("flush")
    smtp.is_down = True
    clock(2)
    work()
    return Report.objects.get()


def test_a_report_outlasts_a_mail_server_that_is_down_for_days(stuck, clock, smtp):
    clock(4)
    send_due()
    smtp.is_down = False
    send_due()
    assert subjects(smtp) == ["2027-03-01: clean"]
    assert not OutgoingMail.objects.exists()


def test_a_fault_in_writing_a_report_is_not_taken_for_a_bad_address(stuck, clock, smtp):
    clock(3)
    with (
        patch.object(mail, "ReportMail", side_effect=ValueError("bug")),
        pytest.raises(ValueError, match="bug"),
    ):
        send_due()
    assert outbox.waiting(mail.SENDER).exists()


def test_an_address_that_is_refused_for_over_a_day_is_given_up(stuck, clock, smtp):
    smtp.refusals = {"books@example.org": "452 Full"}
    clock(4)
    send_due()
    assert (stuck.deliveries.get().fate, Report.objects.get().is_mail_waiting) == ("refused", False)
    assert not OutgoingMail.objects.exists()


def test_waiting_mail_goes_to_the_readers_of_the_time_when_it_is_sent(stuck, clock, smtp, settings):
    smtp.is_down, settings.CASINO_AUDIT_EMAILS = False, ["new@example.org"]
    clock(2, 12, 3)
    send_due()
    assert [each["To"] for each in smtp.mails] == ["new@example.org"]
    assert Report.objects.get().mail_note == "Sent to new@example.org."


def test_a_waiting_report_is_not_told_as_trouble_with_the_players_mail(stuck, operator):
    page = operator.client.get("/admin/").text
    assert ("did not reach everyone" in page, "not gone out" in page) == (True, False)


def todays_report():
    return audit_services.finish(audit_services.begin_today(mail_after=timezone.now()))


def test_reports_that_fail_slowly_keep_no_other_mail_waiting(
    clock, smtp, settings, time_machine, monkeypatch
):
    settings.CASINO_AUDIT_EMAILS = [*(f"slow{n}@example.org" for n in range(9)), "ok@example.org"]
    tried = []

    def time_out(report_mail):
        assert report_mail.to[0] not in tried
        tried.append(report_mail.to[0])
        if len(tried) == 1:
            outbox.post(EmailMessage("Sign in", "A link", to=["player@example.org"]))
        else:
            assert [each["To"] for each in smtp.mails] == ["player@example.org"]
        time_machine.shift(settings.EMAIL_TIMEOUT)
        raise TimeoutError

    monkeypatch.setattr(mail.ReportMail, "send", time_out)
    todays_report()
    send_due()
    assert tried == settings.CASINO_AUDIT_EMAILS


@pytest.fixture
def half_sent(clock, smtp, settings):
    """A report that has reached one reader, while a worker holds the mail to the other."""
    settings.CASINO_AUDIT_EMAILS = ["held@example.org", "ok@example.org"]
    report = todays_report()
    mail.post_due()
    leases.claim(OutgoingMail.objects.all(), "send_after")
    outbox.send_due()
    return report


def test_a_report_is_being_sent_until_each_reader_has_been_tried(half_sent, clock):
    assert mail.is_being_sent(half_sent)
    clock(1, 12, 3)
    send_due()
    assert not mail.is_being_sent(half_sent)


def test_sending_now_waits_for_a_mail_that_a_worker_holds(half_sent, clock, smtp, monkeypatch):
    monkeypatch.setattr(mail.time, "sleep", lambda _: clock(1, 12, 3))
    mail.send_now(half_sent)
    assert half_sent.mailed_at
    assert [each["To"] for each in smtp.mails] == ["ok@example.org", "held@example.org"]


def test_reports_with_no_reader_are_written_to_once_and_mailed_when_there_is_one(
    clock, smtp, settings
):
    settings.CASINO_AUDIT_EMAILS = []
    todays_report()
    send_due()
    assert Report.objects.get().mail_note == mail.NOBODY
    with CaptureQueriesContext(connection) as statements:
        send_due()
    assert all(each["sql"].startswith("SELECT") for each in statements)
    settings.CASINO_AUDIT_EMAILS = ["new@example.org"]
    send_due()
    assert [each["To"] for each in smtp.mails] == ["new@example.org"]
