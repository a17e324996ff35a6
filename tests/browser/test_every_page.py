"""What holds on every page. The fixtures also fail any test with a console or CSP error."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tests.browser.games import PHONE, PHONE_ON_ITS_SIDE, Machine, Table, dealt, ends_in
from tests.browser.tables import AtATable
from tests.support.strategy_cards import make_cards
from tests.support.tables import Friends

pytestmark = pytest.mark.slow

VISITORS_PAGES = [
    *("/", "/fairness/", "/double-joker/rules/", "/caribbean-stud/rules/", "/404/"),
    *("/calculator/?cards=As Ks Qs Js joker", "/practice/", "/practice/?game=caribbean-stud"),
    *("/accounts/signup/", "/accounts/login/", "/accounts/password/reset/"),
    *("/bankroll/?balance=200", "/daily/", "/double-joker/strategy/", "/caribbean-stud/strategy/"),
    *("/guest/", "/double-joker/", "/caribbean-stud/", "/club/", "/about/"),
]
PLAYERS_PAGES = [
    *(
        "/",
        "/hands/",
        "/statistics/",
        "/account/",
        "/accounts/email/",
        "/accounts/password/change/",
    ),
    *("/my-machines/", "/account/statement/", "/account/tokens/", "/account/close/"),
    *("/practice/", "/daily/", "/club/", "/trophies/"),
    *("/accounts/2fa/", "/accounts/sessions/", "/accounts/logout/"),
]
LOOKS = {
    "light, desktop": {"color_scheme": "light"},
    "dark, phone": {"color_scheme": "dark", **PHONE},
}
WINDOWS = {
    "upright": PHONE,
    "on its side": PHONE_ON_ITS_SIDE,
    "tablet": {"viewport": {"width": 768, "height": 1024}},
    "laptop": {"viewport": {"width": 1280, "height": 720}},
    "large": {"viewport": {"width": 2560, "height": 1440}},
}


@pytest.mark.parametrize("look", LOOKS)
def test_the_pages_around_the_games_are_accessible(open_page, player, look):
    hands = [player.play("flush"), player.play("player_wins"), player.deal("nothing")]
    make_cards("caribbean-stud")
    own = [*PLAYERS_PAGES, *(f"/hands/{hand['id']}/" for hand in hands)]
    for who, paths in [(None, VISITORS_PAGES), (player, own)]:
        page = open_page(who, **LOOKS[look])
        for path in paths:
            page.goto(path)
            if ("/hands/0" in path and path != own[-1]) or "cards=" in path:
                expect(page.locator(".choices li").first).to_be_visible()
            assert_accessible(page)


@pytest.mark.parametrize(
    ("game", "window"),
    [(Machine, "laptop"), (Machine, "on its side"), (Table, "laptop"), (Table, "upright")],
)
def test_the_games_are_accessible_at_every_step(open_page, player, game, window):
    page = open_page(player, reduced_motion="reduce", **WINDOWS[window])
    playing = game(page, player).open(dealt("flush") if game is Machine else ends_in("player_wins"))
    assert_accessible(page)
    playing.deal()
    assert_accessible(page)
    playing.draw(hold=range(5)) if game is Machine else playing.decide()
    assert_accessible(page)
    for opener in ("Verified", "Review hand", "Options and help"):
        playing.press(opener)
        expect(page.get_by_role("dialog")).to_be_visible()
        assert_accessible(page)
        playing.press("Close")


@pytest.mark.parametrize("game", [Machine, Table])
def test_a_game_fits_every_window(open_page, player, game):
    page = game(open_page(player), player).open().page
    outside = """() => [...document.querySelectorAll('#play :is(button, .spot, table, dd)')]
        .filter((part) => {
          const box = part.getBoundingClientRect();
          return box.x < 0 || box.y < 0 || box.right > innerWidth || box.bottom > innerHeight;
        }).map((part) => part.outerHTML)"""
    for window in WINDOWS.values():
        page.set_viewport_size(window["viewport"])
        assert page.evaluate(outside) == []
        assert page.evaluate("document.documentElement.scrollHeight <= innerHeight")


@pytest.mark.parametrize(("game", "first_press"), [(Machine, "#bet-max"), (Table, ".chip-button")])
@pytest.mark.parametrize("locale", ["en", "de"])  # German has the largest catalogue
def test_a_game_is_under_150_kb_and_all_from_this_site(
    open_page, player, site, game, first_press, locale
):
    page = open_page(player, locale=locale)
    requests = []
    page.on("requestfinished", lambda request: requests.append(request))
    game(page, player).open()
    page.locator(first_press).first.click()
    page.locator("#deal").click()
    expect(page.locator(".hold, #fold").first).to_be_enabled()
    assert all(request.url.startswith(site.url) for request in requests)
    catalogues = re.findall(r"/i18n/(\w+)\.", " ".join(request.url for request in requests))
    assert catalogues == [locale] * (locale != "en")
    assert 20_000 < sum(request.sizes()["responseBodySize"] for request in requests) < 150_000


def test_a_shared_table_is_under_150_kb(open_page, player):
    page = open_page(player, locale="de")
    requests = []
    page.on("requestfinished", lambda request: requests.append(request))
    AtATable(page).go_to(Friends([player]).code)
    assert 20_000 < sum(request.sizes()["responseBodySize"] for request in requests) < 150_000


def test_the_chosen_theme_wins_over_the_devices(open_page):
    page = open_page(color_scheme="light")
    page.goto("/")
    page.get_by_label("Theme").select_option("dark")
    page.goto("/accounts/login/")
    expect(page.locator("main")).to_have_css("background-color", "rgb(11, 15, 34)")


def test_the_api_page_works_under_the_content_security_policy(open_page):
    page = open_page()
    page.goto("/api/docs/")
    page.get_by_text("Your seat at Caribbean Stud").click()
    expect(page.get_by_text("last_bet").first).to_be_visible()
