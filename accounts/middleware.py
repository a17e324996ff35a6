"""Middleware that renews the lasting cookies, keeps guests off members' pages, and limits forms."""

import math
from collections.abc import Callable
from typing import Any
from urllib.parse import urlencode

from allauth.account.models import EmailConfirmationHMAC
from django.conf import settings
from django.contrib import auth, messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import cookies, guest_keys, rate_limits
from accounts.models import User
from accounts.services import guests
from core.rates import RateCounter

GUEST_NOTED_AT = "guest_noted_at"  # in a guest's session, as seconds since 1970
FORMS_A_MINUTE = 60
_OPEN_TO_GUESTS = {"account_signup", "account_logout"}
_FOR_SIGNING_IN = {
    "account_confirm_email",
    "account_login",
    "account_reset_password",
    "account_reset_password_from_key",
}


class GuestMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        # A session that the view did not read is left unread, so this costs a bet no statement.
        if request.session.accessed and response.status_code < 500:
            player = _signed_in(request)
            if player:
                cookies.remember_player(request, response, player)
            guest_keys.keep_in_the_browser(request, response, player)
            if GUEST_NOTED_AT in request.session:
                _note_the_visit(request)
        return response

    def process_view(self, request: HttpRequest, *_view: Any) -> HttpResponse | None:
        name = getattr(request.resolver_match, "url_name", "")
        needs_a_member = request.path.startswith(("/accounts/", "/account/tokens/"))
        if (
            not needs_a_member
            or name in _OPEN_TO_GUESTS
            or not getattr(request.user, "is_guest", 0)
        ):
            return None
        if name == "account_confirm_email" and not _is_anothers_link(request):
            return None
        if name in _FOR_SIGNING_IN:
            return redirect(
                f"{reverse('account_logout')}?{urlencode({'next': request.get_full_path()})}"
            )
        messages.info(request, _("That page is for members. Sign up, and keep all that you have."))
        return redirect("account_signup")


class FormRateMiddleware:
    """Limits the forms that someone who is signed in may send, as each may leave a row for good.

    So may an operator's download, which is logged.
    """

    counter = RateCounter()

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        is_a_form = request.method == "POST" and not request.path.startswith("/api/")
        is_counted = (is_a_form or request.path.endswith("/csv/")) and settings.CASINO_API_RATE
        player = is_counted and not _stops_play(request) and _signed_in(request)
        if player and not self.counter.allows(player.pk, FORMS_A_MINUTE, 60):
            return rate_limits.too_many_forms(request, math.ceil(self.counter.seconds_to_wait()))
        return self.get_response(request)


def _stops_play(request: HttpRequest) -> bool:
    """Say whether a form signs out or asks for a time-out, which must not be kept waiting."""
    is_a_time_out = request.path == reverse("limits") and "days" in request.POST
    return is_a_time_out or request.path == reverse("account_logout")


def _signed_in(request: HttpRequest) -> User | None:
    is_signed_in = auth.SESSION_KEY in request.session
    return request.user if is_signed_in and isinstance(request.user, User) else None


def _is_anothers_link(request: Any) -> bool:
    """Say whether this confirms another account's address, which would sign the guest out."""
    link = EmailConfirmationHMAC.from_key(request.resolver_match.kwargs["key"])
    return bool(link and link.email_address.user_id != request.user.pk)


def _note_the_visit(request: HttpRequest) -> None:
    now, session = timezone.now(), request.session
    if abs(now.timestamp() - session[GUEST_NOTED_AT]) < guests.NOTED_EVERY.total_seconds():
        return
    if guests.note_a_visit(session[auth.SESSION_KEY]):
        session[GUEST_NOTED_AT] = now.timestamp()
        session.set_expiry(int((guests.LASTS + guests.NOTED_EVERY).total_seconds()))
    else:  # they have signed up, so their sign-in lasts as a member's does
        del session[GUEST_NOTED_AT]
        session.set_expiry(None)
