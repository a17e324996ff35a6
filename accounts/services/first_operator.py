"""There is no default password: the first operator is made by a one-use link on the console."""

import secrets

from django.db import transaction
from django.db.models import QuerySet

from accounts.events import Actor
from accounts.models import Invitation, User
from accounts.services import email_addresses, operators
from accounts.services.credentials import digest
from accounts.services.profile import open_account


class InvitationUsed(Exception):
    pass


def invite() -> str | None:
    """Make an invitation token in place of any earlier one. Give None if an operator exists."""
    with transaction.atomic():
        Invitation.objects.all().delete()
        if _has_operator():
            return None
        token = secrets.token_urlsafe(24)
        Invitation.objects.create(token_hash=digest(token))
        return token


def is_invited(token: str) -> bool:
    return _invitation(token).exists() and not _has_operator()


@transaction.atomic
def appoint(token: str, user: User) -> None:
    """Make `user`, new or not, a manager with a confirmed address."""
    deleted, _ = _invitation(token).delete()
    if not deleted or _has_operator():
        raise InvitationUsed
    open_account(user)
    operators.assign(Actor(reason="The first operator’s link"), user, operators.Role.MANAGER)
    email_addresses.confirm(user)


def _has_operator() -> bool:
    return User.objects.filter(is_staff=True).exists()


def _invitation(token: str) -> QuerySet[Invitation]:
    return Invitation.objects.filter(token_hash=digest(token))
