"""Changing and confirming a player's address. An account is never left without one."""

from allauth.account.adapter import get_adapter
from allauth.account.models import EmailAddress
from allauth.core import ratelimit
from django.conf import settings
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts import rate_limits
from accounts.allauth_internals import clear_rate_limit
from accounts.models import User


@transaction.atomic
def add(player: User, email: str) -> EmailAddress:
    """Add a new address, which stays pending until its link is followed.

    But if the site has no mail server and the old address was never confirmed, the new one replaces
    it at once.
    """
    known = EmailAddress.objects.filter(user=player)
    if settings.ACCOUNT_PREVENT_ENUMERATION or known.filter(verified=True).exists():
        drop_pending(player)
        return known.create(user=player, email=email)
    known.delete()
    address = known.create(user=player, email=email)
    address.set_as_primary()
    return address


def drop_pending(player: User) -> None:
    """Delete any address that the player has asked to change to."""
    unconfirmed = EmailAddress.objects.filter(user=player, verified=False)
    unconfirmed.exclude(email__iexact=player.email).delete()


def address_to_confirm(user: User) -> EmailAddress | None:
    known = EmailAddress.objects.filter(user=user)
    if not known.exists() and user.email:  # the account was made in a shell
        known.get_or_create(user=user, email=user.email.lower())
    return known.order_by("-primary").first()


def send_confirmation(request: HttpRequest, address: EmailAddress, signup: bool = False) -> None:
    """Mail a confirmation link and say so, unless this address has only just been sent one."""
    if ratelimit.consume(request, action="confirm_email", key=address.email.lower()):
        address.send_confirmation(request, signup=signup)
        template = "account/messages/email_confirmation_sent.txt"
        context = {"email": address.email, "signup": signup}
        get_adapter().add_message(request, messages.INFO, template, context)


def send_link(request: HttpRequest, address: EmailAddress) -> None:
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
