"""Real beat, worker and SMTP: on SQLite with the built-in queue, on PostgreSQL with Redis."""

import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from datetime import UTC, datetime, timedelta

import pytest
from django.conf import settings
from django.core.management import call_command
from django.db import connection

from games.audit.models import Report
from tests.support import services
from tests.support.players import Player
from tests.support.site import CASINO, casino, environment

pytestmark = pytest.mark.slow


def audits(smtp):
    """On the first of a month, the monthly report comes too."""
    return [each for each in smtp.mails if "Audit of" in each["Subject"]]


def test_beat_and_worker_audit_yesterday_and_mail_it(
    committed_db, database_url, time_machine, tmp_path
):
    broker = nullcontext if connection.vendor == "sqlite" else services.redis
    now = datetime.now(UTC)
    # A zone in which it is about noon, so that the audit time has passed whenever this runs.
    zone = f"Etc/GMT{now.hour - 12:+}"
    time_machine.move_to(now - timedelta(days=1))
    Player().play("flush")
    time_machine.move_to(now)

    with broker() as redis, services.SMTPServer() as smtp:
        env = environment(
            tmp_path,
            DATABASE_URL=database_url,
            REDIS_URL=redis.url if redis else "",
            EMAIL_URL=smtp.url,
            CASINO_AUDIT_EMAILS="books@example.org; owner@example.org",
            CASINO_TIME_ZONE=zone,
            CASINO_SECRET_KEY=settings.SECRET_KEY,
            CASINO_DEALING_KEY=settings.CASINO_DEALING_KEY,
        )
        with services.Service([*CASINO, "worker", "--beat"], env=env):
            (mail,) = services.eventually(lambda: audits(smtp)[1:], seconds=90)

    yesterday = (now - timedelta(days=1)).date()
    assert mail["Subject"] == f"[Casino] Audit of {yesterday}: clean"
    assert [each["To"] for each in audits(smtp)] == ["books@example.org", "owner@example.org"]
    assert "Double Joker: 1 hand, staked $1.25, paid $5.00" in mail.get_body("plain").get_content()


def test_audits_run_at_once_during_play_make_one_clean_report(committed_db, database_url, tmp_path):
    call_command("simulate", "--hands", "2000", "--seed", "1")
    player = Player()
    settings = {"DATABASE_URL": database_url}
    with ThreadPoolExecutor(3) as threads:
        days = ("yesterday", "yesterday", "today")
        runs = [
            threads.submit(casino, tmp_path, "audit", "--json", "--date", day, **settings)
            for day in days
        ]
        while not all(run.done() for run in runs):
            assert player.decide(player.bet(coins=1).json()).status_code == 200
    first, second, today = (json.loads(run.result().stdout) for run in runs)
    assert first["findings"] == second["findings"] == today["findings"] == []
    assert (first["hands"], first["seal"]) == (2000, second["seal"])
    assert today["hands"] > 0
    assert Report.objects.filter(purpose="sealing").count() == 1
