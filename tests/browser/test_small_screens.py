"""A phone on its side with its browser's bars showing, and the narrowest phone upright."""

import pytest
from playwright.sync_api import expect

from games.engine.caribbean_stud import strength
from tests.browser.games import PHONE, Machine, Table, dealt

SIZES = [(750, 340), (780, 280), (320, 568)]
OVERLAPPED = """([covering, covered]) => {
  const a = document.querySelector(covering).getBoundingClientRect();
  return [...document.querySelectorAll(covered)].filter((part) => {
    const b = part.getBoundingClientRect();
    return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  }).length;
}"""


def on_each_screen(page, sizes=SIZES):
    for width, height in sizes:
        page.set_viewport_size({"width": width, "height": height})
        yield
        assert page.evaluate("document.documentElement.scrollHeight <= innerHeight"), height


def test_the_opened_pay_table_leaves_the_hand_in_view(open_page, player):
    machine = Machine(
        open_page(player, **PHONE | {"viewport": {"width": 750, "height": 340}}), player
    )
    machine.open().deal()
    machine.button("Show all five columns").tap()
    for _ in on_each_screen(machine.page, SIZES[:2]):
        expect(machine.page.locator("#pay-table td:visible")).to_have_count(50)
        assert machine.page.evaluate(OVERLAPPED, ["#pay-table", ".place"]) == 0


@pytest.mark.parametrize("game", [Machine, Table])
def test_the_coachs_warning_leaves_the_cards_in_view_and_keeps_its_buttons(open_page, player, game):
    playing = game(page := open_page(player, **PHONE), player)
    cards = dealt("flush") if game is Machine else lambda top: strength(top[:5]).category == "pair"
    playing.open(cards, coach="warn").deal_and_wait_for_the_coach()
    playing.press("Draw" if game is Machine else "Fold")
    page.get_by_text("Show me").click()
    for _ in on_each_screen(page):
        assert page.evaluate(OVERLAPPED, ["#warning", ".spot"]) == 0
        for name in ("Think again", "Play it anyway"):
            expect(playing.button(name)).to_be_in_viewport(ratio=1)


def test_nothing_in_the_top_bar_is_cut_at_320_pixels(open_page, player):
    machine = Machine(
        open_page(player, **PHONE | {"viewport": {"width": 320, "height": 568}}), player
    )
    machine.open(dealt("flush")).deal()
    machine.press("Draw")
    expect(machine.mark).to_contain_text("✓")
    expect(machine.page.locator("#review")).to_be_visible()
    for part in machine.page.locator(".bar > :is(button, p)").all():
        expect(part).to_be_in_viewport(ratio=1)
        assert part.evaluate("part => part.scrollWidth <= part.clientWidth")
