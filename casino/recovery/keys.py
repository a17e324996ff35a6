"""Finding the dealing key that a database was dealt with, and taking a new one into use."""

import secrets
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db import connection
from django.db.migrations.loader import MigrationLoader

from accounts.events import Actor
from accounts.models import Action
from casino.recovery.errors import CannotRecover
from casino.runtime import data_folder, site_keys
from games import seeds
from games.models import DealingKey, Hand, State
from games.operations.reissue_seeds import Reissued, reissue


def old_key(fingerprint: str, open_hands: int, given: Path | None, is_lost: bool) -> str | None:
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


def in_use() -> DealingKey:
    ours = {"fingerprint": seeds.fingerprint(settings.CASINO_DEALING_KEY)}
    return DealingKey.objects.get_or_create(ours, pk=1)[0]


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
    ours = {"fingerprint": seeds.fingerprint(settings.CASINO_DEALING_KEY)}
    return str(as_migrated.objects.get_or_create(ours, pk=1)[0].fingerprint)


def open_hands() -> int:
    return Hand.objects.filter(state=State.OPEN).count()


def rekey(given: Path | None, is_lost: bool) -> Reissued:
    """Take a new dealing key into use, finish open hands and issue new commitments.

    A key in the environment is the operator's to change. One in a file is always made anew.
    """
    old, new = (
        old_key(in_use().fingerprint, open_hands(), given, is_lost),
        settings.CASINO_DEALING_KEY,
    )
    if not site_keys.DEALING.is_from_the_environment:
        new = _replace_the_file(settings.CASINO_DEALING_KEY)
    elif old == new:
        raise CannotRecover(
            "CASINO_DEALING_KEY is the key already in use. Save it to a file, set it to a new one, "
            "and run this again with --old-key FILE."
        )
    return reissue(Actor(reason="casino rekey"), Action.REKEYED, old, new)


def _replace_the_file(old: str) -> str:
    """Write a new dealing key to the data folder, keep the old one there, and give the new one.

    Both keys are on disk before the database changes, so a crash loses neither.
    """
    folder, new = settings.CASINO_DATA_DIR, secrets.token_hex(32)
    if not site_keys.DEALING.is_missing:
        data_folder.write_key(folder / f"dealing-{seeds.fingerprint(old)[:8]}.key", old)
    data_folder.write_key(folder / "dealing.key", new)
    return new
