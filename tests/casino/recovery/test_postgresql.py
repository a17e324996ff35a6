"""Moving to PostgreSQL, and reaching it as operators do: by options in the URL, or by a pooler."""

import json
import sqlite3
from contextlib import closing
from urllib.parse import urlsplit

import psycopg
import pytest

from tests.support import services
from tests.support.site import casino, serving
from tests.support.visitor import Visitor

pytestmark = pytest.mark.slow


def succeed(folder, *arguments, **settings):
    done = casino(folder, *map(str, arguments), **settings)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def ask(url, sql):
    with psycopg.connect(url) as database:
        return database.execute(sql).fetchall()


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """Of a SQLite site with two sealed days, and more transfers than one COPY takes."""
    folder = tmp_path_factory.mktemp("site")
    succeed(folder, "simulate", "--hands", 7000, "--days", 2, "--seed", 1)
    succeed(folder, "audit")
    succeed(folder, "backup", folder / "sqlite.zip")
    return folder


def test_a_sqlite_site_moves_with_every_row_and_seal(folder, new_postgresql, tmp_path):
    first, second = new_postgresql(), new_postgresql()
    succeed(folder, "restore", folder / "sqlite.zip", DATABASE_URL=first)
    succeed(folder, "backup", tmp_path / "postgresql.zip", DATABASE_URL=first)
    succeed(folder, "restore", tmp_path / "postgresql.zip", DATABASE_URL=second)

    with closing(sqlite3.connect(folder / "casino.sqlite3")) as source:
        tables = source.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        for (table,) in {*tables} - {("sqlite_sequence",), ("accounts_event",)}:
            count = f"SELECT count(*) FROM {table}"
            assert ask(second, count) == source.execute(count).fetchall(), table
    checked = json.loads(succeed(folder, "audit", "--all", "--json", DATABASE_URL=second))
    assert (checked["findings"], checked["rechecked"]["hands"]) == ([], 7000)

    refused = casino(folder, "restore", tmp_path / "postgresql.zip", "--overwrite")
    assert "a backup of postgresql, and the site runs on sqlite" in refused.stderr


def test_backup_and_restore_reach_the_server_that_the_urls_options_name(
    folder, new_postgresql, tmp_path
):
    ours = urlsplit(new_postgresql())
    with services.postgresql(port := services.free_port()) as default_server:
        with psycopg.connect(default_server.url, autocommit=True) as admin:
            admin.execute(f"CREATE DATABASE {ours.path[1:]}")
        settings = {"PGHOST": "127.0.0.1", "PGPORT": str(port), "PGUSER": "postgres"}
        settings["DATABASE_URL"] = f"postgres://{ours.path}?host=127.0.0.1&port={ours.port}"
        succeed(folder, "restore", folder / "sqlite.zip", **settings)
        succeed(folder, "backup", tmp_path / "again.zip", **settings)
        succeed(folder, "restore", tmp_path / "again.zip", "--overwrite", **settings)

        its_namesake = default_server.url.removesuffix("/postgres") + ours.path
        assert ask(its_namesake, "SELECT * FROM pg_tables WHERE schemaname = 'public'") == []
    assert ask(ours.geturl(), "SELECT count(*) FROM games_hand") == [(7000,)]


def test_a_site_runs_and_is_backed_up_through_pgbouncer(new_postgresql, tmp_path):
    direct, backup = new_postgresql(), tmp_path / "site.zip"
    with services.pgbouncer(direct) as pooled:
        for name in ("first", "second"):
            with serving(tmp_path, DATABASE_URL=pooled) as site:
                (player := Visitor(site)).sign_up(name)
                assert player.play()["state"] == "settled"
                if name == "first":
                    succeed(tmp_path, "backup", backup, DATABASE_URL=pooled)
                    form = {"this_account": ""}
                    player.post(site.operator_link.removeprefix(site.url), form)
                    assert "Double Joker pay table" in player.get("/admin/games/hand/").text
                    succeed(tmp_path, "audit", "--all", DATABASE_URL=pooled)
            assert "Traceback" not in site.output
        assert ask(direct, "SELECT * FROM pg_locks WHERE locktype = 'advisory'") == []
        for command in (["restore", backup, "--overwrite"], ["rekey"]):
            refused = casino(tmp_path, *command, DATABASE_URL=pooled)
            assert (refused.returncode, "needs a direct connection" in refused.stderr) == (2, True)
    succeed(tmp_path, "restore", backup, "--overwrite", DATABASE_URL=direct)
    assert ask(direct, "SELECT username FROM accounts_user") == [("first",)]
