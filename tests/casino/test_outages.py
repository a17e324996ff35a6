"""What players get while a part of the site is down."""

import json
import logging

import pytest
from django.contrib.sessions.backends.db import SessionStore
from django.db import OperationalError, connection, transaction
from django.test import Client

from benchmarks.chaos import ledger
from benchmarks.chaos.gambler import Ask, Gambler, Heard
from casino.runtime import logs
from casino.runtime.caches import RedisCache
from core import database
from tests.support import services
from tests.support.players import MACHINE, PASSWORD, books


def test_with_the_database_down_a_page_is_a_503(player):
    def fail(*_):
        raise OperationalError("gone")

    player.client.raise_request_exception = False
    with connection.execute_wrapper(fail):
        pages = [player.client.get(path) for path in ("/", "/hands/", "/admin/", "/nowhere/")]
    for page in pages:
        assert (page.status_code, page["Retry-After"]) == (503, "2")
        assert "Back in a moment" in page.text


@pytest.mark.parametrize("table", ["accounts_transfer", "accounts_wallet", "games_seat"])
def test_a_disk_that_fills_during_a_bet_leaves_nothing_half_done(player, table):
    def fill_up(execute, sql, *arguments):
        if sql.startswith((f'INSERT INTO "{table}"', f'UPDATE "{table}"')):
            raise OperationalError("database or disk is full")
        return execute(sql, *arguments)

    bet = f"games/{MACHINE}/hands/", player.a_bet()
    before = books()
    with connection.execute_wrapper(fill_up):
        assert player.post(*bet).status_code == 503
    assert books() == before
    assert player.post(*bet).status_code == 201


def test_a_full_disk_is_a_503_for_a_page_that_writes_its_session(player):
    def fill_up(execute, sql, *arguments):
        if sql.startswith('UPDATE "django_session"'):
            raise OperationalError("database or disk is full")
        return execute(sql, *arguments)

    player.client.raise_request_exception = False
    with connection.execute_wrapper(fill_up):
        page = player.client.post("/accounts/reauthenticate/", {"password": PASSWORD})
    assert page.status_code == 503


def test_a_database_that_takes_no_writes_is_a_503(player):
    bet = player.a_bet()
    is_sqlite = connection.vendor == "sqlite"
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("PRAGMA query_only=ON" if is_sqlite else "SET TRANSACTION READ ONLY")
        status = player.post(f"games/{MACHINE}/hands/", bet).status_code
        cursor.execute("PRAGMA query_only=OFF" if is_sqlite else "SELECT 1")
        transaction.set_rollback(True)
    assert status == 503


def test_a_connection_that_postgresql_has_closed_costs_no_request(committed_db):
    connection.ensure_connection()
    if connection.vendor == "postgresql":
        other = connection.copy()
        other.cursor().execute(
            "SELECT pg_terminate_backend(%s, 5000)", [connection.connection.info.backend_pid]
        )
        other.close()
    database.drop_a_dead_connection()
    assert Client().get("/healthz").json()["database"] == "ok"


@pytest.mark.slow
def test_with_redis_down_people_sign_in_and_guesses_are_still_counted(
    player, settings, monkeypatch
):
    def sign_in(password):
        return Client().post("/accounts/login/", {"login": "player", "password": password})

    monkeypatch.setattr(RedisCache, "retry_at", 0)
    with services.redis() as redis:
        in_redis = {"BACKEND": "casino.runtime.caches.RedisCache", "LOCATION": redis.url}
        settings.CACHES = settings.CACHES | {"default": in_redis}
        assert sign_in(PASSWORD).status_code == 302
        assert RedisCache.retry_at == 0
    assert sign_in(PASSWORD).status_code == 302
    assert ["Too many" in sign_in("wrong").text for _ in range(6)] == [False] * 5 + [True]


def test_a_log_line_is_json_with_no_secret():
    secrets = ["the-secret-key", "hunter2", "ab" * 32, "casino_" + "x" * 43, "1-cafe", "me@x.org"]
    message = (
        "the-secret-key postgres://casino:hunter2@db/casino \\x{2} Bearer {3} "
        "/accounts/password/reset/key/1-cafe/ failed\nKey (email)=(me@x.org) already exists"
    ).format(*secrets)
    record = logging.makeLogRecord({"msg": message, "levelname": "ERROR", "status_code": 500})
    line = logs.Formatter(["the-secret-key"]).format(record)
    assert not [secret for secret in secrets if secret in line]
    assert (json.loads(line)["status"], "\n" in line, "@db/casino" in line) == (500, False, True)


def test_the_chaos_run_would_notice_a_lost_or_changed_answer(player):
    SessionStore().create()  # as a sign-in that was killed leaves it
    gambler, hand = Gambler(0, "", "seed"), player.play("flush")
    gambler.bets = [{"client_seed": hand["client_seed"]}]
    made, other = (Ask(f"hands/{hand['id']}/draw/", {"hold": h}) for h in (hand["hold"], []))
    session = player.client.cookies["sessionid"].value
    lies = {"payout_cents": 1, "id": "lost", "balance_cents": 1, "next_commitment": "0"}
    for heard, faults in [
        (Heard(made, 200, hand), 0),
        (Heard(other, 409, {}), 0),
        (Heard(other, 200, hand), 1),
        (Heard(made, 409, {}), 1),
        *((Heard(made, 200, hand | {name: lie}), 1) for name, lie in lies.items()),
    ]:
        gambler.heard = [heard]
        assert len([*ledger.faults(gambler, ledger.stored()[session])]) == faults
