"""Guests: real accounts that have no password, and are known only by a key in one browser."""

import secrets
from contextlib import suppress
from datetime import timedelta
from typing import Any

from allauth.account.models import EmailAddress
from django.conf import settings
from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from accounts import ledger
from accounts.events import Actor
from accounts.models import Action, Installation, User
from accounts.refusals import NameLocked
from accounts.services import installation, names
from accounts.services.profile import open_account
from core import gaming_day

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
    guest.is_guest, guest.guest_key_hash, guest.visited_at = False, "", None
    guest.save(update_fields=["is_guest", "guest_key_hash", "visited_at"])
    Actor(guest).log(Action.GUEST_SIGNED_UP, guest.pk)


def note_a_visit(guest_id: int | str) -> bool:
    """Start the count of days away afresh. Say whether this account is still a guest's."""
    guest = User.objects.filter(pk=guest_id, is_guest=True)
    return bool(guest.update(visited_at=timezone.now(), days_away=0))


@transaction.atomic
def count_the_day() -> None:
    """Count today, once, against each guest who has not come yet.

    The site does this as it runs, so neither a laptop that is off nor a clock that jumps counts.
    """
    today = gaming_day.today()
    uncounted = Installation.objects.filter(pk=installation.current().pk).exclude(last_ran_on=today)
    if uncounted.update(last_ran_on=today):
        away = _open_guests().filter(visited_at__lt=gaming_day.moment(today))
        away.update(days_away=F("days_away") + 1)


def expired() -> QuerySet[User]:
    """Give the guests who have stayed away for 30 whole days on which the site ran."""
    last_kept = timezone.now() - LASTS - NOTED_EVERY
    return _open_guests().filter(days_away__gt=LASTS.days, visited_at__lt=last_kept)


def _open_guests() -> QuerySet[User]:
    return User.objects.filter(is_guest=True, is_active=True)


@transaction.atomic
def save_sign_up(guest: User, typed: dict[str, Any]) -> EmailAddress:
    """Give a guest a username, a password and an address.

    Where addresses must be confirmed, they stay a guest until they follow the link.
    """
    ledger.lock(guest.pk)
    with suppress(NameLocked):  # the form does not let them change such a name
        names.rename(guest.pk, typed["display_name"])
    guest.username = typed["username"]
    guest.set_password(typed["password1"])
    guest.save(update_fields=["username", "password"])
    EmailAddress.objects.filter(user=guest).delete()
    address = EmailAddress.objects.create(user=guest, email=typed["email"].lower())
    if settings.ACCOUNT_EMAIL_VERIFICATION != "mandatory":
        address.set_as_primary()
        make_member(guest)
    return address
