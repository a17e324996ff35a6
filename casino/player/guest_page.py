"""Becoming a guest, or continuing as one, with one tap."""

from datetime import datetime

from allauth.core import ratelimit
from django.conf import settings
from django.contrib import auth, messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts import browser_players, guest_keys, guests, rate_limits
from accounts.models import User
from casino.player.forms import GuestForm
from casino.player.guest_middleware import GUEST_NOTED_AT


@never_cache
def page(request: HttpRequest) -> HttpResponse:
    going_to = next_page(request)
    if request.user.is_authenticated:
        return redirect(going_to)
    waiting = guest_keys.waiting_guest(request)
    if not (waiting or settings.CASINO_GUESTS):
        return redirect_to_login(going_to)
    form = GuestForm(request.POST if request.method == "POST" else None)
    until = barred_until(request, waiting)
    if until or not form.is_valid():
        context = {"form": form, "going_to": going_to, "barred_until": until}
        return render(request, "player/guest.html", context)
    if not sign_in_a_guest(request, waiting, form.cleaned_data["name"]):
        return rate_limits.too_many_tries(request)
    return redirect(going_to)


@require_POST
def forget(request: HttpRequest) -> HttpResponse:
    """Make this browser forget its guest, whether signed in, waiting or already gone."""
    if isinstance(request.user, User) and request.user.is_guest:
        guest: User | None = request.user
        auth.logout(request)
    else:
        guest = guest_keys.waiting_guest(request)
    guest_keys.forget(request, guest)
    request.session.accessed = True  # so that the middleware deals with the cookie
    if guest:
        messages.success(request, _("This browser has forgotten that guest."))
    return redirect(next_page(request))


def barred_until(request: HttpRequest, waiting: User | None) -> datetime | None:
    """Give the end of a time-out in this browser that playing as a guest would get around."""
    until = browser_players.timed_out_until(request)
    if until and waiting:
        guests.note_a_visit(waiting.pk)  # they have come back, though they cannot play yet
        own_end = waiting.wallet.timed_out_until
        return None if own_end and own_end >= until else until
    return until


def sign_in_a_guest(request: HttpRequest, waiting: User | None, display_name: str) -> bool:
    """Sign in the waiting guest or else a new one, unless this address has made too many."""
    if not (waiting or ratelimit.consume(request, action="guest")):
        return False
    auth.login(request, waiting or guests.create(display_name))
    request.session[GUEST_NOTED_AT] = 0
    return True


def next_page(request: HttpRequest) -> str:
    """Give the page of this site that the visitor is on their way to, or else the lobby."""
    wanted = request.POST.get("next") or request.GET.get("next", "")
    return (
        wanted if wanted.startswith("/") and url_has_allowed_host_and_scheme(wanted, None) else "/"
    )
