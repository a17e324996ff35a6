"""Each of these fails if an upgrade of allauth changes a private part that the site uses."""

import time

from allauth.core import context, ratelimit
from django.core.cache import cache
from django.test import Client

from accounts import allauth_internals
from accounts.services import email_addresses


def test_a_full_rate_limit_has_a_wait_until_its_key_is_cleared(rf, settings):
    settings.ACCOUNT_RATE_LIMITS = {"login_failed": "2/h/ip,1/m/key"}
    request = rf.post("/")

    def waits():
        found = allauth_internals.rate_limit_waits(request, "login_failed", "ann")
        return sorted(round(seconds / 60) for seconds in found)

    assert waits() == []
    for name in ("ann", "bob"):
        ratelimit.consume(request, action="login_failed", key=name)
    assert waits() == [1, 60]
    with context.request_context(request):
        allauth_internals.clear_rate_limit("login_failed", "ann")
    assert waits() == [60]


def test_a_wrong_password_is_counted_under_the_sites_key(player, rf, settings):
    settings.ACCOUNT_RATE_LIMITS = {"login_failed": "1/m/key"}
    Client().post("/accounts/login/", {"login": "PLAYER", "password": "wrong"})
    key = allauth_internals.sign_in_key("Player")
    assert allauth_internals.rate_limit_waits(rf.post("/"), "login_failed", key)


def test_only_a_rate_limit_loses_its_times_in_the_future(rf, time_machine):
    now = time.time()
    time_machine.move_to(now + 3600)
    cache.set("other", [now + 3600])
    assert ratelimit.consume(rf.post("/"), action="confirm_email", key="ann@example.org")
    time_machine.move_to(now)
    assert ratelimit.consume(rf.post("/"), action="confirm_email", key="ann@example.org")
    assert cache.get("other") == [now + 3600]


def test_an_authenticators_secret_outlives_a_reload_of_its_page(player):
    email_addresses.confirm(player.user)
    client, path = player.retype_password(), "/accounts/2fa/totp/activate/"
    first, second = (client.get(path).context["form"].secret for _ in range(2))
    assert first == second == client.post(path, {"code": "1"}).context["form"].secret
