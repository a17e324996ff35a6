"""What accounts do on Django's and allauth's signals, for events that have no other hook."""

from typing import Any

from allauth.account import signals as account
from allauth.mfa import signals as mfa
from django.apps import apps
from django.contrib.auth.signals import user_logged_in
from django.db.models.signals import post_migrate, post_save
from django.dispatch import receiver
from django.http import HttpRequest
from django.utils.translation import get_language_from_request

from accounts import cookies, languages, rate_limits
from accounts.allauth_internals import clear_rate_limit
from accounts.events import Actor
from accounts.models import Action, Installation, User, Wallet
from accounts.services import email_addresses, installation, profile, time_outs
from core import database, guards


@receiver(user_logged_in)
def open_account_at_first_sign_in(user: User, **_: Any) -> None:
    """Open the account of a user who has no wallet yet, such as one made in Django's shell."""
    if not Wallet.objects.filter(pk=user.pk).exists():
        profile.open_account(user)


@receiver(user_logged_in)
def note_their_language(request: HttpRequest, user: User, **_: Any) -> None:
    """Note the browser's language. An account with no choice takes one made before signing in."""
    chosen = user.language or languages.chosen_by_a_visitor(request)
    found = chosen, get_language_from_request(request)
    if found != (user.language, user.browser_language):
        user.language, user.browser_language = found
        profile.set_language(user.pk, *found)


@receiver(post_save, sender=User)
def follow_a_new_address(instance: User, update_fields: Any = None, **_: Any) -> None:
    """Look for a time-out after a user is saved, as allauth changes the address in many places."""
    may_change = "email" in (update_fields or ["email"])
    if may_change and Wallet.objects.filter(pk=instance.pk).exists():
        time_outs.take_on_from_address(instance.pk, instance.email)


@receiver(account.password_reset)
def finish_a_password_reset(request: HttpRequest, user: User, **_: Any) -> None:
    """Confirm the address after a password reset, and clear the username's failed sign-ins.

    allauth clears the failures that were counted against the address, but not against the name.
    """
    email_addresses.confirm(user)
    # In another browser, this may be the address's owner taking it back from a stranger.
    if cookies.has_played_here(request, user):
        time_outs.tie_to_proved_address(user.pk)
    clear_rate_limit("login_failed", user.username.lower())
    request.session[rate_limits.JUST_RESET] = user.pk


@receiver([account.password_changed, account.password_reset, account.email_changed])
@receiver([mfa.authenticator_added, mfa.authenticator_removed, mfa.authenticator_reset])
def log_a_changed_sign_in(user: User, **_: Any) -> None:
    """Log a new password, address or second factor. A restore tells by this which is the newer."""
    Actor(user).log(Action.SIGN_IN_CHANGED, user.pk)


@receiver(mfa.authentication_failed)
def log_a_wrong_code(user: User, **_: Any) -> None:
    Actor(reason="Wrong second factor").log(Action.SIGN_IN_FAILED, user.pk)


@receiver(post_migrate, sender=apps.get_app_config("accounts"))
def finish_migrating(plan: list[Any] | None = None, **_: Any) -> None:
    """Install the guards, and make the site's own row.

    With nothing migrated, the guards are only repaired. So a changed guard needs a migration, if
    only an empty one.
    """
    if plan == []:
        installation.repair_guards()
    else:
        guards.install()
    if database.has_columns(Installation):
        installation.current()
