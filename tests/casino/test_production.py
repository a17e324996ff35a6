import json
import subprocess
import sys

import pytest
from celery import Celery
from django.test import Client
from redis import Redis

from benchmarks.chaos.tables import STAGES
from tests.support import services
from tests.support.site import ROOT, casino, serving
from tests.support.visitor import Visitor


@pytest.mark.slow
def test_no_cent_is_lost_while_processes_are_killed():
    short = ["--hands", "150", "--kills", "6", "--players", "4"]
    command = [sys.executable, "-m", "benchmarks.chaos", "postgresql", *short]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    if "Skipped:" in done.stderr:
        pytest.skip(done.stderr.rpartition("Skipped:")[2])
    assert done.returncode == 0, done.stdout + done.stderr
    figures = json.loads(done.stdout)
    assert figures["faults"] == []
    assert figures["web worker killed"] == figures["casino serve killed"] == 1
    assert min(figures[name] for name in ("guests", "stalled clients", "tournament hands")) > 0
    assert figures["hands"] >= 150
    assert figures["table hands"] > figures["table hands across midnight"] == 3
    assert [figures[f"kills at a table's {stage}"] for stage in STAGES] == [2, 2, 2]


@pytest.mark.slow
def test_the_deployment_check_is_clean_on_https(tmp_path):
    checks = ("check", "--deploy", "--fail-level", "WARNING")
    done = casino(tmp_path, *checks, CASINO_URL="https://casino.example.org")
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.slow
def test_hsts_is_for_the_sites_own_name_alone(site_folder):
    with serving(site_folder, "--web-only", CASINO_URL="https://casino.example.org") as site:
        headers = Visitor(site, Host="casino.example.org").get("/").headers
    assert headers["Strict-Transport-Security"] == "max-age=31536000"


@pytest.mark.slow
def test_a_worker_leaves_another_applications_tasks_in_a_shared_redis(site_folder):
    with services.redis() as server, Celery(broker=server.url, set_as_current=False) as shop:
        shop.send_task("shop.send_invoice")
        with serving(site_folder, "--workers", "1", REDIS_URL=server.url) as site:
            services.eventually(lambda: Visitor(site).get("/healthz").json()["worker"] == "ok")
        assert Redis.from_url(server.url).llen("celery") == 1


def test_every_kind_of_answer_has_the_strict_policy(operator):
    for path in ("/", "/double-joker/", "/admin/", "/accounts/email/", "/api/docs/", "/nowhere/"):
        policy = operator.client.get(path)["Content-Security-Policy"]
        assert "default-src 'self'" in policy
        assert "unsafe" not in policy


def test_input_past_a_stated_limit_is_refused(player, django_assert_num_queries):
    with django_assert_num_queries(0):
        assert Client().post("/accounts/login/", {"login": "x" * 66_000}).status_code == 413
    for depth, status in [(8, 200), (9, 400)]:
        body = f'{{"days": 1, "extra": {"[" * (depth - 1)}{"]" * (depth - 1)}}}'
        assert player.post("me/time-out/", body).status_code == status
    assert player.get("hands/", **{f"a{n}": 1 for n in range(1001)}).json()["code"] == "invalid"
