"""A player's own machine, from a paste to a drill."""

import pytest
from playwright.sync_api import expect

from games.engine import GAMES, read_cards
from games.solver import SOLVERS
from tests.browser.accessibility import assert_accessible
from tests.browser.games import PHONE
from tests.support.machines import DOUBLE_BONUS, make_the_cards_asked_for

pytestmark = pytest.mark.slow

GAME = "bonus-poker"


def test_a_pasted_table_leads_to_a_drill_whose_answer_is_not_the_house_tables(open_page, player):
    page = open_page(player, **PHONE)
    page.goto(f"/practice/?game={GAME}")
    page.get_by_text("This site’s 8/5 Bonus Poker").click()
    page.get_by_role("link", name="Keep it in My machines").click()
    page.get_by_role("button", name="Keep it").click()

    page.get_by_role("link", name="My machines").click()
    page.get_by_label("Or paste its pay table").fill(DOUBLE_BONUS)
    page.get_by_label("Your name for it").fill("By the bar")
    assert_accessible(page)
    page.get_by_role("button", name="Keep it").click()
    expect(page.locator(".tiles")).to_contain_text("99.1065%")
    assert_accessible(page)
    page.get_by_role("link", name="Compare").click()
    assert_accessible(page)
    page.get_by_role("link", name="Drill them on By the bar").click()
    expect(page.locator(".table-in-use summary")).to_have_text("Pay table: By the bar")

    def best_hold(table):
        expect(page.locator(".spot.up")).to_have_count(5)
        shown = page.locator(".spot .face").evaluate_all("all => all.map((e) => e.dataset.card)")
        return SOLVERS[GAME].advise(read_cards(" ".join(shown)), table).best.decision

    own_table = player.user.machines.get(name="By the bar").table
    for table, grade in [(own_table, "✓ Right"), (GAMES[GAME].house_table, "✗ The best play is")]:
        for place in best_hold(table).places:
            page.locator(".hold").nth(place).click()
        page.locator("[data-decision]").click()
        expect(page.locator("#grade")).to_contain_text(grade)
        expect(page.locator("#choices")).to_contain_text("On 8/5 Bonus Poker, the best play is")
        page.locator("#next").click()
        expect(page.locator("#grade")).to_be_empty()
    page.reload()
    expect(page.locator("#score")).to_have_text("1 of 2 right")

    expect(page.locator("#drills")).to_contain_text("More drills are being made")
    make_the_cards_asked_for()
    expect(page.locator("#drills")).to_contain_text("A low pair")
    expect(page.locator("#kind option:checked")).to_have_text(
        "Where it differs from 8/5 Bonus Poker"
    )

    page.get_by_role("link", name="Calculator").click()
    page.get_by_label("Or type the cards").fill("As Ah Ad 7c 7d")
    page.keyboard.press("Enter")
    expect(page.locator(".choices li").first).to_contain_text("hree of a kind")
    page.get_by_role("link", name="8/5 Bonus Poker").click()
    expect(page.locator(".choices li").first).to_contain_text("full house")


def test_a_named_table_is_changed_by_a_row_and_its_meters_steps_come_by_themselves(
    open_page, player
):
    page = open_page(player, **PHONE)
    page.goto("/my-machines/")
    page.get_by_label("Pick it by name").select_option("9/6 Jacks or Better")
    prizes = page.get_by_label("Or paste its pay table")
    prizes.fill(prizes.input_value().replace("Flush:  6", "Flush:  5"))
    page.get_by_label("Royal’s meter").fill("$2,000")
    page.get_by_role("button", name="Keep it").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("9/5 Jacks or Better")

    page.get_by_label("Royal’s meter").fill("2100")
    make_the_cards_asked_for()
    expect(page.locator("#steps")).to_contain_text("in place of")
    expect(page.get_by_label("Royal’s meter")).to_have_value("2100")
    assert_accessible(page)
