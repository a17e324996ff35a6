"""A room on one Wi-Fi shares an IP address. Every test client here has the same one too."""

from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from accounts.models import User
from tests.support.players import PASSWORD, sign_up
from tests.support.site import casino


def sign_in(name, password, **headers):
    return Client().post("/accounts/login/", {"login": name, "password": password}, **headers)


@pytest.fixture
def later(time_machine):
    time_machine.move_to(start := timezone.now(), tick=False)
    return lambda seconds: time_machine.move_to(start + timedelta(seconds=seconds), tick=False)


def test_a_room_of_a_hundred_gets_in_at_once_with_their_slips(db, settings, later):
    settings.CASINO_SIGNUP_CODE = "club"
    for number in range(100):
        name = f"guest{number}"
        who = {"username": name, "email": f"{name}@example.org"}
        assert (
            "too short" in sign_up(Client(), **who, code="club", password1="x", password2="x").text
        )
        assert "not the code" in sign_up(Client(), **who, code="clbu").text
        assert sign_up(Client(), **who, code="club").status_code == 302
        assert "not correct" in sign_in(name, "a typo").text
        assert sign_in(name, PASSWORD).status_code == 302


def test_a_name_gets_five_tries_however_it_and_the_host_are_spelled(operator, later):
    names = ["operator", "Operator", " OPERATOR ", "operator", "operatoR"]
    for port, name in enumerate(names, start=1):
        assert "Too many" not in sign_in(name, "wrong", HTTP_HOST=f"localhost:{port}").text
    later(255)
    assert "Try again in 45 seconds" in sign_in("operator", PASSWORD).text
    later(301)
    assert sign_in("operator", PASSWORD).status_code == 302


def test_past_the_ceiling_a_429_says_when_to_try_again_and_is_right(db, settings, later):
    def attempt(name, code="club"):
        return sign_up(Client(), username=name, email=f"{name}@example.org", code=code)

    settings.CASINO_SIGNUP_CODE = "club"
    settings.ACCOUNT_RATE_LIMITS = settings.ACCOUNT_RATE_LIMITS | {"signup_accepted": "2/300s/ip"}
    attempt("guesser", code="guess")
    later(100)
    attempt("first")
    for refused in (attempt("second"), attempt("second", code="guess")):
        assert (refused.status_code, refused["Retry-After"]) == (429, "200")
        assert "Try again in 4 minutes" in refused.text
    later(300.1)
    attempt("second")
    assert User.objects.count() == 2


def test_tries_made_under_a_clock_that_ran_ahead_lock_nobody_out(player, later):
    later(365 * 86400)
    for _ in range(5):
        sign_in("player", "wrong")
    later(0)
    assert sign_in("player", PASSWORD).status_code == 302


def test_the_ceilings_are_settings(tmp_path):
    rates = {"CASINO_SIGNUP_RATE": "50 / 2 min", "CASINO_SIGNIN_RATE": "off"}
    shown = casino(tmp_path, "diffsettings", **rates).stdout
    for limit in ("'signup_accepted': '50/120s/ip'", "'login': ''", "'login_failed': '5/5m/key'"):
        assert limit in shown
