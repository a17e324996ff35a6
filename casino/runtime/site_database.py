"""Whether the settings lead to the site's database, or to an empty one in its place."""

from pathlib import Path

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.db import connection

from casino.common import any_version
from casino.runtime import run_lock
from games.models import DealingKey, Game


def name() -> str:
    return str(connection.settings_dict["NAME"])


def is_set_up() -> bool:
    """Say whether a first `migrate` has run to its end, which is when it opens the games.

    A SQLite file that is absent is not made.
    """
    if connection.vendor == "sqlite" and not Path(name()).exists():
        return False
    return any_version.has(Game) and Game.objects.exists()


def is_half_restored() -> bool:
    return any(row["is_exposed"] for row in any_version.rows(DealingKey, "is_exposed"))


def check_is_not_half_restored() -> None:
    if is_half_restored():
        raise ImproperlyConfigured("A restore was cut short. Run it again, with --overwrite.")


def check_is_not_gone() -> None:
    """Refuse to take an empty database for a new site, if a site has used the data folder."""
    # The folder is looked at first, as another process may be setting the database up just now.
    if run_lock.path().exists() and not is_set_up():
        raise ImproperlyConfigured(
            f"A site has used {settings.CASINO_DATA_DIR}, but its database, “{name()}”, is "
            "missing or empty. Check DATABASE_URL, or put the database back, or run "
            "`casino restore FILE`. "
            f"To start a new site here in its place, delete {run_lock.path()}."
        )


def check_has_not_moved() -> None:
    """Refuse to run on the SQLite file that a site left behind when it moved to PostgreSQL.

    On PostgreSQL, this leaves the mark by which that is known.
    """
    left, mark = (
        settings.CASINO_DATA_DIR / each for each in ("casino.sqlite3", "moved-to-postgresql")
    )
    if connection.vendor == "postgresql" and left.exists():
        mark.touch()
    elif name() == str(left) and mark.exists():
        raise ImproperlyConfigured(
            f"This site has been running on PostgreSQL, so {left} is out of date. Set "
            f"DATABASE_URL. To run on that file as it is, delete {mark}."
        )


def check_takes_any_text() -> None:
    """Refuse to put a site in a PostgreSQL database that would count or garble text as bytes."""
    if connection.vendor == "postgresql":
        connection.ensure_connection()
        encoding = connection.connection.info.parameter_status("server_encoding")
        if encoding != "UTF8":
            raise ImproperlyConfigured(
                f"The database “{name()}” is in {encoding}, and the casino needs UTF8. Make it "
                "again, and give `createdb` the options `--encoding UTF8 --locale C.UTF-8 "
                "--template template0` too."
            )
