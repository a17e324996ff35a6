"""A guest signs up. It is the same account, so its balance, hands and limits all stay."""

from typing import Any

from allauth.account import views as allauth_views
from allauth.account.adapter import get_adapter
from allauth.account.models import EmailAddress
from allauth.core import ratelimit
from allauth.usersessions.models import UserSession
from django.conf import settings
from django.contrib import auth, messages
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from accounts import email_addresses, guests, ledger, rate_limits
from accounts.models import User
from casino.player.guest_middleware import GUEST_NOTED_AT
from casino.player.guest_page import next_page
from casino.player.sign_up import SignupForm


class GuestSignupForm(SignupForm):
    def __init__(self, guest: User, data: Any) -> None:
        super().__init__(data=data)
        self.guest = guest
        self.initial = {"display_name": guest.display_name}
        if waiting := guest.emailaddress_set.first():
            self.initial |= {"username": guest.username, "email": waiting.email}

    def clean_username(self) -> str:
        """Let a guest who is correcting their address keep the name that they chose."""
        name: str = self.cleaned_data["username"]
        is_their_own = (
            self.guest.has_usable_password() and name.lower() == self.guest.username.lower()
        )
        return name if is_their_own else super().clean_username()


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
            address = _save(guest, form.cleaned_data)
        except IntegrityError:
            form.add_error(None, _("That name or address has just been taken. Choose another."))
        else:
            return _announce(request, guest, address, form.account_already_exists)
    context = {"form": form, "redirect_field_value": next_page(request)}
    return render(request, "account/signup.html", context)


@transaction.atomic
def _save(guest: User, typed: dict[str, Any]) -> EmailAddress:
    """Where addresses must be confirmed, they stay a guest until they follow the link."""
    ledger.lock(guest.pk)
    guest.username, guest.display_name = typed["username"], typed["display_name"]
    guest.set_password(typed["password1"])
    guest.save(update_fields=["username", "display_name", "password"])
    EmailAddress.objects.filter(user=guest).delete()
    address = EmailAddress.objects.create(user=guest, email=typed["email"].lower())
    if settings.ACCOUNT_EMAIL_VERIFICATION != "mandatory":
        address.set_as_primary()
        guests.make_member(guest)
    return address


def _announce(
    request: HttpRequest, player: User, address: EmailAddress, is_known: bool
) -> HttpResponse:
    """Send the mail. An address that has an account is answered like any other."""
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
