"""What each released commit stored opens whole in today's code. make.py made the files."""

import json

import pytest

from tests.support.released import Released
from tests.support.site import casino, serving
from tests.support.visitor import Visitor

pytestmark = pytest.mark.slow

RELEASES = ["e31fea5", "8b53c11"]


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
@pytest.mark.parametrize("commit", RELEASES)
def test_a_released_site_is_upgraded_in_place(commit, database, tmp_path, new_postgresql):
    released = Released(commit, database, tmp_path)
    if database == "postgresql":
        released.load_into(new_postgresql())
    released.keep_sign_ins_fresh()

    with serving(tmp_path, "--web-only", **released.settings) as site:
        if guest := released.guest_at(site):
            assert released.facts["guest"].items() <= guest.api("me/").items()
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
    (before_the_upgrade,) = tmp_path.glob("backups/before-*")
    said = released.casino("restore", before_the_upgrade, "--overwrite")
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


@pytest.mark.parametrize("step", ["upgrade", "move to PostgreSQL", "restore"])
def test_a_guest_of_0_2_whose_sign_in_has_run_out_continues(step, tmp_path, new_postgresql):
    released = Released("8b53c11", "sqlite", tmp_path)
    if step == "move to PostgreSQL":
        released.casino("backup", tmp_path / "site.zip")
        released.settings["DATABASE_URL"] = new_postgresql()
        released.casino("restore", tmp_path / "site.zip")
    elif step == "restore":
        released.casino("restore", tmp_path / "backup.zip", "--overwrite")
    with serving(tmp_path, "--web-only", **released.settings) as site:
        guest = released.guest_at(site)
        assert "Continue as <bdi>Zoë" in guest.get("/").text
        guest.post("/guest/")
        assert released.facts["guest"].items() <= guest.api("me/").items()
    if step == "move to PostgreSQL":
        without_the_setting = casino(tmp_path, "worker")
        assert "has been running on PostgreSQL" in without_the_setting.stderr


@pytest.mark.parametrize("name", ["hands.json", "hands.csv", "data.json"])
@pytest.mark.parametrize("commit", RELEASES)
def test_a_released_export_verifies(commit, name, tmp_path):
    released = Released(commit, "sqlite", tmp_path)
    assert released.casino("verify", tmp_path / name) == "5 hands checked: none failed.\n"


@pytest.mark.parametrize("name", ["hands.json", "hands.csv", "data.json"])
@pytest.mark.parametrize("commit", RELEASES[1:])
def test_a_released_export_with_lines_and_side_bets_verifies(commit, name, tmp_path):
    said = Released(commit, "sqlite", tmp_path).casino("verify", tmp_path / f"member-{name}")
    assert said.startswith("6 hands checked: none failed.")


@pytest.mark.parametrize("commit", RELEASES)
def test_a_month_of_released_seals_is_reported_and_adds_up(commit, tmp_path):
    released = Released(commit, "sqlite", tmp_path)
    released.casino("migrate")
    month = min(released.facts["seals"])[:7]
    report = json.loads(released.casino("report", "--month", month, "--json"))
    assert report["players"] > 0
    moved_cents = sum(report["moved_cents"].values()) - report["house_cents"]
    assert report["opening_cents"] + moved_cents == report["closing_cents"] > 0


@pytest.mark.parametrize("commit", RELEASES)
def test_released_totals_read_the_same_as_ones_made_afresh(commit, tmp_path):
    released = Released(commit, "sqlite", tmp_path)
    script = """
import json
from collections import Counter
from games.audit.models import Report
from games.audit.tallies import Tally
from games.payouts import pricing
from games.payouts.services import TO_TOTAL
from games.models import PayTable
from games.payouts.models import Pricing, Total
TO_TOTAL.catch_up()
print(json.dumps({
    "hits": sorted(
        (str(t.date), t.pay_table_id, t.wager_cents, t.coins, sorted((+Counter(t.hits)).items()))
        for t in Total.objects.all()),
    "odds": {
        table.pk: pricing.solve(table, wait=True)
        for table in PayTable.objects.filter(pk__in=Pricing.objects.values("pk"))
    },
    "audited": [
        {game: [each.deals, each.play.paid_cents, each.cards_dealt, *each.categories_dealt.values()]
            for game, each in Tally.read({"games": report.figures["games"]}).games.items()}
        for report in Report.objects.filter(date=DAY).order_by("pk")
    ],
}))
"""
    day = min(released.facts["seals"])

    def totals():
        code = script.replace("DAY", repr(day))
        return json.loads(released.casino("shell", "--no-imports", "--command", code))

    released.casino("migrate")
    as_stored = totals()
    released.casino("regrade")
    released.casino("audit", "--date", day)
    afresh = totals()
    assert afresh["hits"] == as_stored["hits"]
    assert afresh["odds"].items() >= as_stored["odds"].items() != {}.items()
    assert afresh["audited"][0] == afresh["audited"][-1] != {}
    assert len(afresh["audited"]) == len(as_stored["audited"]) + 1


@pytest.mark.parametrize("commit", RELEASES)
def test_the_hands_of_a_released_site_earn_their_trophies(commit, tmp_path):
    released = Released(commit, "sqlite", tmp_path)
    script = """
from games.club.models import TrophyCase
from games.coach.grading import TO_GRADE
from games.models import Hand
assert Hand.objects.filter(is_graded=True).exists()
TO_GRADE.catch_up()
made = {(h.player_id, h.game, line.category) for h in Hand.objects.all() for line in h.every_line}
cases = TrophyCase.objects.all()
won = {(c.player_id, c.game, code) for c in cases for code in c.firsts if "run_of" not in code}
print(len(made) > 3, made == won)
"""
    released.casino("migrate")

    assert released.casino("shell", "--no-imports", "--command", script) == "True True\n"
