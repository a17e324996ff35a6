"""Telling someone how long to wait when one of allauth's rate limits has stopped them."""

import math
import time

from allauth.core import context
from allauth.core.internal import ratelimit
from django.core.cache import cache
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.defaultfilters import pluralize

SIGN_UP_ACCEPTED = "signup_accepted"  # counted against CASINO_SIGNUP_RATE
WRONG_CODE = "wrong_code"
JUST_RESET = "just_reset"  # the session key for the account whose password it has just set
SIGN_UP_MAIL = "signup_mail"  # counted for each email address
_LIMITS_OF_A_PAGE = {
    "account_signup": ("signup", SIGN_UP_ACCEPTED, SIGN_UP_MAIL, WRONG_CODE),
    "guest": ("guest",),
    "tournament": ("guest",),
    "account_login": ("login",),
    "account_reset_password": ("reset_password",),
    "account_reset_password_from_key": ("reset_password_from_key",),
}
_OTHER_LIMITS_SECONDS = 60  # a signed-in player's limits are all counted over a minute


def seconds_to_wait(request: HttpRequest, *actions: str, key: str) -> int:
    """Give the seconds until every rate limit on these actions has room again.

    allauth keeps the times of the attempts against each limit, newest first.
    """
    waits = [1.0]
    for action in actions:
        for rate in ratelimit.get_rates(app="allauth.account", action=action):
            counted = ratelimit.get_cache_key(
                request, app="allauth.account", action=action, rate=rate, key=key
            )
            if len(times := cache.get(counted, [])) >= rate.amount:
                waits.append(times[rate.amount - 1] + rate.duration - time.time())
    return math.ceil(max(waits))


def forget(action: str, key: str) -> None:
    """Clear what is counted against this name or address, but never against the IP address."""
    ratelimit.clear(context.request, app="allauth.account", action=action, per="key", key=key)


def is_network_barred(request: HttpRequest) -> bool:
    """Say whether this IP address has used up its wrong passwords. No name is empty."""
    return seconds_to_wait(request, "login_failed", key="") > 1


def explain_a_refused_sign_in(request: HttpRequest, name: str) -> str:
    whose = "from your network" if is_network_barred(request) else "for that account"
    wait = describe_wait(seconds_to_wait(request, "login_failed", key=name))
    return f"Too many wrong passwords {whose}. Try again in {wait}."


def describe_wait(seconds: int) -> str:
    count, unit = (seconds, "second") if seconds < 60 else (math.ceil(seconds / 60), "minute")
    if seconds > 2 * 3600:
        count, unit = math.ceil(seconds / 3600), "hour"
    return f"{count} {unit}{pluralize(count)}"


def too_many_tries(request: HttpRequest) -> HttpResponse:
    actions = _LIMITS_OF_A_PAGE.get(getattr(request.resolver_match, "url_name", ""))
    address = request.POST.get("email", "").strip().lower()
    seconds = seconds_to_wait(request, *actions, key=address) if actions else _OTHER_LIMITS_SECONDS
    response = render(request, "429.html", {"wait": describe_wait(seconds)}, status=429)
    response["Retry-After"] = str(seconds)
    return response
