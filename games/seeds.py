"""Server seeds. Each comes from a salt in the database and the dealing key outside it."""

import hmac
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from django.conf import settings

from games.engine import commit, derive_server_seed
from games.models import DealingKey
from games.refusals import WrongDealingKey

_other_key: ContextVar[str | None] = ContextVar("other_key", default=None)


def new_commitment() -> tuple[bytes, str]:
    """Make a fresh salt, and the commitment to its seed."""
    salt = secrets.token_bytes(32)
    return salt, commit(derive_server_seed(_key(), salt))


def committed_seed(salt: bytes | memoryview | None, commitment: str) -> bytes:
    """Derive the seed behind `commitment`.

    Another key gives another seed, so this checks the dealing key too.
    """
    seed = derive_server_seed(_key(), bytes(salt or b""))
    if commit(seed) != commitment:
        raise WrongDealingKey
    return seed


def fingerprint(key: str) -> str:
    return hmac.digest(bytes.fromhex(key), b"fingerprint", "sha256").hex()


def check_key() -> None:
    """Raise WrongDealingKey unless the dealing key is the one that the database knows.

    The first key that a database meets becomes its key.
    """
    ours = fingerprint(_key().hex())
    if DealingKey.objects.get_or_create({"fingerprint": ours}, pk=1)[0].fingerprint != ours:
        raise WrongDealingKey


def check_none_is_exposed() -> None:
    """Raise WrongDealingKey while a restore is unfinished: its seeds may have been shown before."""
    if DealingKey.objects.filter(is_exposed=True).exists():
        raise WrongDealingKey


@contextmanager
def using_key(key: str) -> Iterator[None]:
    """Use another dealing key within this block. A change of key needs both the old and the new."""
    before = _other_key.set(key)
    try:
        yield
    finally:
        _other_key.reset(before)


def _key() -> bytes:
    return bytes.fromhex(_other_key.get() or settings.CASINO_DEALING_KEY)
