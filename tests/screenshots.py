"""`make screenshots`: the README's films, and pictures for the docs, previews and home screens."""

import pytest
from django.core.management import call_command

from accounts.context_processors import ICON_PIXELS
from games.engine import GAMES
from games.engine.caribbean_stud import showdown, strength
from games.engine.double_joker import category
from games.models import Hand
from tests.browser.conftest import open_page, player, site  # noqa: F401
from tests.browser.games import PHONE, Machine, Table
from tests.support.expected import DEALING_KEY
from tests.support.motion import Film
from tests.support.players import Player
from tests.support.site import ROOT, serving
from tests.support.tournaments import Hosted

UPRIGHT_PHONE = PHONE | {"viewport": {"width": 390, "height": 664}}
PREVIEW = {"width": 1200, "height": 630}


@pytest.fixture(scope="session")
def pixel_ratio():
    return 1


def courts(cards):
    return sum(card[0] in "JQK" for card in cards)


def wins_with(made, court_cards):
    def is_wanted(top):
        mine, dealers = strength(top[:5]), strength(top[5:])
        wins = showdown(mine, dealers) == "player_wins"
        return wins and mine.category == made and courts(top[:5]) == court_cards

    return is_wanted


def save_preview(game):
    game.page.mouse.move(0, 0)
    game.page.evaluate("Promise.allSettled(document.getAnimations().map((each) => each.finished))")
    game.page.wait_for_timeout(2000)  # for the meters to count, and the banner to go
    game.page.locator("#trophy").wait_for(state="hidden")
    kind = GAMES[game.game].kind
    game.page.screenshot(path=ROOT / "static/art" / f"preview-{kind}.jpg", quality=80)


def test_icons(page):
    page.goto((ROOT / "static/art/icon.svg").as_uri())
    for size in ICON_PIXELS:
        page.set_viewport_size({"width": size, "height": size})
        page.screenshot(path=ROOT / "static/art" / f"icon-{size}.png", omit_background=True)


def test_double_jokers_preview(open_page, player):  # noqa: F811
    def full_house_with_a_joker(top):
        return category(top[:5]) == "full_house" and "X1" in top[:5] and courts(top[:5]) == 2

    machine = Machine(open_page(player, viewport=PREVIEW), player).open(
        full_house_with_a_joker, keepBet=True
    )
    machine.press("Larger coin", "Larger coin")
    machine.play_pat()
    save_preview(machine)


def test_caribbean_studs_preview(open_page, player):  # noqa: F811
    table = Table(open_page(player, viewport=PREVIEW), player).open(
        wins_with("two_pairs", court_cards=2)
    )
    table.deal()
    table.decide()
    save_preview(table)


def test_double_jokers_film(open_page, player):  # noqa: F811
    def a_joker_makes_four_of_a_kind(top):
        held = [top[0], top[2], top[3]]
        is_three_courts = courts(held) == 3 and len({card[0] for card in held}) == 1
        is_worth_a_draw = is_three_courts and category(top[:5]) == "three_of_a_kind"
        return (
            is_worth_a_draw
            and "X1" in top[5:7]
            and category(held + list(top[5:7])) == "four_of_a_kind"
        )

    player.play("two_pairs")  # so that there are no tips for a first hand
    film = Film(open_page(player, **UPRIGHT_PHONE))
    Machine(film.page, player).open(a_joker_makes_four_of_a_kind, speed="normal")
    with film.of_a_hand(ROOT / "docs/images/double-joker.webp"):
        film.tap("#bet-max", after_seconds=0.5)
        film.tap("#deal", after_seconds=0.8)
        for place, seconds in {0: 0.6, 2: 0.25, 3: 0.25}.items():
            film.tap(f".hold >> nth={place}", after_seconds=seconds)
        film.tap("#deal", after_seconds=0.4)


def test_caribbean_studs_film(open_page, player):  # noqa: F811
    player.play("push")  # so that there are no tips for a first hand
    film = Film(open_page(player, **UPRIGHT_PHONE))
    # A bigger win would turn rays behind the whole table, and make the file several times larger.
    Table(film.page, player).open(wins_with("three_of_a_kind", court_cards=3), speed="normal")
    with film.of_a_hand(ROOT / "docs/images/caribbean-stud.webp"):
        film.tap(".chip-button >> nth=1", after_seconds=0.5)
        film.tap("#deal", after_seconds=0.6)
        film.tap("#raise", after_seconds=0.9)


def test_the_back_office(open_page):  # noqa: F811
    call_command("simulate", hands=30_000, days=30, seed=3)
    call_command("audit")
    page = open_page(Player("manager", "manager"), viewport={"width": 1280, "height": 1000})
    mistake = Hand.objects.filter(game="double-joker").latest("grade__cost_microcents")
    regular = mistake.player

    def shoot(name, path=None):
        if path:
            page.goto(f"/admin/{path}")
        page.screenshot(path=ROOT / "docs/images" / f"backoffice-{name}.png")

    shoot("first-page", "?")
    shoot("payouts", "payouts/?by=category")
    shoot("hand", f"games/hand/{mistake.id}/change/")
    page.goto(f"/admin/accounts/user/{regular.pk}/change/")
    page.locator("summary").first.click()
    shoot("player")
    page.goto("/admin/games/game/double-joker/change/")
    page.get_by_label("Four of a Kind, column 1").fill("9")
    page.get_by_role("button", name="Work out the odds").click()
    page.get_by_label("Reason").wait_for()
    shoot("draft")


def test_a_tournament(open_page, settings, database_url):  # noqa: F811
    host = Player("manager", "manager")
    page = open_page(host, viewport={"width": 1100, "height": 640})
    page.goto("/admin/tournaments/new/")
    page.screenshot(path=ROOT / "docs/images/tournament-form.png")

    night = Hosted(host, hands=12, prize_1="$100", prize_2="$50", prize_3="$25")
    players = night.entrants(9)
    for number, each in enumerate(players):
        for _ in range(11 + number % 2):
            each.decide(each.bet().json(), hold=[0, 1])
    for each, made in zip(players[::2], ["four_of_a_kind", "straight_flush"], strict=False):
        each.play(made)
    own = {"CASINO_URL": "http://192.168.1.20:8000", "DATABASE_URL": database_url}
    own["CASINO_DEALING_KEY"] = DEALING_KEY
    with serving(settings.CASINO_DATA_DIR, "--web-only", **own) as laptop:
        page = open_page(viewport={"width": 1280, "height": 720})
        page.goto(f"{laptop.url}{night.url}board/")
        page.wait_for_timeout(2500)
        page.screenshot(path=ROOT / "docs/images/tournament-board.png")
        night.do("end")
        night.confirm()
        page.get_by_text("The winners").wait_for()
        page.screenshot(path=ROOT / "docs/images/tournament-podium.png")
