"""A room on one Wi-Fi shares an IP address. Every test client here has the same one too."""

from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from accounts.models import User
from tests.support.mail import delivered, link_in
from tests.support.players import PASSWORD, sign_up
from tests.support.site import casino


def sign_in(name, password, **headers):
    return Client().post("/accounts/login/", {"login": name, "password": password}, **headers)


@pytest.fixture
def later(time_machine):
    time_machine.move_to(start := timezone.now(), tick=False)
    return lambda seconds: time_machine.move_to(start + timedelta(seconds=seconds), tick=False)


@pytest.mark.slow
@pytest.mark.one_database
def test_a_room_of_a_hundred_gets_in_at_once_with_their_slips(db, settings):
    settings.CASINO_SIGNUP_CODE = "club"
    for number in range(100):
        name = f"guest{number}"
        who = {"username": name, "email": f"{name}@example.org"}
        assert "too short" in sign_up(Client(), **who, code="club", password1="x").text
        for slip in ("clbu", "clug"):
            assert "not the code" in sign_up(Client(), **who, code=slip).text
        assert sign_up(Client(), **who, code="club").status_code == 302
        for slip in ("a typo", "another"):
            assert "not correct" in sign_in(name, slip).text
        assert sign_in(name, PASSWORD).status_code == 302


@pytest.mark.slow
@pytest.mark.one_database
def test_one_address_gets_250_wrong_passwords_an_hour_and_a_sign_in_buys_no_more(player, later):
    for number in range(250):
        later(number / 1000)
        assert "not correct" in sign_in(f"name{number}", "a guess").text
        if number == 200:
            later(0.2005)
            assert sign_in("player", PASSWORD).status_code == 302
    later(1800)
    assert "from your network. Try again in 30 minutes" in sign_in("player", PASSWORD).text
    assert sign_in("player", PASSWORD, REMOTE_ADDR="127.0.0.2").status_code == 302
    later(3601)
    assert sign_in("player", PASSWORD).status_code == 302


def test_a_reset_lets_its_owner_in_from_a_network_that_is_barred(player, settings, smtp):
    settings.ACCOUNT_RATE_LIMITS = settings.ACCOUNT_RATE_LIMITS | {"login_failed": "1/h/ip"}
    sign_in("somebody", "a guess")
    (owner := Client()).post("/accounts/password/reset/", {"email": "player@example.org"})
    form = owner.get(link_in(delivered(smtp)[0])).url
    owner.post(form, {"password1": PASSWORD, "password2": PASSWORD})
    for name, status in [("another", 200), ("Player", 302)]:
        assert (
            owner.post("/accounts/login/", {"login": name, "password": PASSWORD}).status_code
            == status
        )
    assert "from your network" in sign_in("player", PASSWORD).text


def test_past_its_wrong_codes_an_address_learns_nothing_from_a_right_one(db, settings, later):
    settings.CASINO_SIGNUP_CODE = "club"
    hourly, daily = settings.ACCOUNT_RATE_LIMITS["wrong_code"].split(",")
    assert (hourly, daily) == ("250/h/ip", "1000/d/ip")
    settings.ACCOUNT_RATE_LIMITS = settings.ACCOUNT_RATE_LIMITS | {"wrong_code": "2/h/ip,4/d/ip"}
    for hour, wait in [(0, "60 minutes"), (1, "23 hours")]:
        later(hour * 3601)
        answers = [sign_up(Client(), code=code) for code in ("a", "b", "c", "club")]
        assert [each.status_code for each in answers] == [200, 200, 429, 429]
        assert f"Try again in {wait}" in answers[-1].text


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
    attempt("first")
    later(100)
    attempt("second")
    refused = attempt("third")
    assert (refused.status_code, refused["Retry-After"]) == (429, "200")
    assert "Try again in 4 minutes" in refused.text
    later(300.1)
    attempt("third")
    assert User.objects.count() == 3


def test_tries_made_under_a_clock_that_ran_ahead_lock_nobody_out(player, later):
    later(365 * 86400)
    for _ in range(5):
        sign_in("player", "wrong")
    later(0)
    assert sign_in("player", PASSWORD).status_code == 302


@pytest.mark.slow
def test_the_ceilings_are_settings(tmp_path):
    rates = {"CASINO_SIGNUP_RATE": "50 / 2 min", "CASINO_SIGNIN_RATE": "off"}
    shown = casino(tmp_path, "diffsettings", **rates).stdout
    for limit in ("'signup_accepted': '50/120s/ip'", "'login': ''", "'login_failed': '5/5m/key'"):
        assert limit in shown
