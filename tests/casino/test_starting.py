"""What a start checks and sets up: the keys, the database, the time zone and who may read them."""

import errno
import os
import re
import shlex
import shutil
import stat
import subprocess
from subprocess import PIPE

import polib
import psycopg
import pytest
from django.core.exceptions import ImproperlyConfigured

from casino.runtime import checks, data_folder
from tests.support import services
from tests.support.released import Released
from tests.support.site import CASINO, ROOT, casino, environment, serving
from tests.support.visitor import Visitor

OTHER_KEY = "ab" * 32


def contents(folder):
    return {each.name: each.read_bytes() for each in folder.iterdir() if each.is_file()}


def refusal(folder, command="serve", **settings):
    """Gives why the command would not start, having checked that it changed nothing."""
    before = contents(folder)
    done = casino(folder, command, CASINO_PORT=str(services.free_port()), **settings)
    assert (done.returncode, done.stdout, contents(folder)) == (2, "", before)
    return done.stderr


def in_the_shell(folder, code, **settings):
    return casino(folder, "shell", "--no-imports", "--command", code, **settings).stdout.strip()


def time_zone(folder, **settings):
    code = "from django.utils import timezone; print(timezone.get_default_timezone())"
    return in_the_shell(folder, code, **settings)


@pytest.fixture
def released(tmp_path):
    """A site that was last run by 0.2.0."""
    released = Released("8b53c11", "sqlite", tmp_path)
    (tmp_path / "running.lock").touch()
    return released


@pytest.mark.slow
def test_a_wrong_secret_key_stops_the_start_and_the_right_one_is_still_right(released):
    said = refusal(released.folder, CASINO_SECRET_KEY=OTHER_KEY)  # before any fingerprint is kept
    assert "CASINO_SECRET_KEY is not this site’s secret key" in said
    assert "casino rekey --new-secret-key" in said
    released.casino("migrate")
    released.casino("recover", "manager")  # which keeps one
    assert refusal(released.folder, "worker", CASINO_SECRET_KEY=OTHER_KEY) == said
    refused = casino(released.folder, "rekey", "--new-secret-key")
    assert (refused.returncode, "already accepts" in refused.stderr) == (2, True)


@pytest.mark.slow
def test_lost_keys_stop_the_start_until_rekey_has_replaced_them(released):
    for name in ("secret.key", "dealing.key"):
        (released.folder / name).unlink()
    said = refusal(released.folder)
    assert re.findall(r"(\w+\.key) is missing", said) == ["secret.key", "dealing.key"]

    said = released.casino("rekey", "--new-secret-key")
    assert "set up again: manager\n" in said
    assert "casino rekey --old-key-lost" in refusal(released.folder)
    assert "Void and refunded: 2." in released.casino("rekey", "--old-key-lost")
    assert sorted(each.name for each in released.folder.glob("*.key")) == [
        "dealing.key",
        "secret.key",
    ]
    with serving(released.folder, "--web-only") as site:
        assert "Continue as <bdi>Zoë" in released.guest_at(site).get("/").text
        manager = Visitor(site).sign_in("manager", released.facts["password"])
        assert manager.play()["state"] == "settled"
        assert "Secret key changed" in manager.get("/admin/accounts/event/").text


@pytest.mark.slow
def test_a_restore_without_the_secret_key_says_so_and_makes_none(released, tmp_path_factory):
    folder, files = tmp_path_factory.mktemp("new"), released.folder
    done = casino(folder, "restore", files / "backup.zip", "--old-key", files / "dealing.key")
    assert f"The site will not start yet. {folder / 'secret.key'} is missing" in done.stdout
    shutil.copy(files / "secret.key", folder)
    assert casino(folder, "recover", "manager").returncode == 0


@pytest.mark.slow
def test_a_database_that_has_gone_stops_every_command_but_restore(released, new_postgresql):
    assert "casino restore FILE" in refusal(released.folder, DATABASE_URL=new_postgresql())
    (released.folder / "casino.sqlite3").unlink()
    for command in ("serve", "migrate", "audit"):
        assert "is missing or empty" in refusal(released.folder, command)
    released.casino("restore", released.folder / "backup.zip")
    released.casino("clock")


@pytest.mark.slow
def test_a_new_folder_gets_no_keys_for_a_database_that_has_its_own(tmp_path, new_postgresql):
    released = Released("8b53c11", "postgresql", tmp_path / "old")
    released.load_into(new_postgresql())
    (tmp_path / "new").mkdir()
    assert "secret.key is missing" in refusal(tmp_path / "new", **released.settings)


@pytest.mark.slow
def test_a_backup_of_the_wrong_folder_is_refused_and_makes_nothing(tmp_path):
    for cause in ("There is no site in", "has no account"):
        done = casino(tmp_path / "wrong", "backup", tmp_path / "site.zip")
        assert (done.returncode, cause in done.stderr) == (2, True)
        assert not (tmp_path / "site.zip").exists()
        assert cause == "has no account" or not contents(tmp_path / "wrong")
        casino(tmp_path / "wrong", "migrate")


