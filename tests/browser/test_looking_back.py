"""A player's history, downloads and reference pages."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tests.browser.forms import send
from tests.browser.games import PHONE
from tests.support.players import PASSWORD
from tests.support.site import casino

pytestmark = pytest.mark.slow


def test_history_is_sorted_and_filtered_and_a_hand_leads_back_to_it(open_page, player):
    for made in ("straight", "four_of_a_kind", "nothing", "flush"):
        player.play(made)
    page = open_page(player, **PHONE)
    page.goto("/hands/")
    listed = page.locator(".what b")
    page.get_by_label("Order").select_option("Biggest win first")
    page.get_by_label("Won at least").fill("$3")
    page.get_by_role("button", name="Filter").click()
    expect(listed).to_have_text(["Four of a Kind", "Flush"])
    assert_accessible(page)
    listed.first.click()
    page.get_by_role("link", name="← Your hands").click()
    expect(listed).to_have_text(["Four of a Kind", "Flush"])
    page.get_by_label("Kind of hand").select_option("Flush")
    page.get_by_role("button", name="Filter").click()
    expect(listed).to_have_text(["Flush"])


def test_a_download_after_the_sign_in_ends_asks_for_one_and_then_verifies(
    open_page, player, tmp_path
):
    player.play("flush")
    page = open_page(player)
    page.goto("/account/")
    page.context.clear_cookies()
    page.get_by_role("link", name="Download all my data").click()
    expect(page.get_by_role("main")).to_contain_text("Sign in again")
    send(page, login="player", password=PASSWORD)
    with page.expect_download() as download:
        page.get_by_role("link", name="Download all my data").click()
    data = json.loads(download.value.path().read_text())
    data["hands"][0] |= {"hold": [0.0, 1.0, 2.0, 3.0, 4.0], "payout_cents": "500"}
    (tmp_path / "data.json").write_text(json.dumps(data))
    assert "none failed" in casino(tmp_path, "verify", str(tmp_path / "data.json")).stdout


def test_an_open_hand_has_no_verdict_yet(open_page, player):
    page = open_page(player)
    page.goto(f"/hands/{player.deal('nothing')['id']}/")
    expect(page.get_by_role("heading", level=1)).to_have_text("Open hand")


def test_the_rules_describe_each_hand_and_the_proof_has_an_example(open_page):
    page = open_page(**PHONE)
    for game in ("double-joker", "caribbean-stud"):
        page.goto(f"/{game}/rules/")
        full_house = page.locator(".hand-guide li", has_text="Full House")
        expect(full_house.locator(".card")).to_have_count(5)
    page.goto("/fairness/")
    expect(page.locator("#steps tbody tr")).to_have_count(10)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
