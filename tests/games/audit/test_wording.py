"""The audit's sentences are only for reading: rewording them changes nothing else."""

import hashlib
from datetime import date

import pytest
from django.utils.html import escape

from accounts.events import Actor
from accounts.models import Transfer
from accounts.services import operators
from games.audit import mentions, review_queue, wording
from games.audit import services as audit_services
from games.audit.faults import Fault
from games.audit.models import Finding
from games.models import Hand
from tests.support.rewording import reworded

DAY = date(2027, 3, 1)


def audit():
    return [*audit_services.audit(DAY)][-1]


def review_all(report, operator, note="Seen."):
    fingerprints = [each.fingerprint for each in report.findings.all()]
    review_queue.review(Actor(operator.user, note), fingerprints, [])


@pytest.fixture
def sealed(player, operator, clock):
    """The report that sealed a day, whose rows have been changed since."""
    player.play("natural_royal_flush")
    operators.adjust(Actor(operator.user, "Birthday"), player.user.pk, 5_00, "ab")
    clock(2)
    report = audit()
    Hand.objects.update(category="straight")
    Transfer.objects.filter(kind="stake").delete()
    return report


def test_every_fault_has_a_sentence():
    assert wording.FINDINGS.keys() == set(Fault)


def test_rewording_changes_nothing_that_is_stored_and_undoes_no_review(sealed, operator):
    first = audit()
    review_all(first, operator)
    with reworded():
        second = audit()
    stored = [
        [report.figures, *report.findings.values("fault", "values", "fingerprint")]
        for report in (first, second)
    ]
    assert stored[0] == stored[1]
    assert (first.failures > 3, second.failures) == (True, 0)
    assert ("is missing" in first.text, "is missing" in second.text) == (True, False)


def test_a_reworded_audit_still_names_players_and_marks_the_day_that_it_failed(
    sealed, player, clock
):
    clock(3)
    with reworded():
        text = mentions.report_as_text(audit())
        everything = audit_services.finish(audit_services.begin_everything())
    assert f"$750.00 ON $1.25 TO player (#{player.user.pk}), http" in text
    assert f"FOR player (#{player.user.pk}) AT 2027-03-01 12:00" in text
    assert "“Birthday”" in text
    assert sealed.later_failure == everything


@pytest.mark.parametrize(
    "note",
    ["player 1 <b>said</b>  so,\nas adjust:ab", "{key} at 2027-03-01 12:00:00.000000 UTC|"],
)
def test_a_note_is_shown_as_it_was_typed(sealed, operator, note):
    review_all(audit(), operator, note)
    report = audit()
    assert f"by operator (#{operator.user.pk}): {note}\n" in mentions.report_as_text(report)
    assert f"operator</a>: {escape(note)}</i>" in mentions.report_as_html(report)


def test_a_note_cannot_pass_for_a_mark(sealed, operator):
    review_all(audit(), operator, mentions.mark("user", operator.user.pk, "somebody"))
    assert "somebody" in mentions.report_as_text(audit())


def test_a_fingerprint_is_a_stored_format():
    finding = Finding.of(Fault.WRONG_BALANCE, None, 7, {"found": 3}, off_cents=1)
    facts = b'["wrong_balance", null, 7, {"off_cents": 1}]'
    assert finding.fingerprint == hashlib.sha256(facts).hexdigest()
