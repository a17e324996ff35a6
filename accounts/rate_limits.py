"""Tell someone how long to wait when a rate limit has stopped them."""

import math

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.allauth_internals import rate_limit_waits

SIGN_UP_ACCEPTED = "signup_accepted"  # counted against CASINO_SIGNUP_RATE
SIGN_UP_MAIL = "signup_mail"  # counted for each email address
WRONG_CODE = "wrong_code"
JUST_RESET = "just_reset"  # the session key for the account whose password it has just set
_LIMITS_OF_A_PAGE = {
    "account_signup": ("signup", SIGN_UP_ACCEPTED, SIGN_UP_MAIL, WRONG_CODE),
    "guest": ("guest", "login"),
    "tournament": ("guest", "login"),
    "account_login": ("login",),
    "account_reset_password": ("reset_password",),
    "account_reset_password_from_key": ("reset_password_from_key",),
}
_OTHER_LIMITS_SECONDS = 60  # a signed-in player's limits are all counted over a minute


def seconds_to_wait(request: HttpRequest, *actions: str, key: str) -> int:
    """Give the seconds until every rate limit on these actions has room again."""
    waits = (wait for action in actions for wait in rate_limit_waits(request, action, key))
    return math.ceil(max([1, *waits]))


def is_network_barred(request: HttpRequest) -> bool:
    """Say whether this IP address has used up its wrong passwords. No name is empty."""
    return seconds_to_wait(request, "login_failed", key="") > 1


def explain_a_refused_sign_in(request: HttpRequest, name: str) -> str:
    if is_network_barred(request):
        message = _("Too many wrong passwords from your network. Try again in %(wait)s.")
    else:
        message = _("Too many wrong passwords for that account. Try again in %(wait)s.")
    return message % {"wait": describe_wait(seconds_to_wait(request, "login_failed", key=name))}


def describe_wait(seconds: int) -> str:
    minutes, hours = math.ceil(seconds / 60), math.ceil(seconds / 3600)
    if seconds < 60:
        return ngettext("%(count)d second", "%(count)d seconds", seconds) % {"count": seconds}
    if hours <= 2:
        return ngettext("%(count)d minute", "%(count)d minutes", minutes) % {"count": minutes}
    return ngettext("%(count)d hour", "%(count)d hours", hours) % {"count": hours}


def too_many_tries(request: HttpRequest) -> HttpResponse:
    actions = _LIMITS_OF_A_PAGE.get(getattr(request.resolver_match, "url_name", ""))
    address = request.POST.get("email", "").strip().lower()
    seconds = seconds_to_wait(request, *actions, key=address) if actions else _OTHER_LIMITS_SECONDS
    return _refusal(request, seconds, is_for_any_form=False)


def too_many_forms(request: HttpRequest, seconds: int) -> HttpResponse:
    return _refusal(request, seconds, is_for_any_form=True)


def _refusal(request: HttpRequest, seconds: int, is_for_any_form: bool) -> HttpResponse:
    context = {"wait": describe_wait(seconds), "is_for_any_form": is_for_any_form}
    response = render(request, "429.html", context, status=429)
    response["Retry-After"] = str(seconds)
    return response
