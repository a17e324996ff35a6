"""Server seeds. Each comes from a salt in the database and the dealing key outside it."""

import hmac
import secrets

from django.conf import settings

from games.engine import commit, derive_server_seed
from games.models import DealingKey
from games.refusals import WrongDealingKey


def new_promise() -> tuple[bytes, str]:
    """A fresh salt, and the commitment to its seed."""
    salt = secrets.token_bytes(32)
    return salt, commit(derive_server_seed(_key(), salt))


def promised_seed(salt: bytes | memoryview | None, commitment: str) -> bytes:
    """The seed behind `commitment`. Another key gives another seed, so this checks the key too."""
    seed = derive_server_seed(_key(), bytes(salt or b""))
    if commit(seed) != commitment:
        raise WrongDealingKey
    return seed


def check_key() -> None:
    """The first key that a database meets becomes its key."""
    fingerprint = hmac.digest(_key(), b"fingerprint", "sha256").hex()
    known, _ = DealingKey.objects.get_or_create(pk=1, defaults={"fingerprint": fingerprint})
    if known.fingerprint != fingerprint:
        raise WrongDealingKey


def _key() -> bytes:
    return bytes.fromhex(settings.CASINO_DEALING_KEY)
