"""Clients that stop sending or reading, on the real server and with no proxy in front."""

import json
import socket
from concurrent.futures import ThreadPoolExecutor

import psutil
import psycopg
import pytest

from casino.runtime.web_server import PATIENCE_SECONDS
from tests.support import stalling
from tests.support.players import MACHINE, PASSWORD
from tests.support.services import eventually
from tests.support.site import casino, serving
from tests.support.visitor import Visitor

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def site(tmp_path_factory, new_postgresql):
    """On PostgreSQL, with a player whose export is larger than the system's buffers."""
    folder = tmp_path_factory.mktemp("stalled")
    settings = {"DATABASE_URL": new_postgresql(), "CASINO_API_RATE": "off"}
    casino(folder, "simulate", "--hands", "2000", "--players", "1", **settings)
    password = f"u = User.objects.get(); u.set_password({PASSWORD!r}); u.save()"
    casino(folder, "shell", "--command", password, **settings)
    with serving(folder, "--web-only", **settings) as site:
        site.database_url = settings["DATABASE_URL"]
        yield site
    assert "Traceback" not in site.output


@pytest.fixture(scope="module")
def player(site):
    return Visitor(site).sign_in("simulated-1")


def held_by_the_server(site, clients):
    ports = {client.getsockname()[1] for client in clients}
    return [
        each
        for process in psutil.Process(site.process.pid).children(recursive=True)
        for each in process.net_connections()
        if each.raddr and each.raddr.port in ports
    ]


def database_connections(site):
    with psycopg.connect(site.database_url) as admin:
        ours = "application_name = 'casino' AND datname = current_database()"
        return {pid for (pid,) in admin.execute(f"SELECT pid FROM pg_stat_activity WHERE {ours}")}


def test_play_goes_on_beside_stalled_clients_which_are_dropped_and_leak_nothing(site, player):
    def in_a_burst():
        with ThreadPoolExecutor(12) as threads:
            assert all(threads.map(lambda _: Visitor(site).get("/healthz").ok, range(48)))
        return database_connections(site)

    session = player.session.cookies["sessionid"]
    stalled = [
        *(stalling.upload(site.port, session) for _ in range(200)),
        *(stalling.download(site.port, session) for _ in range(20)),
        stalling.send(site.port, ""),
        stalling.send(site.port, "GET / HTTP/1.1\r\nHost: loc"),
    ]
    eventually(lambda: len(held_by_the_server(site, stalled)) == len(stalled))
    assert player.play()["state"] == "settled"
    assert len(held_by_the_server(site, stalled)) == len(stalled)
    assert len(player.api("hands/export.json")) > 2000
    connections = in_a_burst()

    eventually(lambda: not held_by_the_server(site, stalled), seconds=3 * PATIENCE_SECONDS)
    assert len(connections | in_a_burst()) <= 4  # also after the threads have been idle
    player.session.close()


def test_a_chunked_body_is_read_and_held_to_the_limit(player):
    def post(body):
        chunks = (body[at : at + 50].encode() for at in range(0, len(body), 50))
        as_json = {"Content-Type": "application/json"}
        return player.post(f"/api/v1/games/{MACHINE}/hands/", chunks, headers=as_json)

    bet = json.dumps(player.a_bet())
    assert post(bet.ljust(16 * 1024 + 1)).json()["code"] == "too_large"
    hand = post(bet.ljust(16 * 1024))
    assert hand.status_code == 201
    player.api(f"hands/{hand.json()['id']}/draw/", {"hold": []})


def test_a_request_that_offers_http_2_keeps_its_body(player):
    """As Java's client and `curl --http2` do."""
    offer = {"Connection": "Upgrade, HTTP2-Settings", "Upgrade": "h2c", "HTTP2-Settings": ""}
    headers = offer | {"Content-Type": "application/json"}
    answer = player.post("/api/v1/me/loss-limit/", '{"amount_cents": 10000000}', headers=headers)
    assert answer.json()["loss_limit_cents"] == 100_000_00


@pytest.mark.parametrize(
    ("head", "status"),
    [
        (
            "POST /api/v1/me/refill/ HTTP/1.1\r\nHost: localhost\r\nContent-Length: 16385\r\n\r\n",
            413,
        ),
        ("POST /accounts/login/ HTTP/1.1\r\nHost: localhost\r\nContent-Length: 65537\r\n\r\n", 413),
        ("GET / HTTP/1.1\r\nHost: localhost\r\nCookie: " + "x" * 128 * 1024, 400),
    ],
    ids=["API", "form", "headers"],
)
def test_a_request_past_a_limit_is_refused_without_waiting_for_the_rest(site, head, status):
    with stalling.send(site.port, head) as client:
        client.settimeout(PATIENCE_SECONDS / 2)
        assert client.recv(12, socket.MSG_WAITALL) == b"HTTP/1.1 %d" % status
