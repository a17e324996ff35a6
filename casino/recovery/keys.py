"""Change the site's dealing key or secret key, and find an earlier dealing key."""

import secrets
from pathlib import Path
from typing import Any

from allauth.mfa.models import Authenticator
from allauth.usersessions.models import UserSession
from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import connection, transaction
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone

from accounts import outbox
from accounts.events import Actor
from accounts.models import Action, User
from accounts.services import operators, time_outs
from casino.recovery import CannotRecover
from casino.runtime import data_folder, site_keys
from games import seeds
from games.models import DealingKey, Hand, State
from games.services import Reissued, reissue_seeds


def find_old_key(
    fingerprint: str, open_hands: int, given: Path | None, is_lost: bool
) -> str | None:
    """Find the dealing key with this fingerprint in the settings, given file or data folder.

    Only open hands need it. If there are none, or `is_lost` is set, it may be None.
    """
    kept = [given] if given else sorted(settings.CASINO_DATA_DIR.glob("dealing*.key"))
    for key in [settings.CASINO_DEALING_KEY, *map(data_folder.read_key, kept)]:
        if seeds.fingerprint(key) == fingerprint:
            return str(key)
    if given:
        raise CannotRecover(f"{given} is not the key that these hands were dealt with.")
    if open_hands and not is_lost:
        raise CannotRecover(
            f"Open hands ({open_hands:,}) were dealt with another dealing key. Give its file with "
            "--old-key FILE, or void and refund them with --old-key-lost."
        )
    return None


def fingerprint_in_use() -> str:
    """Give the fingerprint of the database's dealing key, and make its row if there is none.

    A restore needs that row. It is read and made with only the columns that the database has, so
    that one of an earlier version can be backed up.
    """
    if stored := DealingKey.objects.values_list("fingerprint", flat=True).first():
        return stored
    loader: Any = MigrationLoader(connection)
    latest = max(each for each in loader.applied_migrations if each[0] == "games")
    as_migrated = loader.project_state(latest).apps.get_model("games.DealingKey")
    ours = {"fingerprint": site_keys.fingerprint(site_keys.DEALING)}
    return str(as_migrated.objects.get_or_create(ours, pk=1)[0].fingerprint)


def rekey(given: Path | None, is_lost: bool) -> Reissued:
    """Take a new dealing key into use, finish open hands and issue new commitments.

    A key in the environment is the operator's to change. One in a file is always made anew.
    """
    open_hands = Hand.objects.filter(state=State.OPEN).count()
    old = find_old_key(_key_row().fingerprint, open_hands, given, is_lost)
    new = settings.CASINO_DEALING_KEY
    if not site_keys.DEALING.is_from_the_environment:
        new = _replace_the_file(settings.CASINO_DEALING_KEY)
    elif old == new:
        raise CannotRecover(
            "CASINO_DEALING_KEY is the key already in use. Save it to a file, set it to a new one, "
            "and run this again with --old-key FILE."
        )
    return reissue_seeds(Actor(reason="casino rekey"), Action.REKEYED, old, new)


def _replace_the_file(old: str) -> str:
    """Write a new dealing key to the data folder, keep the old one there, and give the new one.

    Both keys are on disk before the database changes, so a crash loses neither.
    """
    folder, new = settings.CASINO_DATA_DIR, secrets.token_hex(32)
    if not site_keys.DEALING.is_missing:
        data_folder.write_key(folder / f"dealing-{seeds.fingerprint(old)[:8]}.key", old)
    data_folder.write_key(folder / "dealing.key", new)
    return new


def check_secret_key_is_new() -> None:
    if not site_keys.trouble_with(site_keys.SECRET):
        raise CannotRecover(
            f"The site already accepts {site_keys.SECRET.source}, so nothing was changed. "
            "To replace that key, first delete the file or set a new CASINO_SECRET_KEY."
        )


@transaction.atomic
def accept_secret_key() -> list[str]:
    """Make the secret key in the settings the site's own, and list what that has ended."""
    site_keys.SECRET.keep()
    DealingKey.objects.filter(pk=_key_row().pk).update(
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
        operators.reset_second_factor(actor, user.pk)
    for user in User.objects.filter(wallet__timed_out_until__gt=timezone.now()):
        time_outs.tie_to_proved_address(user.pk)

    names = ", ".join(user.username for user in locked_out) or "nobody had one"
    return [
        "every sign-in, and every link in mail already sent",
        f"second factors, which must be set up again: {names}",
        f"mail that was waiting to be sent: {unsent:,}",
        "the hold of time-outs on browsers, and on addresses that no open account has",
    ]


def _key_row() -> DealingKey:
    """Give the row that holds the keys' fingerprints, making it if there is none."""
    ours = {"fingerprint": site_keys.fingerprint(site_keys.DEALING)}
    return DealingKey.objects.get_or_create(ours, pk=1)[0]
