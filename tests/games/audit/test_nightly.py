"""The real beat and worker, on each broker, and a real SMTP server."""

from contextlib import nullcontext
from datetime import UTC, datetime, timedelta

import pytest

from tests.support import services
from tests.support.players import Player
from tests.support.site import CASINO, environment


@pytest.mark.parametrize("broker", [nullcontext, services.redis], ids=["built-in", "redis"])
def test_beat_and_worker_audit_yesterday_and_mail_it(
    committed_db, database_url, time_machine, tmp_path, broker
):
    now = datetime.now(UTC)
    # A zone in which it is about noon, so that the audit time has passed whenever this runs.
    zone = f"Etc/GMT{now.hour - 12:+}"
    time_machine.move_to(now - timedelta(days=1))
    Player().play("flush")
    time_machine.move_to(now)

    with broker() as redis_url, services.SMTPServer() as smtp:
        env = environment(
            tmp_path,
            DATABASE_URL=database_url,
            REDIS_URL=redis_url or "",
            EMAIL_URL=smtp.url,
            CASINO_AUDIT_EMAILS="books@example.org; owner@example.org",
            CASINO_TIME_ZONE=zone,
        )
        with services.running([*CASINO, "worker", "--beat"], env=env):
            (mail,) = services.eventually(lambda: smtp.mails, seconds=90)

    yesterday = (now - timedelta(days=1)).date()
    assert mail["Subject"] == f"[Casino] Audit of {yesterday}: clean"
    assert mail["To"] == "books@example.org, owner@example.org"
    assert "Double Joker: 1 hand, staked $1.25, paid $5.00" in mail.get_body("plain").get_content()
