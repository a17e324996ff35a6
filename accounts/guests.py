"""Guests: real accounts that have no password, and are known only by one browser's sign-in."""

import secrets
from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts.events import Actor
from accounts.models import Action, User
from accounts.opening import open_account

LASTS = timedelta(days=30)
# A visit is noted at most this often, so a sign-in is given this much longer than `LASTS`.
NOTED_EVERY = timedelta(hours=1)


@transaction.atomic
def create(display_name: str) -> User:
    guest = User(username=secrets.token_hex(12), display_name=display_name, is_guest=True)
    guest.visited_at = timezone.now()
    guest.set_unusable_password()
    open_account(guest)
    guest.username = f"guest #{guest.pk}"  # which no sign-up can take
    guest.save(update_fields=["username"])
    return guest


@transaction.atomic
def make_member(guest: User) -> None:
    """Keep the account for good. It must have a username, a password and an address by now."""
    guest.is_guest, guest.visited_at = False, None
    guest.save(update_fields=["is_guest", "visited_at"])
    Actor(guest).log(Action.GUEST_SIGNED_UP, guest.pk)


def expired() -> QuerySet[User]:
    """Give the guests whose sign-in has run out, and whose account is still open."""
    last_kept = timezone.now() - LASTS - NOTED_EVERY
    return User.objects.filter(is_guest=True, is_active=True, visited_at__lt=last_kept)
