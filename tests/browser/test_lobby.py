"""The lobby is short, and its two games are large."""

import pytest
from playwright.sync_api import expect

from games.engine import GAMES
from games.models import Game
from tests.browser.accessibility import assert_accessible
from tests.browser.games import PHONE
from tests.support.players import MACHINE, STUD

pytestmark = pytest.mark.slow

# The tallest that the page may be in each window.
TALLEST = {(360, 560): 1450, (320, 504): 1500, (640, 280): 1050, (1366, 768): 1150}
TOO_SMALL = """() => {
  const parts = [...document.querySelectorAll("body *")].filter((part) => part.offsetParent);
  const text = parts.filter((part) => parseFloat(getComputedStyle(part).fontSize) < 11);
  const targets = parts
    .filter((part) => part.matches("a, button, select"))
    .map((part) => (part.matches(".opens") ? part.offsetParent : part))
    .filter((part) => Math.min(part.offsetWidth, part.offsetHeight) < 36);
  return [...text, ...targets].map((part) => part.outerHTML);
}"""


def open_lobby(open_page, player=None, **options):
    page = open_page(player, **options)
    page.goto("/")
    page.evaluate("document.fonts.ready")
    return page


def heights(parts):
    return [part.bounding_box()["height"] for part in parts.all()]


@pytest.mark.parametrize("locale", ["en", "de", "es"])
def test_the_lobby_is_short_and_its_two_games_are_large(open_page, player, locale):
    for known in ("flush", "natural_royal_flush", "player_wins"):
        player.play(known)
    for who in (None, player):
        page = open_lobby(open_page, who, locale=locale)
        large, small = page.locator(".large-offer"), page.locator(".small-offer")
        expect(large).to_contain_text(["Double Joker", "Caribbean Stud"])
        expect(small).to_have_count(len(GAMES) - 2)
        for (width, height), tallest in TALLEST.items():
            page.set_viewport_size({"width": width, "height": height})
            assert page.evaluate("document.documentElement.scrollHeight") <= tallest
            assert page.evaluate("document.documentElement.scrollWidth") <= width
            assert min(heights(large)) >= max(180, 2 * max(heights(small)))
            assert page.evaluate(TOO_SMALL) == []
            expect(page.locator("main .primary").first).to_be_in_viewport(ratio=1)


def test_a_visitor_opens_a_machine_by_one_tap_anywhere_on_its_row(open_page):
    page = open_lobby(open_page, **PHONE)
    row = page.get_by_role("listitem").filter(has_text="Not So Ugly Deuces")
    row.get_by_role("link", name="Rules of Deuces Wild").tap(trial=True)
    row.tap(position={"x": 20, "y": 20})
    expect(page.locator("#credit")).to_have_text("$1,000.00")
    assert page.url.endswith("/deuces-wild/")


def test_no_machine_takes_the_place_of_a_closed_game(open_page):
    page = open_page(**PHONE)
    for closed, large in [(MACHINE, 1), (STUD, 0)]:
        Game.objects.filter(slug=closed).update(is_open=False)
        page.goto("/")
        expect(page.locator(".large-offer")).to_have_count(large)
        expect(page.locator(".small-offer")).to_have_count(len(GAMES) - 2)
    assert_accessible(page)
    Game.objects.update(is_open=False)
    page.goto("/")
    expect(page.get_by_role("heading")).to_contain_text("Every game is closed for now.")
    expect(page.get_by_role("main")).not_to_contain_text("Start at once")


def test_an_open_hand_keeps_its_closed_machine_in_the_lobby(open_page, player):
    player.bet("deuces-wild")
    Game.objects.update(is_open=False)
    page = open_lobby(open_page, player)
    expect(page.locator(".offer")).to_have_count(1)
    expect(page.get_by_role("link", name="Finish your hand of Deuces Wild")).to_be_visible()
