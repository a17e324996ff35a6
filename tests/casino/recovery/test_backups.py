import json
import re
import sqlite3
import stat
import subprocess
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.db import connection
from django.test import Client

from accounts import outbox
from accounts.models import Event, OutgoingMail
from accounts.services import credentials
from casino.recovery import CannotRecover, restoring
from casino.runtime import web_process
from core import guards
from games.audit import services as audit_services
from games.models import Hand
from tests.support.players import MACHINE, STUD, Player, books
from tests.support.services import eventually
from tests.support.site import CASINO, casino, environment, serving
from tests.support.tables import Friends
from tests.support.visitor import Visitor


def is_clean():
    return audit_services.finish(audit_services.begin_today()).failures == 0


def test_a_restore_brings_all_back_finishes_open_hands_and_ends_sign_ins(
    player, backup, capsys, settings
):
    ended, left_open = player.play("flush"), player.deal("player_wins")
    token, waiting = credentials.issue_token(player.user, "bot"), player.a_bet()
    path = backup()
    held = zipfile.ZipFile(path).read("database") + zipfile.ZipFile(path).read("manifest.json")
    session = player.client.cookies["sessionid"].value
    for secret in (
        settings.SECRET_KEY,
        settings.CASINO_DEALING_KEY,
        session,
        credentials.digest(token),
    ):
        assert secret.encode() not in held
    assert stat.S_IMODE(Path(path).stat().st_mode) == 0o600
    assert "holds no key" in capsys.readouterr().out

    player.decide(player.post(f"games/{MACHINE}/hands/", waiting).json())  # reveals that seed
    with pytest.raises(CannotRecover, match="in use"):
        call_command("restore", path)
    assert Hand.objects.count() == 3
    call_command("restore", path, "--overwrite")

    assert "What this replaces is saved in" in capsys.readouterr().out
    assert (player.get("me/").status_code, credentials.owner_of_token(token)) == (401, None)
    player.client.force_login(player.user)
    finished, kept = player.get("hands/").json()["results"]
    assert kept.items() <= ended.items()
    assert (finished["id"], finished["finished_by_house"]) == (left_open["id"], True)
    assert player.post(f"games/{MACHINE}/hands/", waiting).json()["code"] == "stale_commitment"
    assert player.get(f"games/{STUD}/").json()["reissued_at"]
    assert player.decide(player.bet().json()).status_code == 200
    assert (guards.missing(), is_clean(), Event.objects.get().action) == ([], True, "restored")


def test_a_backup_taken_during_play_is_consistent(player, backup):
    def back_up():
        try:
            return backup()
        finally:
            connection.close()

    player.play("flush")
    with ThreadPoolExecutor(1) as thread:
        backing_up = thread.submit(back_up)
        while not backing_up.done():
            assert player.decide(player.bet().json()).status_code == 200
    call_command("restore", backing_up.result(), "--overwrite")
    assert is_clean()


def rewritten(path, **changes):
    with zipfile.ZipFile(path) as archive:
        manifest, database = json.loads(archive.read("manifest.json")), archive.read("database")
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("manifest.json", json.dumps(manifest | changes))
        archive.writestr("database", database)
    return Path(path).read_bytes()


def test_a_file_that_cannot_be_restored_is_refused_before_anything_changes(player, backup):
    path = Path(backup())
    good, middle = path.read_bytes(), path.stat().st_size // 2
    player.play("flush")
    before = books()
    for spoil, words in [
        (lambda: b"", "damaged"),
        (lambda: good[:middle], "damaged"),
        (lambda: good[:middle] + bytes(64) + good[middle + 64 :], "damaged"),
        (lambda: rewritten(path, sha256="0"), "damaged"),
        (lambda: rewritten(path, version=3), "later version"),
        (lambda: rewritten(path, migrations=["games.0099_future"]), "later version"),
        (lambda: rewritten(path, vendor="oracle"), "a backup of oracle"),
    ]:
        path.write_bytes(good)
        path.write_bytes(spoil())
        with pytest.raises(CannotRecover, match=words):
            call_command("restore", str(path), "--overwrite")
    with pytest.raises(CannotRecover, match="already exists"):
        backup()
    assert books() == before


@pytest.mark.one_database
def test_a_backup_that_finder_unzipped_and_zipped_again_is_restored(player, backup, tmp_path):
    with zipfile.ZipFile(backup()) as made, zipfile.ZipFile(tmp_path / "again.zip", "w") as again:
        again.mkdir("site 2")
        for name in made.namelist():
            again.writestr(f"__MACOSX/site 2/._{name}", "attributes")
            again.writestr(f"site 2/{name}", made.read(name))
    player.play("flush")
    call_command("restore", tmp_path / "again.zip", "--overwrite")
    assert not Hand.objects.exists()


