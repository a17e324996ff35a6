"""An upgrade keeps a backup and shows its progress, and old code refuses a newer database."""

import re
import sqlite3
from contextlib import closing

import pytest
from django.utils.crypto import salted_hmac

from casino import __version__
from tests.support.released import Released
from tests.support.services import free_port
from tests.support.site import casino

pytestmark = pytest.mark.slow


def applied(folder, *added):
    with closing(sqlite3.connect(folder / "casino.sqlite3")) as database, database:
        database.executemany(
            "INSERT INTO django_migrations VALUES (NULL, ?, ?, '2027-01-01')", added
        )
        return database.execute("SELECT count(*) FROM django_migrations").fetchone()[0]


def test_an_upgrade_keeps_a_backup_of_the_old_version_and_counts_its_steps(tmp_path):
    released = Released("e31fea5", "sqlite", tmp_path)
    before = applied(tmp_path)
    released.casino("migrate", "--plan")
    (tmp_path / "backups").touch()
    refused = casino(tmp_path, "migrate")
    assert (refused.returncode, applied(tmp_path)) == (2, before)
    assert "Nothing was upgraded" in refused.stderr

    (tmp_path / "backups").unlink()
    said = released.casino("migrate")
    (backup,) = (tmp_path / "backups").iterdir()
    steps = applied(tmp_path) - before
    assert f"is kept in {backup}\n" in said
    assert re.findall(rf"Step (\d+) of {steps}:", said) == [str(n + 1) for n in range(steps)]
    assert "backup" not in released.casino("migrate")
    assert "Step 1 of" in released.casino("restore", backup, "--overwrite")
    assert [*tmp_path.glob("backups/*-at-transfer-*")] == [backup]


def test_an_upgrade_that_keeps_failing_keeps_its_first_backup_until_something_happens(tmp_path):
    Released("e31fea5", "sqlite", tmp_path)
    with closing(sqlite3.connect(tmp_path / "casino.sqlite3")) as database:
        database.execute("CREATE TABLE tournaments_entry (in_the_way)")
        # A site that was never served has no row for its key.
        database.executescript("DELETE FROM games_dealingkey")
    kept = []
    for _ in range(2):
        assert "already exists" in casino(tmp_path, "migrate").stderr
        kept.append([each.read_bytes() for each in (tmp_path / "backups").iterdir()])
    assert kept[0] == kept[1] == kept[0][:1] != []

    with closing(sqlite3.connect(tmp_path / "casino.sqlite3")) as database, database:
        database.execute("CREATE TEMP TABLE copied AS SELECT * FROM accounts_event LIMIT 1")
        database.execute("UPDATE copied SET id = NULL, made_at = '2099-01-01 00:00:00'")
        database.execute("INSERT INTO accounts_event SELECT * FROM copied")
    assert "2099-01-01-000000.zip" in casino(tmp_path, "migrate").stdout


def test_an_upgrade_frees_unproved_addresses_and_passes_a_table_that_going_back_left(tmp_path):
    released = Released("8b53c11", "sqlite", tmp_path)
    key = (tmp_path / "secret.key").read_text().strip()
    unproved, proved = (
        salted_hmac(
            "accounts.exclusion", f"{name}@example.org", key, algorithm="sha256"
        ).hexdigest()
        for name in ("regular", "member")
    )
    with closing(sqlite3.connect(tmp_path / "casino.sqlite3")) as database:
        database.executescript(f"""
            CREATE TABLE accounts_installation (left_behind);
            UPDATE accounts_wallet SET timed_out_until = '2999-01-01';
            INSERT INTO accounts_exclusion
                VALUES ('{unproved}', '2999-01-01'), ('{proved}', '2999-01-01');
            INSERT INTO account_emailaddress (email, verified, "primary", user_id)
                SELECT email, true, true, id FROM accounts_user WHERE username = 'member';
        """)
        released.casino("migrate")
        assert database.execute("SELECT address_hash FROM accounts_exclusion").fetchall() == [
            (proved,)
        ]


@pytest.mark.parametrize("command", ["serve", "audit"])
def test_a_database_of_a_later_version_is_refused_in_one_line(tmp_path, command):
    Released("e31fea5", "sqlite", tmp_path)
    before = applied(tmp_path, ("mfa", "0099_of_a_library"), ("roulette", "0001_initial"))
    refused = casino(tmp_path, command, CASINO_PORT=str(free_port()))
    (line,) = refused.stderr.splitlines()
    assert (refused.returncode, applied(tmp_path)) == (2, before)
    assert f"newer than casino {__version__}: it has roulette.0001_initial." in line


def test_the_version_is_shown_by_the_command_and_in_the_back_office(tmp_path, operator):
    assert casino(tmp_path, "--version").stdout == f"casino {__version__}\n"
    assert f"version {__version__}." in operator.client.get("/admin/").text
