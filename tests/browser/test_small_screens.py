"""A phone on its side with its browser's bars showing, and the narrowest phone upright."""

import pytest
from playwright.sync_api import expect

from games.engine.caribbean_stud import strength
from tests.browser.games import PHONE, Machine, Table, dealt
from tests.support.strategy_cards import make_cards

pytestmark = pytest.mark.slow

SIZES = [(844, 340), (640, 280), (568, 260), (320, 504)]
OVERLAPPED = """([covering, covered]) => {
  const a = document.querySelector(covering).getBoundingClientRect();
  return [...document.querySelectorAll(covered)].filter((part) => {
    const b = part.getBoundingClientRect();
    return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  }).length;
}"""


def on_each_screen(page):
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        yield
        assert page.evaluate("document.documentElement.scrollHeight <= innerHeight"), height


@pytest.mark.parametrize("game", [Machine, Table])
def test_the_coachs_warning_leaves_the_cards_in_view_and_keeps_its_buttons(open_page, player, game):
    playing = game(page := open_page(player, **PHONE), player)
    cards = dealt("flush") if game is Machine else lambda top: strength(top[:5]).category == "pair"
    make_cards(playing.game)  # so that the warning has its link to a step
    playing.open(cards, coach="warn").deal_and_wait_for_the_coach()
    playing.press("Draw" if game is Machine else "Fold")
    page.get_by_text("Show me").click()
    for _ in on_each_screen(page):
        assert page.evaluate(OVERLAPPED, ["#warning", ".spot"]) == 0
        for name in ("Think again", "Play it anyway" if game is Machine else "Fold anyway"):
            expect(playing.button(name)).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("width", [320, 390])
def test_a_second_tap_on_draw_lands_on_think_again(open_page, player, width):
    page = open_page(player, **PHONE | {"viewport": {"width": width, "height": 560}})
    machine = Machine(page, player).open(dealt("flush"), askFirst=True)
    machine.deal()
    draw = machine.deal_button.bounding_box()
    machine.press("Draw")
    safe = machine.button("Think again").bounding_box()
    assert safe["x"] <= draw["x"] < draw["x"] + draw["width"] <= safe["x"] + safe["width"]
