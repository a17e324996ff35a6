"""A site as a released commit left it."""

import json
import re
import shutil
import sqlite3
import subprocess
from contextlib import closing

import psycopg

from tests.support.expected import DATA
from tests.support.services import postgresql_program
from tests.support.site import casino
from tests.support.visitor import Visitor


class Released:
    """A data folder with the release's keys, and the files that it made."""

    def __init__(self, commit, database, folder):
        shutil.unpack_archive(DATA / "releases" / f"{commit}-{database}.zip", folder)
        self.folder, self.facts = folder, json.loads((folder / "facts.json").read_text())
        self.settings = {}

    def load_into(self, url):
        self.settings["DATABASE_URL"] = url
        # Only a psql as new as the pg_dump that wrote them knows the \restrict lines.
        lines = (self.folder / "site.sql").read_text().splitlines(keepends=True)
        sql = "".join(line for line in lines if "restrict " not in line[:12])
        load = [postgresql_program("psql"), "--quiet", "--set=ON_ERROR_STOP=1", url]
        subprocess.run(load, input=sql, text=True, check=True, stdout=subprocess.DEVNULL)

    def casino(self, *arguments):
        done = casino(self.folder, *map(str, arguments), **self.settings)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    def keep_sign_ins_fresh(self):
        """Otherwise they would have run out since the data was made."""
        renew = "UPDATE django_session SET expire_date = '2999-01-01 00:00:00'"
        url = self.settings.get("DATABASE_URL")
        database = psycopg.connect(url) if url else sqlite3.connect(self.folder / "casino.sqlite3")
        with closing(database):
            database.execute(renew)
            database.commit()

    def guest_at(self, site):
        """Gives the browser of the release's guest, if it had guests."""
        if "guest_cookies" not in self.facts:
            return None
        guest = Visitor(site)
        for name, value in self.facts["guest_cookies"].items():
            guest.session.cookies.set(name, value, domain="127.0.0.1")
        return guest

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
        if "tournament" in self.facts:
            self._check_the_evening(site, manager)

        checked = json.loads(self.casino("audit", "--all", "--json"))
        assert checked["findings"] == []
        assert checked["rechecked"]["hands"] == self.facts.get("settled_hands", 205)
        day, seal = max(self.facts["seals"].items())
        assert seal in self.casino("audit", "--date", day, "--expect", seal)
        return player

    def _check_the_evening(self, site, manager):
        """Lines, side bets, a shared hand and a tournament, which the first release lacked."""
        member = Visitor(site).sign_in("member", self.facts["password"])
        exported = json.loads((self.folder / "member-hands.json").read_text())
        for before, now in zip(exported, member.api("hands/export.json"), strict=True):
            assert before.items() <= now.items()
        jackpot = member.api("games/caribbean-stud/jackpot/")
        assert jackpot["meter_cents"] == self.facts["meter_cents"]
        assert Visitor(site).get(self.facts["shared_hand"]).status_code == 200

        code = re.search(r"/tournaments/(\w+)/change/", manager.get("/admin/tournaments/").text)[1]
        then, now = self.facts["tournament"], member.api(f"tournaments/{code}/")
        for part in ("stage", "standings", "skill"):
            assert now[part] == then[part]
