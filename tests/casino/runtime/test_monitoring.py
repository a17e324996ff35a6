"""What /healthz and /metrics tell a monitor."""

import errno
import os
from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.db import OperationalError, close_old_connections, connection, transaction
from django.utils import timezone
from prometheus_client.parser import text_string_to_metric_families

from casino import views as casino_views
from casino.runtime import heartbeat
from core.database import is_outage
from tests.support.players import MACHINE
from tests.support.services import eventually
from tests.support.site import casino, serving
from tests.support.visitor import Visitor

TOKEN = "a token for the scraper"


def test_the_worker_has_stopped_after_three_minutes_without_a_task(client, db, time_machine):
    def worker():
        return client.get("/healthz").json()["worker"]

    assert worker() == "stopped"
    heartbeat.record()
    time_machine.move_to(timezone.now() + timedelta(seconds=170))
    assert worker() == "ok"
    time_machine.shift(20)
    assert worker() == "stopped"


def test_a_disk_with_too_little_room_is_nearly_full(client, db, monkeypatch):
    monkeypatch.setattr(casino_views, "LEAST_FREE_PERCENT", 0)
    found = client.get("/healthz").json()
    assert found["disk"] == "ok"
    monkeypatch.setattr(casino_views, "LEAST_FREE_PERCENT", found["disk_free_percent"] + 2)
    assert client.get("/healthz").json()["disk"] == "nearly_full"


def test_there_are_no_metrics_without_a_token(client, db):
    assert client.get("/metrics", headers={"Authorization": "Bearer "}).status_code == 404


@pytest.mark.slow
def test_metrics_add_up_every_web_worker_and_need_the_token(site_folder):
    def figure(name, **labels):
        families = text_string_to_metric_families(scraper.get("/metrics").text)
        samples = [each for family in families for each in family.samples if each.name == name]
        return sum(each.value for each in samples if labels.items() <= each.labels.items())

    casino(site_folder, "simulate", "--hands", "40")
    casino(site_folder, "audit")
    with serving(site_folder, "--workers", "2", CASINO_METRICS_TOKEN=TOKEN) as site:
        scraper = Visitor(site, TOKEN, Host="web-2:8000")
        for token in (None, "another token altogether"):
            assert Visitor(site, token).get("/metrics").status_code == 401
        for _ in range(20):
            Visitor(site).api("me/")
        Visitor(site).get("/nothing/here/")
        me = {"route": "/api/v1/me/"}
        assert figure("casino_requests_total", method="GET", status="401", **me) == 20
        assert figure("casino_request_seconds_count", **me) == 20
        assert figure("casino_requests_total", route="other", status="404") == 1
        assert figure("casino_refusals_total", code="not_signed_in") == 20
        assert figure("casino_hands") == 40
        assert 0 < figure("casino_last_audit_age_seconds") < 25 * 3600
        eventually(lambda: figure("casino_worker_up") == 1)
        assert Visitor(site).get("/healthz").json()["worker"] == "ok"


def test_a_read_only_database_fails_the_health_check_and_takes_no_bet(player, monkeypatch):
    bet = player.a_bet()
    with transaction.atomic(), connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute("SET LOCAL transaction_read_only = on")
            assert player.post(f"games/{MACHINE}/hands/", bet).status_code == 503
        else:  # permissions would not stop root, so this is what the system says of such a disk
            monkeypatch.setattr(os, "access", lambda _path, mode: mode != os.W_OK)
        health = player.client.get("/healthz")
        transaction.set_rollback(True)  # which makes PostgreSQL's transaction writable again
    found = health.status_code, health.json()["database"], health.json()["can_deal"]
    assert found == (503, "read_only", False)


def test_a_data_folder_that_cannot_be_written_is_an_outage_and_not_a_bug(settings):
    queue = str(settings.CASINO_DATA_DIR / "casino.sqlite3-queue")
    assert is_outage(OSError(errno.EROFS, "Read-only file system", queue))
    assert is_outage(OSError(errno.EACCES, "Permission denied", queue))
    assert not is_outage(OSError(errno.EACCES, "Permission denied", "/etc/shadow"))


@pytest.mark.one_database
def test_a_connection_that_was_read_only_is_not_kept_for_the_next_request(committed_db):
    """SQLite decides whether it can write when the connection is opened."""
    connection.cursor().execute("PRAGMA query_only = on")
    with pytest.raises(OperationalError, match="readonly"):
        Session.objects.all().delete()
    close_old_connections()
    assert Session.objects.all().delete()[0] == 0