def test_nothing_is_replaced_that_could_not_be_saved_first(player, backup, settings):
    path = backup()
    player.play("flush")
    settings.CASINO_BACKUP_DIR.touch()
    with pytest.raises(CannotRecover, match="could not be saved first"):
        call_command("restore", path, "--overwrite")
    assert Hand.objects.exists()
    call_command("restore", path, "--overwrite", "--no-backup")
    assert not Hand.objects.exists()


def test_open_hands_need_their_key_or_leave_to_void_them(player, backup, settings, tmp_path):
    player.deal("flush")
    path, old_key = backup(), (tmp_path / "dealing.key").rename(tmp_path / "elsewhere")
    settings.CASINO_DEALING_KEY = "ab" * 32
    with pytest.raises(CannotRecover, match="--old-key FILE"):
        call_command("restore", path, "--overwrite")
    for way, state in [(["--old-key", old_key], "settled"), (["--old-key-lost"], "void")]:
        call_command("restore", path, "--overwrite", *way)
        assert (Hand.objects.get().state, is_clean()) == (state, True)


def test_a_restore_finishes_a_round_in_progress_and_the_table_plays_on(player, backup):
    friends = Friends([player, Player("friend")])
    friends.play()
    friends.deal()
    friends.decide(player, "fold")
    commitment = friends.row.commitment
    call_command("restore", backup(), "--overwrite")
    ended = Hand.objects.filter(commitment=commitment).order_by("seat")
    assert [*ended.values_list("state", "finished_by_house")] == [
        ("settled", False),
        ("settled", True),
    ]
    for each in friends:
        each.client.force_login(each.user)
    assert (friends.play()["state"], is_clean()) == ("settled", True)


def test_a_restore_that_was_cut_short_deals_nothing(player, backup, monkeypatch):
    player.a_bet()
    path = backup()
    monkeypatch.setattr(restoring, "reissue_seeds", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        call_command("restore", path, "--overwrite")
    with pytest.raises(ImproperlyConfigured, match="cut short"):
        web_process._check_the_database()
    player.client.force_login(player.user)
    assert player.bet().status_code == 503


def test_another_programs_tables_are_not_overwritten_unasked(committed_db):
    assert not restoring._is_in_use()
    connection.cursor().execute("CREATE TABLE shop_order (id integer)")
    is_in_use = restoring._is_in_use()
    connection.cursor().execute("DROP TABLE shop_order")
    assert is_in_use


@pytest.mark.slow
def test_the_commands_restore_a_ruined_site_but_not_a_running_one(site_folder):
    path = str(site_folder / "site.backup")
    with serving(site_folder, "--web-only") as site:
        Visitor(site).sign_up("player")
        assert casino(site_folder, "backup", path).returncode == 0
        refused = casino(site_folder, "restore", path, "--overwrite")
    assert (refused.returncode, refused.stderr) == (
        2,
        "The casino is running. Stop its servers and workers first.\n",
    )
    (site_folder / "casino.sqlite3").write_bytes(b"not a database" * 999)
    assert "run `casino restore FILE --overwrite`" in casino(site_folder, "worker").stderr
    with Path(path).open("rb") as piped:  # as into a container
        restore = [*CASINO, "restore", "-", "--overwrite"]
        said = subprocess.check_output(
            restore, stdin=piped, env=environment(site_folder), text=True
        )
    assert "are as the backup has them." in said
    assert (site_folder / "casino.sqlite3.damaged").exists()


def test_a_backup_holds_no_mail_that_was_waiting(player, backup, monkeypatch):
    monkeypatch.setattr(outbox.thread, "wake", lambda: None)
    Client().post("/accounts/password/reset/", {"email": "player@example.org"})
    waiting = OutgoingMail.objects.get().encrypted
    held = zipfile.ZipFile(backup()).read("database")
    assert ("/reset/key/" in waiting, waiting.encode() in held) == (False, False)


@pytest.mark.slow
def test_a_backup_that_is_stopped_leaves_no_copy_and_one_that_is_killed_is_swept_up(
    site_folder, tmp_path
):
    def begin():
        env = environment(site_folder)
        backing_up = subprocess.Popen([*CASINO, "backup", tmp_path / "backups"], env=env)
        eventually(lambda: [*tmp_path.glob("backups/.backup-*/database")])
        return backing_up

    (tmp_path / "backups").mkdir()
    casino(site_folder, "simulate", "--hands", "1")
    with closing(sqlite3.connect(site_folder / "casino.sqlite3")) as site:
        site.execute("CREATE TABLE ballast AS SELECT randomblob(50000000)")  # to take a while
    (stopped := begin()).terminate()
    assert (stopped.wait(), [*tmp_path.glob("backups/*")]) == (143, [])

    (killed := begin()).kill()
    killed.wait()
    assert casino(site_folder, "backup", tmp_path / "backups").returncode == 0
    (made,) = tmp_path.glob("backups/*")
    assert re.fullmatch(r"casino-[-0-9]+\.zip", made.name)
