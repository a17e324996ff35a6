"""Accepting a new secret key, and ending what only the old one could read."""

from allauth.mfa.models import Authenticator
from allauth.usersessions.models import UserSession
from django.contrib.sessions.models import Session
from django.db import transaction
from django.utils import timezone

from accounts import operator_actions, outbox, time_outs
from accounts.events import Actor
from accounts.models import Action, User
from casino.recovery import keys
from casino.recovery.errors import CannotRecover
from casino.runtime import site_keys
from games.models import DealingKey


def check_is_new() -> None:
    if not site_keys.trouble_with(site_keys.SECRET):
        raise CannotRecover(
            f"The site already accepts {site_keys.SECRET.source}, so nothing was changed. "
            "To replace that key, first delete the file or set a new CASINO_SECRET_KEY."
        )


@transaction.atomic
def accept() -> list[str]:
    """Make the secret key in the settings the site's own, and list what that has ended."""
    site_keys.SECRET.keep()
    DealingKey.objects.filter(pk=keys.in_use().pk).update(
        secret_key_fingerprint=site_keys.fingerprint(site_keys.SECRET)
    )
    actor = Actor(reason="casino rekey --new-secret-key")
    actor.log(Action.SECRET_KEY_CHANGED)

    UserSession.objects.all().delete()
    Session.objects.all().delete()
    unsent, _ = outbox.waiting().delete()
    apps = Authenticator.objects.filter(type=Authenticator.Type.TOTP).select_related("user")
    locked_out = [app.user for app in apps if not site_keys.can_read(app)]
    for user in locked_out:
        operator_actions.reset_second_factor(actor, user.pk)
    for user in User.objects.filter(wallet__timed_out_until__gt=timezone.now()):
        time_outs.tie_to_proved_address(user.pk)

    names = ", ".join(user.username for user in locked_out) or "nobody had one"
    return [
        "every sign-in, and every link in mail already sent",
        f"second factors, which must be set up again: {names}",
        f"mail that was waiting to be sent: {unsent:,}",
        "the hold of time-outs on browsers, and on addresses that no open account has",
    ]
