"""Findings, reviews and waiting mail, as they were stored while a finding was its sentences."""

import json

import pytest

from games.audit.faults import Fault
from tests.support.released import Released
from tests.support.site import casino

pytestmark = pytest.mark.slow
PRELUDE = """
import json
from core import guards
from games.audit.models import *
from tests.releases import faults
# That release had no shared tables, so it did not find their guards missing.
all_missing = guards.missing
guards.missing = lambda: [name for name in all_missing() if "_tables_" not in name]
"""


@pytest.fixture
def released(tmp_path):
    released = Released("ae461e2", "faults", tmp_path)
    released.settings["CASINO_URL"] = "http://127.0.0.1:8000"
    return released


def run(released, script):
    """Gives what the script printed on its last line, as JSON."""
    said = released.casino("shell", "--no-imports", "--command", PRELUDE + script)
    return json.loads(said.splitlines()[-1])


def test_every_fault_is_printed_as_it_was_and_is_still_known(released):
    upgrade = casino(released.folder, "migrate", **released.settings)
    assert (upgrade.returncode, upgrade.stderr) == (0, "")  # no guard is said to be altered
    script = "print(json.dumps([faults.audit(guards), [*Finding.objects.values_list('fault')]]))"
    printed, faults = run(released, script)
    assert {fault for (fault,) in faults} == {"", *(f for f in Fault if f.code != "wrong_round")}
    for now, then in zip(printed, released.facts["printed"], strict=True):
        assert now["findings"] == []
        assert now["known"] == then["findings"]
        assert now["notices"] == then["notices"]


def test_old_reviews_hold_after_every_sentence_is_reworded(released):
    released.casino("migrate")
    script = """
from tests.support.rewording import reworded
with reworded():
    print(json.dumps(faults.audit(guards)))
"""
    for now, then in zip(run(released, script), released.facts["printed"], strict=True):
        assert (now["findings"], len(now["known"])) == ([], len(then["findings"]))
        assert not {f["message"] for f in now["known"]} & {f["message"] for f in then["findings"]}


@pytest.mark.parametrize("step", ["upgrade", "restore to PostgreSQL"])
def test_old_findings_show_and_the_mail_that_was_waiting_is_sent(released, step, new_postgresql):
    if step == "upgrade":
        released.casino("migrate")
    else:
        (released.folder / "casino.sqlite3").unlink()
        released.settings["DATABASE_URL"] = new_postgresql()
        released.casino("restore", released.folder / "backup.zip")
    script = """
from django.core import mail as django_mail
from django.test.utils import setup_test_environment
from accounts import outbox
from casino.management.commands.audit import as_json
from tests.support.audits import send_due
setup_test_environment()
outbox.thread.wake = lambda: None
send_due()
sealing = Report.objects.get(purpose="sealing", date=faults.DAY)
print(json.dumps({
    "mails": {m.to[0]: [m.body, *(a[0] for a in getattr(m, "alternatives", []))]
              for m in django_mail.outbox},
    "known": as_json(Report.objects.get(purpose="everything"))["known"],
    "failed_later_in": [each.purpose for each in sealing.later_failures()],
}))
"""
    now, facts = run(released, script), released.facts
    expected = {"auditor@example.org": [facts["text"], facts["html"]]}
    if step == "upgrade":  # a backup never held mail to players
        expected["regular@example.org"] = ["A link"]
    assert now["mails"] == expected
    # PostgreSQL lists the findings that name no player last, and SQLite first.
    assert sorted(now["known"], key=str) == sorted(facts["printed"][1]["findings"], key=str)
    assert now["failed_later_in"] == ["recheck", "everything"]