@pytest.mark.slow
def test_a_first_start_that_was_cut_short_or_a_refused_restore_leaves_the_site_new(tmp_path):
    assert casino(tmp_path, "restore", tmp_path / "absent.zip").returncode == 2
    with subprocess.Popen([*CASINO, "migrate"], env=environment(tmp_path), stdout=PIPE) as first:
        next(line for line in first.stdout if b"Applying games." in line)
        first.kill()
    done = casino(tmp_path, "clock", TZ="Asia/Tokyo")
    assert (done.returncode, "JST" in done.stdout, "backup" in done.stdout) == (0, True, False)
    assert (tmp_path / "dealing.key").exists()


@pytest.mark.slow
def test_a_new_site_keeps_its_machines_zone_wherever_it_goes(tmp_path):
    first, second = tmp_path / "first", tmp_path / "second"
    first.mkdir()
    with serving(first, "--web-only", TZ="America/Los_Angeles") as site:
        (player := Visitor(site)).sign_up("early")
        assert re.search(r"It is now \d\d:\d\d P[SD]T", player.get("/account/").text)
    casino(first, "backup", tmp_path / "site.zip")
    casino(second, "restore", tmp_path / "site.zip", TZ="Asia/Tokyo")
    assert time_zone(second, TZ="Asia/Tokyo") == "America/Los_Angeles"
    assert time_zone(second, CASINO_TIME_ZONE="Europe/Paris") == "Europe/Paris"


@pytest.mark.slow
def test_a_released_site_stays_on_utc_and_is_closed_to_other_users(released):
    for path in (released.folder, *released.folder.iterdir()):
        path.chmod(0o755)
    casino(released.folder, "migrate", TZ="Asia/Tokyo")
    assert time_zone(released.folder, TZ="Asia/Tokyo") == "UTC"
    still_open = {each.name for each in released.folder.rglob("*") if each.stat().st_mode & 0o077}
    assert still_open == {each.name for each in released.folder.glob("*.[cjz]*")}  # not the site's
    assert stat.S_IMODE(released.folder.stat().st_mode) == 0o755


@pytest.mark.slow
def test_a_data_folder_that_was_already_there_is_closed_to_other_users(tmp_path):
    tmp_path.chmod(0o755)
    casino(tmp_path, "migrate")
    assert [each for each in (tmp_path, *tmp_path.rglob("*")) if each.stat().st_mode & 0o077] == []


@pytest.mark.slow
def test_sqlite_writes_through_to_the_disk(tmp_path):
    code = "from django.db import connection; print(connection.cursor().execute('{}').fetchone())"
    assert in_the_shell(tmp_path, code.format("PRAGMA synchronous")) == "(2,)"
    assert in_the_shell(tmp_path, code.format("PRAGMA fullfsync")) == "(1,)"


def test_the_first_key_wins_on_a_disk_with_no_hard_links(tmp_path, monkeypatch):
    def refuse(*_):
        raise OSError(errno.EPERM, "Operation not permitted")

    monkeypatch.setattr(os, "link", refuse)
    kept = [data_folder.keep_key(tmp_path / "secret.key", key) for key in (OTHER_KEY, "cd" * 32)]
    assert kept == [OTHER_KEY, OTHER_KEY]


@pytest.mark.slow
def test_the_server_recipe_makes_a_utf8_database_where_no_locale_is_set(tmp_path):
    recipe = re.search("-- createdb (.*)", (ROOT / "docs/deployment.md").read_text())[1]
    with services.postgresql(port := services.free_port(), encoding="SQL_ASCII") as server:
        said = refusal(tmp_path, DATABASE_URL=server.url)
        assert "is in SQL_ASCII, and the casino needs UTF8" in said

        with psycopg.connect(server.url, autocommit=True) as admin:
            admin.execute("CREATE USER casino")
        reach = ["--host=127.0.0.1", f"--port={port}", "--username=postgres"]
        createdb = services.postgresql_program("createdb")
        subprocess.run([createdb, *reach, *shlex.split(recipe)], check=True)
        url = f"postgres://casino@127.0.0.1:{port}/casino"
        assert casino(tmp_path, "migrate", DATABASE_URL=url).returncode == 0


def test_a_folder_with_the_sites_locks_and_translations_is_still_closed_to_other_users(tmp_path):
    sources = [path for app in ("accounts", "games") for path in (ROOT / app).rglob("*.py")]
    jobs = re.findall(r'one_at_a_time\("(\w+)"\)', "".join(path.read_text() for path in sources))
    assert "planner" in jobs
    for name in ("locale", *(f"{job}.lock" for job in jobs)):
        (tmp_path / name).touch()
    tmp_path.chmod(0o755)
    assert stat.S_IMODE(data_folder.prepare(tmp_path).stat().st_mode) == 0o700


@pytest.mark.parametrize(
    ("content", "told"),
    [
        (polib.MOFile(), "charset=UTF-8"),
        (b"", "not a compiled catalogue"),
        (b'msgid "Daily"', "not a compiled catalogue"),
    ],
    ids=["no charset", "empty", "not compiled"],
)
def test_an_operators_broken_catalogue_stops_the_start(settings, tmp_path, content, told):
    if isinstance(content, polib.MOFile):
        content.append(polib.MOEntry(msgid="Daily", msgstr="Tagesrätsel"))
        content = content.to_binary()
    (path := tmp_path / "locale/de/LC_MESSAGES/django.mo").parent.mkdir(parents=True)
    path.write_bytes(content)
    settings.CASINO_DATA_DIR = tmp_path
    with pytest.raises(ImproperlyConfigured, match=f"{path} cannot be used.*{told}"):
        checks.check_before_a_start()
