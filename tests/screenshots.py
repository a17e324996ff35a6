"""`make screenshots`: the README's pictures, from real hands on the real server."""

from games.engine.caribbean_stud import showdown, strength
from games.engine.double_joker import category
from tests.browser.conftest import open_page, player, site  # noqa: F401
from tests.browser.games import Machine, Table
from tests.support.site import ROOT

WINDOW = {"viewport": {"width": 1366, "height": 740}}


def courts(cards):
    return sum(card[0] in "JQK" for card in cards)


def save(game, name):
    game.page.mouse.move(0, 0)
    game.page.evaluate("Promise.allSettled(document.getAnimations().map((each) => each.finished))")
    game.page.wait_for_timeout(1000)  # the meters count without an animation
    game.page.screenshot(path=ROOT / "docs/images" / f"{name}.png")


def test_double_joker(open_page, player):  # noqa: F811
    def full_house_with_a_joker(top):
        return category(top[:5]) == "full_house" and "X1" in top[:5] and courts(top[:5]) == 2

    machine = Machine(open_page(player, **WINDOW), player).open(
        full_house_with_a_joker, keepBet=True
    )
    machine.press("Larger coin", "Larger coin")
    machine.play_pat()
    save(machine, "double-joker")


def test_caribbean_stud(open_page, player):  # noqa: F811
    def two_pairs_win(top):
        mine, dealers = strength(top[:5]), strength(top[5:])
        wins = showdown(mine, dealers) == "player_wins"
        return wins and mine.category == "two_pairs" and courts(top[:5]) == 2

    table = Table(open_page(player, **WINDOW), player).open(two_pairs_win)
    table.deal()
    table.decide()
    save(table, "caribbean-stud")
