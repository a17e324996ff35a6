"""A site backs itself up with no option set, and tells its operators how long ago that was."""

import shutil
import zipfile
from datetime import UTC, datetime, timedelta

import pytest
from django.core.management import call_command
from django.utils import timezone

from casino.recovery import archive, daily_backups
from games.audit import services as audit_services
from tests.support.players import Player
from tests.support.services import eventually
from tests.support.site import serving
from tests.support.visitor import Visitor


@pytest.fixture
def folder(player, settings):
    return settings.CASINO_BACKUP_DIR


@pytest.fixture
def run_after(time_machine):
    def run(**time):
        time_machine.move_to(timezone.now() + timedelta(**time))
        daily_backups.make_if_due()

    return run


def what_operators_read():
    page = Player(f"manager{timezone.now():%j%H%M%S%f}", "manager").client.get("/admin/").text
    report = audit_services.finish(audit_services.begin_today())
    return page, report.text, report.html


@pytest.mark.slow
@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_a_site_that_starts_backs_itself_up(database, tmp_path, new_postgresql):
    url = new_postgresql() if database == "postgresql" else ""
    with serving(tmp_path, "--workers", "1", DATABASE_URL=url) as site:
        eventually(
            lambda: Visitor(site).get("/healthz").json()["last_backup_age_seconds"] is not None
        )
    (made,) = (tmp_path / "backups").iterdir()
    assert archive.unpack(made, tmp_path / "copy").vendor == database


def test_one_is_made_each_day_and_it_restores(player, folder, run_after):
    assert player.client.get("/healthz").json()["last_backup_age_seconds"] is None
    player.play("flush")
    for hours, expected in [(0, 1), (23, 1), (1, 2), (24 * 40, 3)]:
        run_after(hours=hours)
        assert len([*folder.iterdir()]) == expected
    player.client.force_login(player.user)
    player.play("straight")
    call_command("restore", max(folder.iterdir()), "--overwrite")
    assert player.user.hands.count() == 1


def test_seven_daily_and_four_weekly_ones_are_kept_however_old():
    kept, first = set(), datetime(2027, 1, 4, 3, tzinfo=UTC)  # a Monday
    for day in range(70):
        kept = daily_backups.to_keep([*kept, first + timedelta(days=day)])
    assert sorted((at - first).days for at in kept) == [35, 42, 49, 56, *range(63, 70)]
    after_a_year_off = daily_backups.to_keep([*kept, first + timedelta(days=500)])
    assert len(after_a_year_off) == 11


def test_only_this_sites_own_daily_backups_are_deleted(folder, run_after):
    run_after(days=0)
    (first,) = folder.iterdir()
    names = ("casino-2020-01-01-043000.zip", "daily-0badcafe-2020-01-01-043000Z.zip", "notes.txt")
    others = [folder / name for name in (*names, f"{first.stem} copy.zip")]
    for other in others:
        other.touch()
    for _ in range(12):
        run_after(days=7)
    assert (first.exists(), len([*folder.iterdir()])) == (False, 11 + len(others))
    assert all(other.exists() for other in others)


def test_backups_from_a_clock_that_ran_ahead_neither_stop_nor_push_out_the_next(folder, run_after):
    for days in (3650, *[7] * 11):
        run_after(days=days)
    run_after(days=-3727)
    assert len([*folder.iterdir()]) == 12
    assert f"{timezone.now():%Y-%m-%d}" in min(folder.iterdir()).name


def test_nothing_is_deleted_for_a_backup_that_is_not_whole(folder, run_after, monkeypatch):
    for _ in range(11):
        run_after(days=7)
    before = sorted(folder.iterdir())
    monkeypatch.setattr(zipfile.ZipFile, "testzip", lambda _: "database")
    run_after(days=7)
    assert sorted(folder.iterdir()) == before
    assert all("did not read back" in each for each in what_operators_read())


def test_a_backup_never_takes_the_last_of_the_disk(folder, run_after, monkeypatch):
    usage = shutil.disk_usage("/")._replace(total=10**11, free=200_000_001)
    with monkeypatch.context() as patch:
        patch.setattr(shutil, "disk_usage", lambda _: usage)
        run_after(days=0)
    assert [*folder.iterdir()] == []
    assert all("has 200 MB free, and a backup needs" in each for each in what_operators_read())

    run_after(minutes=10)
    assert not any("needs a backup" in each.lower() for each in what_operators_read())


def test_operators_see_the_age_and_are_warned_when_it_is_old(folder, run_after, time_machine):
    run_after(days=0)
    for hours, age, is_warned in [(5, "5\xa0hours ago", False), (43, "2\xa0days ago", True)]:
        time_machine.move_to(timezone.now() + timedelta(hours=hours, minutes=1))
        for each in what_operators_read():
            assert (age in each, "needs a backup" in each.lower()) == (True, is_warned)


def test_an_operator_with_their_own_gets_no_backup_and_no_warning(folder, settings, run_after):
    settings.CASINO_BACKUP_DIR = None
    run_after(days=3)
    assert not folder.exists()
    assert not any("needs a backup" in each.lower() for each in what_operators_read())
