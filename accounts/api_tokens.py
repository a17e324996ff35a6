"""Personal API tokens. A secret of 256 random bits needs no slow hash."""

import hashlib
import secrets
from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts import ledger
from accounts.models import Token, User
from accounts.refusals import CannotBeDone

MAX_TOKENS = 20
PREFIX = "casino_"


def digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


@transaction.atomic
def issue(player: User, name: str) -> str:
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
    secret = PREFIX + secrets.token_urlsafe(32)
    player.tokens.create(name=name, digest=digest(secret))
    return secret


def owner_of(secret: str) -> User | None:
    token = Token.objects.select_related("player").filter(digest=digest(secret)).first()
    now = timezone.now()
    if token is None or not token.player.is_active:
        return None
    if token.used_at is None or now - token.used_at > timedelta(hours=1):
        Token.objects.filter(pk=token.pk).update(used_at=now)
    return token.player
