"""An operator's seven tasks, each from the first page."""

import csv
from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from accounts.models import Branding
from tests.browser.accessibility import assert_accessible
from tests.browser.games import PHONE, Machine
from tests.support.players import Player
from tests.support.worker import catch_up

pytestmark = pytest.mark.slow


@pytest.fixture
def royal(player):
    player.play("dealer_wins")
    return player.play("natural_royal_flush")


@pytest.fixture
def page(open_page, royal):
    catch_up()  # as the worker does; the server's solver may be busy with an earlier test
    page = open_page(Player("operator", "manager"))
    page.goto("/admin/")
    return page


def follow(page, *names):
    for name in names:
        page.get_by_role("link", name=name, exact=True).first.click()
        page.wait_for_load_state()


def press(page, name):
    page.get_by_role("button", name=name).click()


def row(page, words):
    return page.get_by_role("row").filter(has_text=words).first


def test_how_did_we_do(page):
    today = page.locator("section", has_text="Today")
    expect(today).to_contain_text("−$733.75 house win")
    expect(row(today, "Staked")).to_contain_text("$16.25")
    expect(page.locator(".chart")).to_have_count(2)
    expect(row(page, "Royal Flush")).to_contain_text("$750.00")
    assert_accessible(page)
    page.set_viewport_size(PHONE["viewport"])
    page.emulate_media(color_scheme="dark")
    assert_accessible(page)


def test_review_the_payouts(page):
    follow(page, "Payouts", "By category")
    row(page, "Royal Flush, no joker").get_by_role("link").click()
    expect(page.locator("tbody tr")).to_contain_text(["$750.00"])
    follow(page, "Reviews")
    assert_accessible(page)
    page.get_by_label("$750.00 to player").check()
    page.get_by_label("Note").fill("Replayed: honest.")
    press(page, "Mark as reviewed")
    expect(page.get_by_role("main")).to_contain_text("Nothing is waiting")


def test_a_player_says_we_cheated_at_about_nine(page):
    follow(page, "Hands")
    page.get_by_label("Player or hand").fill("Player")
    page.get_by_label("Within an hour of").fill(f"{datetime.now(UTC):%Y-%m-%dT%H:%M}")
    page.get_by_label("Result").select_option("Lost")
    press(page, "Filter")
    expect(page.locator("tbody .card")).to_have_count(5)
    assert_accessible(page)
    page.locator("tbody").get_by_role("link").first.click()
    for words in ("Dealt again from its seeds", "Best play", "then in force", "$985.00"):
        expect(page.get_by_role("main")).to_contain_text(words)
    assert_accessible(page)


def test_look_after_this_player(page, player):
    player.deal("flush")
    follow(page, "Players", "player")
    task = page.locator("details[open]")
    for title, done in [("Finish an open hand", "was finished"), ("Suspend", "Suspended")]:
        page.locator("summary", has_text=title).click()
        task.get_by_label("Reason").fill("They asked.")
        press(task, title)
        expect(page.get_by_role("status")).to_contain_text(done)

    before_cents = player.balance_cents
    page.locator("summary", has_text="Credit or debit").click()
    task.get_by_label("Amount").fill("$1,250.50")
    task.get_by_label("Reason").fill("Goodwill.")
    assert_accessible(page)
    task.get_by_role("button").dblclick()
    expect(row(page, "Adjustment")).to_contain_text("+$1,250.50")
    assert player.balance_cents == before_cents + 1250_50


def test_what_if_four_of_a_kind_paid_nine(page, open_page, player):
    machine = Machine(open_page(player), player).open()
    follow(page, "Pay tables", "Draft a new table")
    page.get_by_label("Four of a Kind, column 1").fill("9")
    expect(page.get_by_label("Four of a Kind, column 5")).to_have_value("45")
    press(page, "Work out the odds")
    expect(row(page, "98.0854%")).to_contain_text("99.9618%")
    assert_accessible(page)
    page.get_by_label("Reason").fill("A better game.")
    press(page, "Publish")
    expect(page.get_by_role("status")).to_contain_text("is in force")

    before_cents = player.balance_cents
    machine.press("Bet Max")
    machine.deal_button.click()
    expect(machine.notice).to_contain_text("No bet was taken. The pay table has changed.")
    expect(machine.page.locator("[data-category=four_of_a_kind] td").last).to_have_text("45")
    assert player.balance_cents == before_cents


def test_send_this_to_the_accountant(page, royal):
    follow(page, "Hands")
    page.get_by_label("Paid at least").fill("$100")
    press(page, "Filter")
    with page.expect_download() as download:
        follow(page, "Download as CSV")
    (hand,) = csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines())
    assert (hand["id"], hand["player"], hand["payout_cents"]) == (royal["id"], "player", "75000")


def test_who_did_that(page, player):
    Player("helper", "support").look_after(
        player, "adjust", direction="debit", amount="5", reason="Paid twice."
    )
    follow(page, "Activity log")
    page.get_by_label("Operator, player or hand").fill("player")
    press(page, "Filter")
    for words in ("helper", "Paid twice.", "$1,733.75 → $1,728.75"):
        expect(row(page, "Balance adjusted")).to_contain_text(words)
    assert_accessible(page)


def test_back_does_not_put_older_settings_into_a_newer_page(open_page):
    page = open_page(Player("manager", "manager"))
    page.goto("/admin/site/")
    page.get_by_label("Name", exact=True).fill("Older")
    page.get_by_label("Reason").fill("A test.")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_text("Saved.")).to_be_visible()
    Branding.objects.update(name="Newer")
    page.go_back()
    expect(page.locator(".site-form .brand")).to_have_text("Newer")
    expect(page.get_by_label("Name", exact=True)).to_have_value("Newer")


def test_the_header_is_one_row_on_a_laptop_and_two_on_a_phone(open_page):
    Branding.objects.update_or_create(defaults={"name": "W" * 40})
    page = open_page(Player("w" * 30, "manager"))
    page.goto("/admin/site/")
    page.evaluate("document.fonts.ready")
    rows = """(links) => new Set(links.map((link) => {
      const { top, bottom } = link.getBoundingClientRect();
      return Math.round((top + bottom) / 2);
    })).size"""
    links = page.get_by_role("banner").get_by_role("link")
    for width, wanted in [(320, 2), (1024, 2), (1280, 1), (1366, 1)]:
        page.set_viewport_size({"width": width, "height": 768})
        assert links.evaluate_all(rows) == wanted, width
    for link in links.all():
        expect(link).to_be_in_viewport(ratio=0.99)
