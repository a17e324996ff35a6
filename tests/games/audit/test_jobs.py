"""When audits happen, and that each happens once."""

from datetime import date, time, timedelta

import pytest
from django.utils import timezone

from core import leases
from games.audit import days, examine, mail
from games.audit import services as audit_services
from games.audit.models import Day, Finding, Hour, Report
from games.models import Hand
from tests.support.audits import subjects, work
from tests.support.mail import delivered
from tests.support.players import Player


def test_yesterday_is_audited_at_the_audit_time_and_once(player, clock, smtp):
    player.play("flush")
    clock(2, 2, 59)
    work()
    assert not Report.objects.exists()
    clock(2, 3, 0)
    work()
    work()
    assert subjects(smtp) == ["2027-03-01: clean"]
    assert Day.objects.get().seal in smtp.mails[0].get_body("plain").get_content()
    assert "Double Joker" in smtp.mails[0].get_body("html").get_content()


def test_a_day_is_not_sealed_until_five_minutes_after_it_ends(clock, settings):
    settings.CASINO_AUDIT_TIME = time(0, 0)
    clock(2, 0, 4)
    work()
    (by_hand,) = audit_services.audit(date(2027, 3, 1))
    assert (by_hand.seal, Day.objects.count()) == ("", 0)
    clock(2, 0, 5)
    work()
    assert Day.objects.count() == 1


def test_missed_nights_are_caught_up_with_a_report_each(player, clock, smtp):
    clock(3)
    player.play("flush")
    clock(4)
    work()
    assert subjects(smtp) == ["2027-03-01: clean", "2027-03-02: clean", "2027-03-03: clean"]
    assert "No hands were played" in smtp.mails[1].get_body("plain").get_content()


def test_a_seal_depends_on_the_day_before(clock):
    clock(3)
    list(audit_services.audit(date(2027, 3, 2)))
    Day.objects.filter(date="2027-03-01").update(seal="0" * 64)
    (again,) = audit_services.audit(date(2027, 3, 2))
    assert [finding.code for finding in again.findings.all()] == ["broken_seal"]


def test_a_day_sealed_by_hand_is_still_mailed_that_night(clock, smtp):
    clock(2, 1)
    list(audit_services.audit(date(2027, 3, 1)))
    work()
    assert smtp.mails == []
    clock(2, 3)
    work()
    assert subjects(smtp) == ["2027-03-01: clean"]


def test_a_day_before_the_site_opened_starts_no_chain(clock):
    (report,) = audit_services.audit(date(2020, 1, 1))
    assert (report.figures["hands"], Day.objects.count()) == (0, 0)


def test_the_hour_of_a_killed_worker_is_taken_over_when_its_lease_ends(player, clock, smtp):
    clock(2, 3, 0)
    audit_services.begin_due()
    leases.claim(audit_services.hours_to_do())
    work()
    assert audit_services.hours_to_do().count() == 1
    clock(2, 3, 3)
    work()
    assert subjects(smtp) == ["2027-03-01: clean"]


def test_mail_that_fails_is_tried_again(clock, smtp):
    clock(2, 3, 0)
    smtp.is_down = True
    work()
    assert "451" in Report.objects.get().mail_note
    smtp.is_down = False
    clock(2, 3, 3)
    work()
    assert subjects(smtp) == ["2027-03-01: clean"]


def test_by_default_mail_goes_to_the_operators_who_may_read_audits(db):
    Player("player")
    Player("support", is_staff=True)
    Player("retired", is_staff=True, is_superuser=True, is_active=False)
    Player("boss", is_staff=True, is_superuser=True)
    assert mail.recipients() == ["boss@example.org"]


def test_the_day_the_clocks_go_forward_has_twenty_three_hours(clock, settings):
    settings.TIME_ZONE = "America/New_York"
    clock(15)
    *_, report = audit_services.audit(date(2027, 3, 14))
    assert report.ends_at - report.starts_at == timedelta(hours=23)
    assert report.hours.count() == 23


def test_a_change_of_time_zone_leaves_no_gap_between_days(clock, settings):
    clock(2)
    (first,) = audit_services.audit(date(2027, 3, 1))
    settings.TIME_ZONE = "America/New_York"
    clock(3)
    (second,) = audit_services.audit(date(2027, 3, 2))
    assert (second.starts_at, second.hours.count()) == (first.ends_at, 29)


def test_the_day_the_clocks_go_back_has_twenty_five_hours(db, time_machine, settings):
    settings.TIME_ZONE = "America/New_York"
    time_machine.move_to("2027-11-08T17:00:00Z")
    starts_at, ends_at = days.bounds(date(2027, 11, 7))
    assert ends_at - starts_at == timedelta(hours=25)
    assert days.audit_time(date(2027, 11, 7)) - ends_at == timedelta(hours=3)


def test_a_worker_that_was_overtaken_records_nothing(player, clock, monkeypatch):
    player.play("flush")
    Hand.objects.update(category="straight")
    clock(2, 3)
    audit_services.begin_due()
    noon = audit_services.hours_to_do().filter(starts_at__hour=12)
    examine_hour = examine.examine_hour

    def slowly(hour, keep_lease):
        monkeypatch.undo()
        Hour.objects.update(leased_until=timezone.now())
        assert audit_services.do_an_hour(noon)
        return examine_hour(hour, keep_lease)

    monkeypatch.setattr(examine, "examine_hour", slowly)
    audit_services.do_an_hour(noon)
    assert Finding.objects.count() == 1


def test_a_night_that_does_not_finish_is_mailed_once_as_a_failure_and_then_still_finishes(
    clock, smtp, operator, monkeypatch
):
    clock(2, 3)
    audit_services.begin_due()
    examine_hour = examine.examine_hour
    monkeypatch.setattr(examine, "examine_hour", lambda *_, **__: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        work()
    for minute in (29, 31, 40):
        clock(2, 3, minute)
        mail.send_alarms()
        assert len(delivered(smtp)) == (minute > 30)
    assert "ZeroDivisionError" in smtp.mails[0].get_content()
    assert "FAILED to finish" in operator.client.get("/admin/audit/report/").text
    monkeypatch.setattr(examine, "examine_hour", examine_hour)
    work()
    assert subjects(smtp) == ["2027-03-01: FAILED to finish", "2027-03-01: clean"]
