"""A site is upgraded to a second version of the shuffle while hands are open."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.games import Machine, Table
from tests.support.visitor import Visitor

pytestmark = pytest.mark.slow


def add_version_2(source):
    python, script = "games/engine/shuffles/", "static/js/checker/"
    source.write(
        f"{python}version_2.py", source.read(f"{python}version_1.py").replace("v1:", "v2:")
    )
    source.replace(f"{python}__init__.py", "import version_1", "import version_1, version_2")
    source.replace(f"{python}__init__.py", ".shuffle}", ".shuffle, 2: version_2.shuffle}")
    second = source.read(f"{script}shuffle-version-1.js").replace("v1:", "v2:")
    source.write(f"{script}shuffle-version-2.js", second)
    importing = 'import { shuffle as version2 } from "./shuffle-version-2.js";\nimport'
    source.replace(f"{script}shuffles.js", "import", importing)
    source.replace(f"{script}shuffles.js", "1: version1", "1: version1, 2: version2")


def test_old_hands_still_settle_and_verify_beside_new_ones(source, open_page, tmp_path):
    page, another_browsers_page = open_page(), open_page()
    machine, table = Machine(page, None), Table(another_browsers_page, None)
    with source.serving() as site:
        visitor = Visitor(site)
        visitor.sign_up("tester")
        visitor.lend_sign_in_to(page)
        visitor.lend_sign_in_to(another_browsers_page)
        settled = visitor.play()
        machine.open().deal()
        table.open()

    add_version_2(source)
    with source.serving():
        machine.open().draw(hold=[1, 3])
        expect(machine.mark).to_have_text("✓ Verified")
        machine.deal()
        machine.draw(hold=[0])
        expect(machine.mark).to_have_text("✓ Verified")
        page.goto(f"/hands/{settled['id']}/")
        expect(page.locator("#proof")).to_contain_text("✓ The record is verified")

        # This page could not check the new shuffle. So its bet is not taken, and it loads anew.
        with table.page.expect_event("load"):
            table.press("Add a $5 chip", "Deal")
        assert visitor.api("hands/?game=caribbean-stud")["results"] == []
        table.deal()
        table.decide()
        expect(table.mark).to_have_text("✓ Verified")
        (tmp_path / "hands.json").write_bytes(visitor.get("/hands.json").content)

    hands = json.loads((tmp_path / "hands.json").read_text())
    assert [hand["shuffle_version"] for hand in hands] == [1, 1, 2, 2]
    assert source.casino("verify", tmp_path / "hands.json") == "4 hands checked: none failed.\n"
    report = json.loads(source.casino("audit", "--date", "today", "--json"))
    assert (report["hands"], report["findings"]) == (4, [])

    (tmp_path / "hands.json").write_text(json.dumps([hands[0] | {"shuffle_version": 2}]))
    assert source.run("verify", tmp_path / "hands.json").returncode == 1
