"""Check that the secret key and the dealing key are the ones that the database was used with."""

import os
from dataclasses import dataclass
from pathlib import Path

from allauth.mfa.models import Authenticator
from cryptography.fernet import InvalidToken
from django.conf import settings
from django.contrib.sessions.models import Session
from django.core.exceptions import ImproperlyConfigured
from django.utils.crypto import salted_hmac

from accounts.models import User
from casino.runtime import data_folder, run_lock
from core import database, stored_sessions
from core.encryption import cipher
from games import seeds
from games.models import DealingKey


@dataclass(frozen=True)
class Key:
    title: str
    variable: str  # in the environment
    setting: str  # in Django's settings
    file_name: str

    @property
    def path(self) -> Path:
        return Path(settings.CASINO_DATA_DIR, self.file_name)

    @property
    def is_from_the_environment(self) -> bool:
        return bool(os.environ.get(self.variable, "").strip())

    @property
    def is_missing(self) -> bool:
        return not (self.is_from_the_environment or self.path.exists())

    @property
    def source(self) -> str:
        return self.variable if self.is_from_the_environment else str(self.path)

    def keep(self) -> None:
        """Save the key in the data folder, if it is only a candidate so far."""
        if not self.is_from_the_environment:
            kept = data_folder.keep_key(self.path, getattr(settings, self.setting))
            setattr(settings, self.setting, kept)


SECRET = Key("secret key", "CASINO_SECRET_KEY", "SECRET_KEY", "secret.key")
DEALING = Key("dealing key", "CASINO_DEALING_KEY", "CASINO_DEALING_KEY", "dealing.key")
BOTH = (SECRET, DEALING)
_WAYS_ON = {
    SECRET: "If it is lost, or you mean to change it, run `casino rekey --new-secret-key`.",
    DEALING: (
        "If you mean to change it, run `casino rekey --old-key FILE`. "
        "If it is lost, run `casino rekey --old-key-lost`."
    ),
}


def fingerprint(key: Key) -> str:
    if key is DEALING:
        return seeds.fingerprint(settings.CASINO_DEALING_KEY)
    return salted_hmac("casino.backup", "", algorithm="sha256").hexdigest()


def recorded_fingerprint(key: Key) -> str:
    """Give the database's fingerprint of a key, or an empty string if it has none yet."""
    column = "fingerprint" if key is DEALING else "secret_key_fingerprint"
    return str(next((row[column] for row in database.rows_of_any_version(DealingKey, column)), ""))


def trouble_with(key: Key) -> str | None:
    """Say why the site cannot run with this key, and the ways on. Give None if it can."""
    recorded = recorded_fingerprint(key)
    if not key.is_missing:
        key.keep()  # which reads the file again: a process that started with this one may be first
    elif (
        recorded
        or run_lock.path().exists()
        or (database.has_columns(User) and User.objects.exists())
    ):
        return f"{key.path} is missing. Put it back, or set {key.variable}. {_WAYS_ON[key]}"
    is_wrong = recorded not in ("", fingerprint(key))
    if is_wrong or (key is SECRET and not recorded and _is_secret_key_contradicted()):
        return (
            f"{key.source} is not this site’s {key.title}. Put the right one back. {_WAYS_ON[key]}"
        )
    return None


def _is_secret_key_contradicted() -> bool:
    """Judge the secret key by what the site has stored, as earlier versions kept no fingerprint."""
    if not database.has_columns(User) or not User.objects.exists():
        return False
    latest = Session.objects.order_by("-expire_date")[:20]
    apps = Authenticator.objects.filter(type=Authenticator.Type.TOTP)[:20]
    proofs = [*map(stored_sessions.is_signed_with_our_key, latest), *map(can_read, apps)]
    if proofs:
        return not any(proofs)
    return SECRET.path.exists() and data_folder.read_key(SECRET.path) != settings.SECRET_KEY


def can_read(app: Authenticator) -> bool:
    """Say whether an authenticator app's secret was encrypted with the secret key now in use."""
    try:
        cipher("mfa").decrypt(app.data["secret"])
    except InvalidToken:
        return False
    return True


def check() -> None:
    """Refuse keys that are not the site's. It changes nothing, and reads any version's database."""
    if troubles := [each for each in map(trouble_with, BOTH) if each]:
        raise ImproperlyConfigured(" ".join(troubles))


def accept() -> None:
    """Check the keys, save any that are new, and have the database remember both."""
    check()
    SECRET.keep()
    DEALING.keep()
    if not recorded_fingerprint(SECRET):
        seeds.check_key()
        DealingKey.objects.update(secret_key_fingerprint=fingerprint(SECRET))
