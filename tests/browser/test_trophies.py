"""A first is celebrated at the game, once."""

import pytest
from playwright.sync_api import expect

from games.engine.caribbean_stud import strength
from tests.browser.accessibility import assert_accessible
from tests.browser.games import Machine, dealt

pytestmark = pytest.mark.slow


def test_a_first_is_celebrated_and_leads_to_the_case(machine):
    machine.open(dealt("flush")).play_pat()

    expect(machine.page.locator("#trophy")).to_contain_text("New trophy: your first Flush!")
    assert_accessible(machine.page)
    machine.press("See it")
    expect(machine.page.locator(".won")).to_contain_text(["Flush"])


def test_a_first_in_stud_is_celebrated_though_it_is_folded(table):
    table.open(lambda top: strength(top[:5]).category == "straight").deal()
    table.decide("Fold")

    expect(table.page.locator("#trophy")).to_contain_text("your first Straight!")


@pytest.mark.parametrize("why_not", ["made on another device", "in a time-out"])
def test_nothing_is_celebrated(open_page, player, why_not):
    if why_not == "made on another device":
        player.play("flush")
    machine = Machine(page := open_page(player), player).open(dealt("flush"))
    machine.deal()
    if why_not == "in a time-out":
        player.post("me/time-out/", {"days": 1})

    with page.expect_response(lambda answer: answer.url.endswith("/trophies/")):
        machine.draw(hold=range(5))

    page.evaluate("new Promise((done) => setTimeout(done, 200))")
    assert page.locator("#trophy").text_content() == ""
