"""A table on real servers: its streams of events, its clock, and a restart."""

import asyncio
import json
import os
import signal
import tempfile
import time
from contextlib import ExitStack, contextmanager
from datetime import datetime
from pathlib import Path

import psycopg
import pytest
import requests

from accounts.models import Token
from accounts.services import credentials
from casino.runtime import pushing
from casino.runtime.asgi_handler import Handler
from core.event_streams import KEEP_ALIVE
from games.engine.shared_deal import hash_of
from tests.support import services
from tests.support.site import ROOT, casino, children_named, serving
from tests.support.tables import Friends
from tests.support.visitor import Visitor, events_of


def guest(site):
    visitor = Visitor(site)
    visitor.post("/guest/", {"name": ""})
    return visitor


def ante(visitor, table):
    body = {
        "commitment": table["round"]["commitment"],
        "seed_hash": hash_of("s"),
        "ante_cents": 100,
    }
    return visitor.api(f"tables/{table['code']}/antes/", body)


@contextmanager
def nginx_before(site):
    """The documented configuration, on loopback. Gives its address and its certificate's issuer."""
    port = services.free_port()
    with tempfile.TemporaryDirectory(prefix="casino-nginx-") as name:
        folder, lines = Path(name), []
        certificate = services.Certificate(folder)
        for line in (ROOT / "docs/deploy/nginx.conf").read_text().splitlines():
            word = next(iter(line.split()), "")
            if word == "listen":
                is_tls = line.split()[1] == "443"
                line = (
                    f"listen 127.0.0.1:{port} ssl;" * is_tls
                    or f"listen unix:{folder}/{len(lines)};"
                )
            elif word.startswith("ssl_certificate"):
                line = f"{word} {certificate.with_key};"
            lines.append(line.replace("/var/log/nginx", name).replace(":8000", f":{site.port}"))
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        temporary = "".join(f"{kind}_temp_path {folder}/{kind};" for kind in kinds)
        main = f"daemon off; master_process off; pid {folder}/pid; events {{}}"
        text = "\n".join(lines)
        (folder / "conf").write_text(f"{main} http {{ access_log off; {temporary}\n{text}\n}}")
        server = [services.program("nginx"), "-e", "stderr", "-c", folder / "conf"]
        with services.Service(server, is_ready=lambda: services.is_listening(port)):
            yield f"https://127.0.0.1:{port}", certificate.authority


@pytest.mark.slow
def test_two_servers_share_a_table_through_a_pooler_and_the_documented_proxy(
    new_postgresql, tmp_path
):
    direct = new_postgresql()
    with ExitStack() as stack:
        pooled = stack.enter_context(services.pgbouncer(direct))
        one, other = (
            stack.enter_context(serving(tmp_path, "--web-only", DATABASE_URL=url))
            for url in (pooled, direct)
        )
        host, friend = guest(one), guest(other)
        table = host.api("tables/", {})
        url, authority = stack.enter_context(nginx_before(one))
        events = stack.enter_context(events_of(host, table["code"], url, verify=authority))
        assert next(events)["your_seat"] == 1
        friend.api(f"tables/{table['code']}/seats/", {})
        assert len(next(events)["seats"]) == 2

        # Streams hold no thread and no connection, and all hear of a change.
        (worker,) = children_named(other.process.pid, "web worker")
        streams = [stack.enter_context(events_of(friend, table["code"])) for _ in range(60)]
        assert {next(each)["your_seat"] for each in streams} == {2}
        ante(host, table)
        assert {next(each)["seats"][0]["ante_cents"] for each in streams} == {100}
        assert worker.num_threads() < 15
        with psycopg.connect(direct) as admin:
            ours = "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database()"
            assert admin.execute(ours).fetchone()[0] < 15


@pytest.mark.slow
def test_a_round_outlives_a_kill_and_moves_on_with_no_browser_and_no_celery_worker(site_folder):
    def closes_at(table):
        return datetime.fromisoformat(table["round"]["closes_at"])

    port = {"CASINO_PORT": str(services.free_port())}
    with serving(site_folder, "--web-only", **port) as site:
        host, friend = guest(site), guest(site)
        table = host.api("tables/", {})
        path = f"tables/{table['code']}/"
        friend.api(f"{path}seats/", {})
        ante(host, table), ante(friend, table)
        seed = {"commitment": table["round"]["commitment"], "client_seed": "s"}
        before = host.api(f"{path}seeds/", seed)
        os.killpg(site.process.pid, signal.SIGKILL)

    with serving(site_folder, "--web-only", "--workers", "2", **port) as site:
        assert closes_at(host.api(path)) > closes_at(before)
        services.eventually(lambda: host.api("me/")["balance_cents"] == 999_00, seconds=20)
        with events_of(host, table["code"]) as events:
            dealt = next(events)["round"]
            assert (dealt["stage"], dealt["left_out"]) == ("decisions", [2])
            host.api(f"hands/{dealt['your_hand']['id']}/fold/", {})
            assert next(events)["last_round"]["hands"][0]["outcome"] == "folded"

            written = (site_folder / "casino.sqlite3-wal").stat().st_mtime_ns
            time.sleep(2.5)  # longer than the clock sleeps
            assert (site_folder / "casino.sqlite3-wal").stat().st_mtime_ns == written

            site.process.terminate()
            with pytest.raises(requests.exceptions.ChunkedEncodingError):
                next(events)
    assert "ERROR" not in site.output
    assert casino(site_folder, "audit", "--date", "today").returncode == 0


def test_a_server_that_cannot_stream_answers_with_the_first_event_and_asks_for_a_retry(db):
    friends = Friends(1)
    answer = friends.players[0].get(f"tables/{friends.code}/events/")
    retry, data, *_ = answer.content.splitlines()
    assert (retry, json.loads(data[5:])["code"]) == (b"retry: 1000", friends.code)


@pytest.mark.one_database
def test_a_stream_is_kept_alive_and_ends_with_its_token(committed_db, monkeypatch):
    monkeypatch.setattr(pushing, "KEEP_ALIVE_SECONDS", 0.05)
    monkeypatch.setattr(pushing, "ALLOWED_FOR_SECONDS", 0.1)
    friends, sent = Friends(1), []
    token = credentials.issue_token(friends.players[0].user, "stream")
    headers = [(b"host", b"localhost"), (b"authorization", f"Bearer {token}".encode())]
    path = f"/api/v1/tables/{friends.code}/events/"
    scope = {"type": "http", "method": "GET", "path": path, "headers": headers}

    async def follow():
        asked = asyncio.Queue()
        asked.put_nowait({"type": "http.request", "body": b"", "more_body": False})

        async def send(message):
            sent.append(message.get("body"))
            if sent.count(KEEP_ALIVE) == 3:
                await asyncio.to_thread(Token.objects.all().delete)

        await asyncio.wait_for(Handler()(scope, asked.get, send), 10)

    services.run_async(follow())
    assert sent[2:] == [KEEP_ALIVE] * 3 + [b""]
