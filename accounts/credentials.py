from allauth.mfa.models import Authenticator
from allauth.usersessions.models import UserSession
from django.contrib.sessions.models import Session
from django.utils import timezone

from accounts.models import User


def revoke_all(user: User) -> None:
    """Leave no password, second factor, sign-in or token."""
    user.set_unusable_password()
    user.save(update_fields=["password"])
    Authenticator.objects.filter(user=user).delete()
    user.tokens.all().delete()
    for session in UserSession.objects.filter(user=user):
        session.end()
    Session.objects.filter(expire_date__lt=timezone.now()).delete()  # one may hold their address
