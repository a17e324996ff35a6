"""What each released commit stored opens whole in today's code. make.py made the files."""

import json
import shutil
import subprocess

import pytest

from tests.support.expected import DATA
from tests.support.services import postgresql_program
from tests.support.site import casino, serving
from tests.support.visitor import Visitor

RELEASES = ["e31fea5"]


class Released:
    """A data folder with the release's keys, and the files that it made."""

    def __init__(self, commit, database, folder):
        shutil.unpack_archive(DATA / "releases" / f"{commit}-{database}.zip", folder)
        self.folder, self.facts = folder, json.loads((folder / "facts.json").read_text())
        self.settings = {}

    def casino(self, *arguments):
        done = casino(self.folder, *map(str, arguments), **self.settings)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    def check_is_whole(self, site):
        """Gives the regular player, signed in with the password that they had."""
        player = Visitor(site).sign_in("regular", self.facts["password"])
        exported = json.loads((self.folder / "hands.json").read_text())
        today = player.api("hands/export.json")
        assert len(exported) == 5
        for before, now in zip(exported, today[:5], strict=True):
            assert before.items() <= now.items()
        assert player.api("me/")["loss_limit_cents"] == self.facts["me"]["loss_limit_cents"]

        manager = Visitor(site).sign_in("manager", self.facts["password"], "SECRETSECRETSECR")
        assert "$12.34" in manager.get("/admin/accounts/transfer/?kind=adjustment").text

        checked = json.loads(self.casino("audit", "--all", "--json"))
        assert (checked["findings"], checked["rechecked"]["hands"]) == ([], 205)
        day, seal = max(self.facts["seals"].items())
        assert seal in self.casino("audit", "--date", day, "--expect", seal)
        return player


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
@pytest.mark.parametrize("commit", RELEASES)
def test_a_released_site_is_upgraded_in_place(commit, database, tmp_path, new_postgresql):
    released = Released(commit, database, tmp_path)
    if database == "postgresql":
        url = released.settings["DATABASE_URL"] = new_postgresql()
        # Only a psql as new as the pg_dump that wrote them knows the \restrict lines.
        lines = (tmp_path / "site.sql").read_text().splitlines(keepends=True)
        sql = "".join(line for line in lines if "restrict " not in line[:12])
        load = [postgresql_program("psql"), "--quiet", "--set=ON_ERROR_STOP=1", url]
        subprocess.run(load, input=sql, text=True, check=True, stdout=subprocess.DEVNULL)
    released.casino("backup", tmp_path / "before the upgrade.zip")

    with serving(tmp_path, "--web-only", **released.settings) as site:
        player = released.check_is_whole(site)
        assert (
            released.facts["me"].items()
            <= Visitor(site, released.facts["token"]).api("me/").items()
        )
        machine, stud = released.facts["open_hands"]
        assert player.api(f"hands/{machine}/draw/", {"hold": [1]})["state"] == "settled"
        assert player.api(f"hands/{stud}/bet/", {})["state"] == "settled"
        (tmp_path / "today.csv").write_bytes(player.get("/api/v1/hands/export.csv").content)
        assert "Warning" not in site.output
    assert released.casino("verify", tmp_path / "today.csv") == "7 hands checked: none failed.\n"
    said = released.casino("restore", tmp_path / "before the upgrade.zip", "--overwrite")
    assert "Open hands finished by the house: 2." in said


@pytest.mark.parametrize(
    ("made_on", "restored_to"),
    [("sqlite", "sqlite"), ("sqlite", "postgresql"), ("postgresql", "postgresql")],
)
@pytest.mark.parametrize("commit", RELEASES)
def test_a_released_backup_is_restored(commit, made_on, restored_to, tmp_path, new_postgresql):
    released = Released(commit, made_on, tmp_path)
    (tmp_path / "casino.sqlite3").unlink(missing_ok=True)
    if restored_to == "postgresql":
        released.settings["DATABASE_URL"] = new_postgresql()

    said = released.casino("restore", tmp_path / "backup.zip")
    assert "Open hands finished by the house: 2." in said
    with serving(tmp_path, "--web-only", **released.settings) as site:
        assert released.check_is_whole(site).play()["state"] == "settled"


@pytest.mark.parametrize("name", ["hands.json", "hands.csv", "data.json"])
@pytest.mark.parametrize("commit", RELEASES)
def test_a_released_export_verifies(commit, name, tmp_path):
    released = Released(commit, "sqlite", tmp_path)
    assert released.casino("verify", tmp_path / name) == "5 hands checked: none failed.\n"
