"""The checks at a start that the database is the site's own, whole and in use."""

from pathlib import Path

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.db import connection

from casino.runtime import own_catalogues, run_lock, site_keys
from core import database
from games.models import DealingKey, Game


def database_name() -> str:
    return str(connection.settings_dict["NAME"])


def is_set_up() -> bool:
    """Say whether a first `migrate` has run to its end, which is when it opens the games.

    A SQLite file that is absent is not made.
    """
    if connection.vendor == "sqlite" and not Path(database_name()).exists():
        return False
    return database.has_columns(Game) and Game.objects.exists()


def is_half_restored() -> bool:
    return any(row["is_exposed"] for row in database.rows_of_any_version(DealingKey, "is_exposed"))


def check_before_a_start() -> bool:
    """Refuse a database or a key that the site must not run with. Say whether it is set up."""
    own_catalogues.check()
    run_lock.share_if_the_folder_is_used()
    refuse_a_missing_database()
    if not is_set_up():
        return False
    refuse_a_half_restored_database()
    site_keys.check()
    _refuse_a_database_left_behind()
    return True


def refuse_a_half_restored_database() -> None:
    if is_half_restored():
        raise ImproperlyConfigured("A restore was cut short. Run it again, with --overwrite.")


def refuse_a_missing_database() -> None:
    """Refuse to take an empty database for a new site, if a site has used the data folder."""
    # The folder is looked at first, as another process may be setting the database up just now.
    if run_lock.path().exists() and not is_set_up():
        raise ImproperlyConfigured(
            f"A site has used {settings.CASINO_DATA_DIR}, but its database, “{database_name()}”, "
            "is missing or empty. Check DATABASE_URL, or put the database back, or run "
            "`casino restore FILE`. "
            f"To start a new site here in its place, delete {run_lock.path()}."
        )


def _refuse_a_database_left_behind() -> None:
    """Refuse to run on the SQLite file that a site left behind when it moved to PostgreSQL.

    On PostgreSQL, this leaves the mark by which that is known.
    """
    left, mark = (
        settings.CASINO_DATA_DIR / each for each in ("casino.sqlite3", "moved-to-postgresql")
    )
    if connection.vendor == "postgresql" and left.exists():
        mark.touch()
    elif database_name() == str(left) and mark.exists():
        raise ImproperlyConfigured(
            f"This site has been running on PostgreSQL, so {left} is out of date. Set "
            f"DATABASE_URL. To run on that file as it is, delete {mark}."
        )


def refuse_a_database_not_in_utf8() -> None:
    """Refuse to put a site in a PostgreSQL database that would count or garble text as bytes."""
    if connection.vendor == "postgresql":
        connection.ensure_connection()
        encoding = connection.connection.info.parameter_status("server_encoding")
        if encoding != "UTF8":
            raise ImproperlyConfigured(
                f"The database “{database_name()}” is in {encoding}, and the casino needs UTF8. "
                "Make it again, and give `createdb` the options `--encoding UTF8 --locale C.UTF-8 "
                "--template template0` too."
            )
