"""Change and confirm a player's address. An account is never left without one."""

from typing import Any

from allauth.account import forms as allauth_forms
from allauth.account import views as allauth_views
from allauth.account.adapter import get_adapter
from allauth.account.models import EmailAddress
from allauth.core import ratelimit
from django.conf import settings
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from accounts import browser_players, rate_limits, time_outs
from accounts.allauth_internals import clear_rate_limit
from accounts.models import User


class AddEmailForm(allauth_forms.AddEmailForm):
    def save(self, request: HttpRequest) -> EmailAddress:
        """Add the new address, and send it a confirmation link.

        It stays pending until the link is followed. But if the site has no mail server and the old
        address was never confirmed, the new one replaces it at once.
        """
        player: Any = self.user
        known = EmailAddress.objects.filter(user=player)
        with transaction.atomic():
            if not (settings.ACCOUNT_PREVENT_ENUMERATION or known.filter(verified=True).exists()):
                known.delete()
                new = known.create(user=player, email=self.cleaned_data["email"])
                new.set_as_primary()
            else:
                known.filter(verified=False).exclude(email__iexact=player.email).delete()
                new = known.create(user=player, email=self.cleaned_data["email"])
        _send_link(request, new)
        return new


class EmailView(allauth_views.EmailView):
    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        """Handle the button that sends a link again, and leave the others to allauth."""
        if "action_send" not in request.POST:
            return super().post(request, *args, **kwargs)
        for address in EmailAddress.objects.filter(user=request.user.pk):
            if address.email == request.POST.get("email", "").lower():
                _send_link(request, address)
        return redirect("account_email")


def send_confirmation(request: HttpRequest, address: EmailAddress, signup: bool = False) -> None:
    """Mail a confirmation link and say so, unless this address has only just been sent one."""
    if ratelimit.consume(request, action="confirm_email", key=address.email.lower()):
        address.send_confirmation(request, signup=signup)
        template = "account/messages/email_confirmation_sent.txt"
        context = {"email": address.email, "signup": signup}
        get_adapter().add_message(request, messages.INFO, template, context)


def _send_link(request: HttpRequest, address: EmailAddress) -> None:
    """Mail a confirmation link, unless the address is confirmed or the rate limit is reached.

    The limit counts this player's requests alone, so a refusal reveals nothing of other people's.
    """
    key = f"{address.user_id}:{address.email.lower()}"
    if address.verified:
        messages.info(request, _("%(address)s is already confirmed.") % {"address": address.email})
    elif ratelimit.consume(request, action="confirm_email", key=key):
        clear_rate_limit("confirm_email", address.email.lower())
        send_confirmation(request, address)
    else:
        wait = rate_limits.describe_wait(
            rate_limits.seconds_to_wait(request, "confirm_email", key=key)
        )
        message = _("No link was sent, as you have only just asked for one. Ask again in %(wait)s.")
        messages.error(request, message % {"wait": wait})


def confirm(user: User) -> None:
    """Mark the user's current address as confirmed and primary.

    Call it only for someone who followed a link sent there, or who holds the server's console.
    """
    if user.email:
        EmailAddress.objects.filter(user=user).update(primary=False)
        EmailAddress.objects.update_or_create(
            user=user, email=user.email.lower(), defaults={"verified": True, "primary": True}
        )


def after_a_reset(request: HttpRequest, user: User, **kwargs: Any) -> None:
    """Confirm the address after a password reset, and clear the username's failed sign-ins.

    allauth clears the failures that were counted against the address, but not against the name.
    """
    confirm(user)
    # In another browser, this may be the address's owner taking it back from a stranger.
    if browser_players.has_played_here(request, user):
        time_outs.tie_to_proved_address(user.pk)
    clear_rate_limit("login_failed", user.username.lower())
    request.session[rate_limits.JUST_RESET] = user.pk
