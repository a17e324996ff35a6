"""Make the automatic daily backup, and delete old ones."""

import logging
import re
import shutil
import sqlite3
from datetime import UTC, datetime
from pathlib import Path

from django.conf import settings
from django.core.files import locks
from django.db import DatabaseError, connection
from django.utils import timezone

from accounts import last_backup
from accounts.services import installation
from casino.recovery import CannotRecover, backups, postgresql, sqlite

logger = logging.getLogger(__name__)
DAILY_KEPT, WEEKLY_KEPT = 7, 4
SPARE_BYTES = 200_000_000  # left for play, or a tenth of a small disk
_TIME_IN_A_NAME = "%Y-%m-%d-%H%M%S%z"


def make_if_due() -> None:
    """Make a backup if none is a day old or less. A failure is kept for operators to see."""
    if not settings.CASINO_BACKUP_DIR:
        return
    with (settings.CASINO_DATA_DIR / "backup.lock").open("ab") as turn:
        if not locks.lock(turn, locks.LOCK_EX | locks.LOCK_NB):
            return  # another worker is at it
        try:
            _make_if_due(backups.own_folder())
            trouble = ""
        except (CannotRecover, OSError, DatabaseError, sqlite3.Error) as error:
            trouble = str(error).strip().rstrip(".")
            logger.error("The daily backup failed: %s", trouble)
    if installation.current().backup_trouble != trouble:
        installation.change(backup_trouble=trouble)


def _make_if_due(folder: Path) -> None:
    now, prefix = timezone.now(), f"daily-{installation.current().mark}-"
    # One that a wrong clock dated in the future is neither counted nor deleted until then.
    made = {at: path for at, path in _made_so_far(folder, prefix).items() if at <= now}
    if made and now - max(made) < last_backup.EVERY:
        last_backup.record(max(made))  # which a restored database does not know of
        return
    _check_has_room(folder)
    backups.back_up(folder / f"{prefix}{now:%Y-%m-%d-%H%M%S}Z.zip")
    for at in made.keys() - to_keep([*made, now]):
        made[at].unlink()


def _made_so_far(folder: Path, prefix: str) -> dict[datetime, Path]:
    """Find this site's own daily backups, by their exact names."""
    name = re.compile(rf"{prefix}(\d{{4}}-\d\d-\d\d-\d{{6}}Z)\.zip")
    return {
        datetime.strptime(found[1], _TIME_IN_A_NAME).astimezone(UTC): path
        for path in folder.iterdir()
        if (found := name.fullmatch(path.name))
    }


def to_keep(times: list[datetime]) -> set[datetime]:
    """Choose the newest seven and, of the rest, the first in each of the latest four weeks."""
    newest_first = sorted(times, reverse=True)
    first_of_its_week = {at.isocalendar()[:2]: at for at in newest_first[DAILY_KEPT:]}
    return {*newest_first[:DAILY_KEPT], *list(first_of_its_week.values())[:WEEKLY_KEPT]}


def _check_has_room(folder: Path) -> None:
    """Refuse unless the copy and its ZIP both fit, with room to spare."""
    disk = shutil.disk_usage(folder)
    database_bytes = (sqlite if connection.vendor == "sqlite" else postgresql).size()
    needed = 2 * database_bytes + min(SPARE_BYTES, disk.total // 10)
    if disk.free < needed:
        raise CannotRecover(
            f"the disk of {folder} has {disk.free / 1e6:,.0f} MB free, and a backup needs "
            f"{needed / 1e6:,.0f} MB."
        )
