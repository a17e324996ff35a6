"""Revoking every way of signing in to an account."""

from allauth.mfa.models import Authenticator
from allauth.usersessions.models import UserSession
from django.contrib.sessions.models import Session
from django.utils import timezone

from accounts.models import User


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
