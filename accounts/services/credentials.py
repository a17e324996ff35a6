"""What opens an account: personal API tokens, a new password, and revoking all of them."""

import hashlib
import secrets
from datetime import timedelta

from allauth.mfa.models import Authenticator
from allauth.usersessions.models import UserSession
from django.contrib.sessions.models import Session
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts import ledger
from accounts.models import Token, User
from accounts.refusals import CannotBeDone
from accounts.services import email_addresses

MAX_TOKENS = 20
TOKEN_PREFIX = "casino_"


def digest(secret: str) -> str:
    """Hash a secret. One of 256 random bits needs no slow hash."""
    return hashlib.sha256(secret.encode()).hexdigest()


@transaction.atomic
def issue_token(player: User, name: str) -> str:
    """Make a token and return its secret, which is not stored and cannot be shown again."""
    ledger.lock(player.pk)
    if player.tokens.filter(name=name).exists():
        raise CannotBeDone(
            _("You already have a token of this name. Revoke it, or choose another.")
        )
    if player.tokens.count() >= MAX_TOKENS:
        message = ngettext(
            "You can have %(most)s token. Revoke it first.",
            "You can have %(most)s tokens. Revoke one first.",
            MAX_TOKENS,
        )
        raise CannotBeDone(message % {"most": MAX_TOKENS})
    secret = TOKEN_PREFIX + secrets.token_urlsafe(32)
    player.tokens.create(name=name, digest=digest(secret))
    return secret


def revoke_token(player: User, token_id: str) -> Token | None:
    """Delete the player's token that has this id, if there is one, and return it."""
    token = next((each for each in player.tokens.all() if str(each.pk) == token_id), None)
    if token:
        token.delete()
    return token


def owner_of_token(secret: str) -> User | None:
    token = Token.objects.select_related("player").filter(digest=digest(secret)).first()
    now = timezone.now()
    if token is None or not token.player.is_active:
        return None
    if token.used_at is None or now - token.used_at > timedelta(hours=1):
        Token.objects.filter(pk=token.pk).update(used_at=now)
    return token.player


def set_password(user: User, password: str) -> None:
    """Set the password, and delete the user's API tokens and any pending address.

    Whoever knew the old password may have made a token, or asked for a new address.
    """
    user.set_password(password)
    user.save(update_fields=["password"])
    user.tokens.all().delete()
    email_addresses.drop_pending(user)


def revoke_all(user: User) -> None:
    """Remove the user's password, second factors and API tokens, and end their sign-ins."""
    user.set_unusable_password()
    user.save(update_fields=["password"])
    Authenticator.objects.filter(user=user).delete()
    user.tokens.all().delete()
    for session in UserSession.objects.filter(user=user):
        session.end()
    # An expired session may still hold the user's address.
    Session.objects.filter(expire_date__lt=timezone.now()).delete()
