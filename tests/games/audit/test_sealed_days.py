"""What was settled before is checked again each night: the guards, the seals and older days."""

import json
from datetime import date

import pytest
from django.core.management import call_command
from django.db import connection

from core import guards
from games.audit import services as audit_services
from games.audit.checks import sealed_days
from games.audit.models import Day, Hour, Report
from games.models import Hand
from tests.support.audits import codes, work
from tests.support.players import STUD

FIRST = date(2027, 3, 1)


@pytest.fixture
def night(player, clock):
    """Three sealed days of two hands each. Gives the report of the next night, each time."""
    for day in (1, 2, 3):
        clock(day)
        player.decide(player.bet().json())
        clock(day, 18)
        player.decide(player.bet(STUD).json())
    days = iter(range(4, 20))

    def night():
        clock(next(days))
        work()
        return Report.objects.latest("pk")

    assert night().failures == 0
    return night


def first_hand():
    return Hand.objects.filter(pk=Hand.objects.earliest("ended_at").pk)


def test_a_small_site_has_every_day_read_again_and_the_mail_says_so(night):
    report = night()
    for body in (report.text, report.html):
        assert "every sealed day, back to 2027-03-01, read again, with 6 hands" in body
    assert report.failures == 0


def test_an_edit_to_an_older_day_is_found_every_night_with_its_hand(night):
    first_hand().update(category="five_of_a_kind")
    for report in (night(), night()):
        found = dict(report.findings.values_list("code", "hand_id"))
        assert found == {"broken_seal": None, "wrong_result": first_hand().get().pk}


def test_an_edit_that_replays_well_is_found_too(night):
    first_hand().update(finished_by_house=True)
    assert codes(night()) == {"broken_seal"}


@pytest.mark.parametrize(
    "spoil",
    [
        lambda: Day.objects.filter(date=FIRST).update(seal="0" * 64),
        lambda: Day.objects.filter(date="2027-03-03").update(seal="0" * 64),
        lambda: Day.objects.filter(date="2027-03-02").delete(),
        lambda: Day.objects.filter(date="2027-03-03").delete(),
        lambda: Day.objects.filter(date=FIRST).update(starts_at="2027-03-01T01:00Z"),
        lambda: Report.objects.filter(date=FIRST).update(purpose="recheck"),
    ],
)
def test_a_seal_that_is_zeroed_moved_or_deleted_is_one_finding(night, spoil):
    spoil()
    for report in (night(), night()):
        assert [finding.code for finding in report.findings.all()] == ["broken_chain"]


def test_a_day_that_is_sealed_anew_after_an_edit_breaks_the_next_link(night):
    first_hand().update(finished_by_house=True)
    again = audit_services.finish(audit_services.begin_recheck(FIRST))
    sealing = Report.objects.get(date=FIRST, purpose="sealing")
    Hour.objects.filter(report=sealing).delete()
    again.hours.update(report=sealing)
    for model in (Day, Report):
        model.objects.filter(date=FIRST).update(seal=again.seal)
    (finding,) = night().findings.all()
    assert (finding.code, finding.values["date"]) == ("broken_chain", "2027-03-02")


def test_a_large_site_reads_its_days_in_turn_within_the_budget(night, monkeypatch):
    monkeypatch.setattr(sealed_days, "RECHECKED_HANDS", 4)
    first_hand().update(finished_by_house=True)
    reports = [night() for _ in range(3)]
    assert [codes(report) for report in reports] == [set(), {"broken_seal"}, set()]
    assert "the days from 2027-03-03 back to 2027-03-02 read again, with 4 hands" in reports[0].text
    assert "the day 2027-03-01 read again" in reports[1].text


def test_audit_all_reads_every_day_whatever_the_budget(night, monkeypatch, capsys):
    monkeypatch.setattr(sealed_days, "RECHECKED_HANDS", 1)
    call_command("audit", "--all", "--json")
    assert json.loads(capsys.readouterr().out)["findings"] == []
    first_hand().update(finished_by_house=True)
    with pytest.raises(SystemExit, match="1"):
        call_command("audit", "--all", "--json")
    assert [each["code"] for each in json.loads(capsys.readouterr().out)["findings"]] == [
        "broken_seal"
    ]


TRIGGER = "guard_games_hand_update"
SPOILED_GUARDS = {
    "sqlite": [
        [f"DROP TRIGGER {TRIGGER}"],
        [
            f"DROP TRIGGER {TRIGGER}",
            f"CREATE TRIGGER {TRIGGER} BEFORE UPDATE ON games_hand BEGIN SELECT 1; END",
        ],
    ],
    "postgresql": [
        [f"DROP TRIGGER {TRIGGER} ON games_hand"],
        [f"ALTER TABLE games_hand DISABLE TRIGGER {TRIGGER}"],
        [f"ALTER TABLE games_hand ENABLE REPLICA TRIGGER {TRIGGER}"],
        [
            f"CREATE OR REPLACE TRIGGER {TRIGGER} BEFORE UPDATE ON games_hand "
            "FOR EACH ROW WHEN (false) EXECUTE FUNCTION guard_refuse()"
        ],
        [guards.POSTGRESQL_REFUSAL.replace("BEGIN", "BEGIN RETURN NEW;")],
    ],
}


def test_a_guard_that_is_dropped_off_or_altered_is_a_finding(db):
    for statements in SPOILED_GUARDS[connection.vendor]:
        assert codes(audit_services.finish(audit_services.begin_today())) == set()
        if connection.vendor == "postgresql":
            connection.cursor().execute("SET CONSTRAINTS ALL IMMEDIATE")
        for statement in statements:
            connection.cursor().execute(statement)
        (finding,) = audit_services.finish(audit_services.begin_today()).findings.all()
        assert (finding.code, TRIGGER in finding.values["guards"]) == ("missing_guard", True)
        guards.install()


def test_a_restart_that_puts_the_guards_back_does_not_hide_that_they_were_gone(committed_db):
    guards.remove()
    call_command("migrate", verbosity=0, skip_checks=True)
    assert (guards.missing(), codes(audit_services.finish(audit_services.begin_today()))) == (
        [],
        {"missing_guard"},
    )
