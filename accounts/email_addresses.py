"""Changing and confirming a player's address. An account is never left without one."""

from typing import Any

from allauth.account import forms as allauth_forms
from allauth.account import views as allauth_views
from allauth.account.internal.flows.email_verification import send_verification_email_to_address
from allauth.account.models import EmailAddress
from allauth.core import ratelimit
from django.conf import settings
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest

from accounts import browser_players, rate_limits, time_outs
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
    def _action_send(self, request: HttpRequest, *args: Any, **kwargs: Any) -> None:
        if address := self._get_email_address(request):
            _send_link(request, address)


def _send_link(request: HttpRequest, address: EmailAddress) -> None:
    """Mail a confirmation link, unless the address is confirmed or the rate limit is reached.

    The limit counts this player's requests alone, so a refusal reveals nothing of other people's.
    """
    key = f"{address.user_id}:{address.email.lower()}"
    if address.verified:
        messages.info(request, f"{address.email} is already confirmed.")
    elif ratelimit.consume(request, action="confirm_email", key=key):
        rate_limits.forget("confirm_email", address.email.lower())
        send_verification_email_to_address(request, address)
    else:
        wait = rate_limits.describe_wait(
            rate_limits.seconds_to_wait(request, "confirm_email", key=key)
        )
        messages.error(
            request, f"No link was sent, as you have only just asked for one. Ask again in {wait}."
        )


def confirm(user: User) -> None:
    """Mark the user's current address as confirmed and primary.

    Call it only for someone who followed a link sent there, or who holds the server's console.
    """
    if user.email:
        EmailAddress.objects.filter(user=user).update(primary=False)
        EmailAddress.objects.update_or_create(
            user=user, email=user.email.lower(), defaults={"verified": True, "primary": True}
        )


def after_a_reset(request: HttpRequest, user: User, **_: Any) -> None:
    """Confirm the address after a password reset, and clear the username's failed sign-ins.

    allauth clears the failures that were counted against the address, but not against the name.
    """
    confirm(user)
    # In another browser, this may be the address's owner taking it back from a stranger.
    if browser_players.has_played_here(request, user):
        time_outs.tie_to_proved_address(user.pk)
    rate_limits.forget("login_failed", user.username.lower())
    request.session[rate_limits.JUST_RESET] = user.pk
