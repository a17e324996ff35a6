"""The names and addresses that unconfirmed sign-ups hold, and freeing them for a new sign-up.

The account itself is opened by `profile.open_account`, or kept by `guests.save_sign_up`.
"""

from allauth.account.models import EmailAddress
from django.conf import settings
from django.contrib.auth.hashers import make_password
from django.core.cache import cache
from django.db import transaction
from django.utils.crypto import salted_hmac

from accounts import ledger
from accounts.models import User
from accounts.services import closure

HELD_SECONDS = 365 * 24 * 3600


def password_hash(name: str) -> str:
    """Give the password hash of the unconfirmed sign-up with this name, or an empty string."""
    earlier = _unconfirmed(name)
    return earlier.password if earlier else str(cache.get(_held_name_key(name), ""))


def hold_name(name: str, password: str) -> None:
    """Hold the name of a sign-up that made no account, as its address already has one."""
    cache.set(_held_name_key(name), make_password(password), HELD_SECONDS)


@transaction.atomic
def release_name(name: str) -> None:
    cache.delete(_held_name_key(name))
    if earlier := _unconfirmed(name):
        ledger.lock(earlier.pk)
        # Check again under the lock, which a confirmation would have to wait for.
        if _unconfirmed(name):
            closure.close(earlier.pk)


def drop_changes_to(address: str) -> None:
    """Free an address that other members have only asked to change to."""
    asked_for = EmailAddress.objects.filter(email=address, verified=False, user__is_guest=False)
    asked_for.exclude(user__email__iexact=address).delete()


def drop_claims_of_guests(address: str) -> None:
    """Free an address from any guest who gave it and never followed their link."""
    EmailAddress.objects.filter(email=address, verified=False, user__is_guest=True).delete()


def _unconfirmed(name: str) -> User | None:
    """Find the account of this name that nobody has entered, for want of a confirmed address."""
    if settings.ACCOUNT_EMAIL_VERIFICATION != "mandatory":
        return None
    unused = User.objects.filter(username__iexact=name, last_login=None, is_staff=False, hands=None)
    return unused.filter(wallet__is_suspended=False).exclude(emailaddress__verified=True).first()


def _held_name_key(name: str) -> str:
    return f"held:{salted_hmac('accounts.name', name.lower()).hexdigest()}"
