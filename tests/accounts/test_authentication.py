import pytest
from django.contrib.sessions.models import Session
from django.db import OperationalError, connection
from django.test import Client
from django.utils import timezone

from accounts.models import User
from core.api import PlayerThrottle
from core.rates import RateCounter
from tests.support.players import MACHINE, Player


def test_a_visitor_is_told_to_sign_in(db, client):
    answer = client.get("/api/v1/me/")
    assert (answer.status_code, answer.json()["code"]) == (401, "not_signed_in")


@pytest.mark.parametrize(
    "end",
    [
        lambda: Session.objects.update(expire_date=timezone.now()),
        lambda: Session.objects.update(session_data="forged"),
        lambda: User.objects.update(password="another"),
        lambda: User.objects.update(is_active=False),
    ],
    ids=["expired", "forged", "new password", "closed"],
)
def test_a_sign_in_that_has_ended_is_refused(player, end):
    assert player.get("me/").status_code == 200
    end()
    assert player.get("me/").status_code == 401


def test_a_post_needs_the_csrf_token(player):
    player.client = Client(enforce_csrf_checks=True)
    player.client.force_login(player.user)
    answer = player.bet()
    assert (answer.status_code, answer.json()["code"]) == (403, "csrf")
    player.client.get(f"/{MACHINE}/")
    player.client.defaults["HTTP_X_CSRFTOKEN"] = player.client.cookies["csrftoken"].value
    assert player.bet().status_code == 201


def test_each_player_has_a_rate_of_their_own(player, settings, monkeypatch):
    settings.CASINO_API_RATE = (3, 3600)
    monkeypatch.setattr(PlayerThrottle, "counter", RateCounter())
    *allowed, last = (player.get("me/") for _ in range(4))
    assert {answer.status_code for answer in allowed} == {200}
    assert (last.status_code, last.json()["code"]) == (429, "throttled")
    assert 0 < int(last["Retry-After"]) <= 3600
    assert Player("other").get("me/").status_code == 200


def test_a_database_that_does_not_answer_is_a_503(player):
    def fail(*_):
        raise OperationalError("gone")

    with connection.execute_wrapper(fail):
        answer, health = player.get("me/"), player.client.get("/healthz")
    assert (answer.status_code, answer.json()["code"]) == (503, "unavailable")
    assert "Retry-After" in answer
    assert health.status_code == 503


def test_answers_are_json_whatever_is_asked_for_and_are_never_cached(player):
    answer = player.client.get("/api/v1/me/", headers={"Accept": "text/html"})
    assert (answer["Content-Type"], answer["Cache-Control"]) == ("application/json", "no-store")


def test_the_csrf_token_is_checked_before_the_body_is_parsed(player):
    player.client.handler.enforce_csrf_checks = True
    player.client.get(f"/{MACHINE}/")
    answer = player.client.post("/api/v1/me/refill/", "{", content_type="application/json")
    assert answer.json()["code"] == "csrf"
