"""Becoming a guest with one tap."""

from allauth.core import ratelimit
from django.conf import settings
from django.contrib import auth
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.cache import never_cache

from accounts import browser_players, guests, rate_limits
from casino.player.forms import GuestForm
from casino.player.guest_middleware import GUEST_NOTED_AT


@never_cache
def page(request: HttpRequest) -> HttpResponse:
    going_to = next_page(request)
    if request.user.is_authenticated:
        return redirect(going_to)
    if not settings.CASINO_GUESTS:
        return redirect_to_login(going_to)
    form = GuestForm(request.POST if request.method == "POST" else None)
    barred_until = browser_players.timed_out_until(request)
    if barred_until or not form.is_valid():
        context = {"form": form, "going_to": going_to, "barred_until": barred_until}
        return render(request, "player/guest.html", context)
    if not start_a_guest(request, form.cleaned_data["name"]):
        return rate_limits.too_many_tries(request)
    return redirect(going_to)


def start_a_guest(request: HttpRequest, display_name: str) -> bool:
    """Make a guest and sign them in, unless this address has made too many just now."""
    if not ratelimit.consume(request, action="guest"):
        return False
    auth.login(request, guests.create(display_name))
    request.session[GUEST_NOTED_AT] = 0
    return True


def next_page(request: HttpRequest) -> str:
    """Give the page of this site that the visitor is on their way to, or else the lobby."""
    wanted = request.POST.get("next") or request.GET.get("next", "")
    return (
        wanted if wanted.startswith("/") and url_has_allowed_host_and_scheme(wanted, None) else "/"
    )
