"""Becoming a guest with one tap, continuing as one, and signing up from there."""

from datetime import datetime
from typing import Any

from allauth.account import views as allauth_views
from allauth.account.adapter import get_adapter
from allauth.account.models import EmailAddress
from allauth.core import ratelimit
from allauth.usersessions.models import UserSession
from django.contrib import auth, messages
from django.contrib.auth.views import redirect_to_login
from django.db import IntegrityError
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from accounts import cookies, guest_keys, rate_limits
from accounts.access import next_page
from accounts.forms.account import GuestForm
from accounts.forms.sign_up import GuestSignupForm
from accounts.middleware import GUEST_NOTED_AT
from accounts.models import Branding, User
from accounts.services import email_addresses, guests


@never_cache
def become_a_guest(request: HttpRequest) -> HttpResponse:
    going_to = next_page(request)
    if request.user.is_authenticated:
        return redirect(going_to)
    waiting = guest_keys.waiting_guest(request)
    if not (waiting or Branding.current().takes_guests):
        return redirect_to_login(going_to)
    form = GuestForm(request.POST if request.method == "POST" else None)
    until = barred_until(request, waiting)
    if until or not form.is_valid():
        context = {"form": form, "going_to": going_to, "barred_until": until}
        return render(request, "accounts/guest.html", context)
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
    until = cookies.timed_out_until(request)
    if until and waiting:
        guests.note_a_visit(waiting.pk)  # they have come back, though they cannot play yet
        own_end = waiting.wallet.timed_out_until
        return None if own_end and own_end >= until else until
    return until


def sign_in_a_guest(request: HttpRequest, waiting: User | None, display_name: str) -> bool:
    """Sign in the waiting guest or else a new one, unless this address has had too many."""
    if not ratelimit.consume(request, action="login" if waiting else "guest"):
        return False
    auth.login(request, waiting or guests.create(display_name))
    request.session[GUEST_NOTED_AT] = 0
    return True


@never_cache
@sensitive_post_parameters()
def sign_up(request: HttpRequest) -> HttpResponseBase:
    """Serve /accounts/signup/, which is allauth's page for everyone but a guest."""
    guest: Any = request.user
    if not getattr(guest, "is_guest", False):
        return allauth_views.signup(request)
    form = GuestSignupForm(guest, request.POST if request.method == "POST" else None)
    if form.is_bound and not ratelimit.consume(request, action="signup"):
        return rate_limits.too_many_tries(request)
    if form.is_valid():
        form.claim_the_name(request)
        try:
            address = guests.save_sign_up(guest, form.cleaned_data)
        except IntegrityError:
            form.add_error(None, _("That name or address has just been taken. Choose another."))
        else:
            return _finish_signing_up(request, guest, address, form.account_already_exists)
    context = {"form": form, "redirect_field_value": next_page(request)}
    return render(request, "account/signup.html", context)


def _finish_signing_up(
    request: HttpRequest, player: User, address: EmailAddress, is_known: bool
) -> HttpResponse:
    """Mail a guest who has signed up. An address that has an account is answered like any other."""
    auth.update_session_auth_hash(request, player)
    UserSession.objects.create_from_request(request)  # for their list of sign-ins
    request.session[GUEST_NOTED_AT] = 0  # so that the sign-in's length is decided anew
    if is_known:
        get_adapter().send_account_already_exists_mail(address.email)
    else:
        email_addresses.send_confirmation(request, address, signup=True)
    list(messages.get_messages(request))  # allauth's own would tell the two cases apart
    if player.is_guest:
        return redirect("account")
    messages.success(request, _("You are signed up. Your balance and your hands are saved."))
    return redirect(next_page(request))
