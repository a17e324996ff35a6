import pytest
from playwright.sync_api import expect

from accounts.services import names
from games.jackpot.models import Meter
from tests.browser.accessibility import assert_accessible
from tests.browser.games import FIRST_SEED_IS_ZEROS, PHONE, Table
from tests.support.players import Player
from tests.support.side_bets import plant, side_bet

pytestmark = pytest.mark.slow


def table_with(category, page, player):
    plant(player, category)
    page.add_init_script(FIRST_SEED_IS_ZEROS)
    table = Table(page, player).open(coach="warn")
    expect(table.button("$1 side bet")).to_be_enabled()
    return table


def test_the_spot_is_off_until_pressed_and_rebet_keeps_it(open_page, player):
    table = table_with("flush", open_page(player), player)
    spot = table.button("$1 side bet")
    expect(spot).to_have_attribute("aria-pressed", "false")
    expect(table.page.locator("#side-label")).to_have_text("Side bet pays back 39%")
    table.page.keyboard.press("j")
    expect(table.notice).to_contain_text("a poor bet until the meter reaches $218,047.37")
    expect(table.credit).to_have_text("$999.00")
    table.deal()
    expect(table.headline).to_contain_text("Side bet paid $50")
    expect(table.credit).to_have_text("$1,044.00")
    table.decide()
    expect(table.mark).to_have_text("✓ Verified")
    expect(table.page.locator("#side-label")).to_have_text("Flush: $50")
    expect(spot).to_have_attribute("aria-pressed", "false")
    table.press("Rebet")
    expect(spot).to_have_attribute("aria-pressed", "true")
    table.press("Clear")
    expect(spot).to_have_attribute("aria-pressed", "false")


def test_the_odds_and_the_side_bets_terms_are_one_tap_away(open_page, player):
    table = Table(open_page(player, **PHONE), player).open()
    table.button("Odds").tap()
    dialog = table.page.get_by_role("dialog")
    for words in ("Royal Flush 100 to 1", "$1 to $100", "Full House $100", "39.16%", "$218,047.37"):
        expect(dialog).to_contain_text(words)
    assert_accessible(table.page)


def test_a_side_bet_that_loses_says_nothing_until_the_hand_is_over(open_page, player):
    table = table_with("pair", open_page(player), player)
    table.press("$1 side bet")
    table.deal()
    expect(table.headline).to_have_text("Bet $10 or fold?")
    expect(table.page.locator("#side-label")).to_have_text("Side bet")
    expect(table.page.locator("#announcer")).not_to_contain_text("ide bet")
    table.decide()
    expect(table.page.locator("#side-label")).to_have_text("Side bet lost")


def test_the_table_hears_of_a_jackpot_and_then_the_name_that_the_winner_gives(open_page, player):
    other = Player("other")
    watcher = Table(open_page(other), other).open().page
    table = table_with("royal_flush", open_page(player, **PHONE), player)
    table.press("$1 side bet")
    table.keep_passing_messages()
    table.deal()
    expect(table.page.locator(".banner")).to_have_text("Jackpot $10,000.60")
    expect(watcher.locator("#news")).to_contain_text("A player has won $10,000.60 with a royal")
    table.page.reload()
    names.rename(player.user.pk, "Newer")
    table.press("Tell the table")
    expect(table.page.get_by_label("Who has won?")).to_have_value("Newer")
    table.page.get_by_label("Who has won?").fill("<b>Zoë</b>")
    assert_accessible(table.page)
    table.press("Tell them")
    expect(watcher.locator("#news")).to_contain_text("<b>Zoë</b>")
    expect(table.page.locator("#news")).to_be_empty()


def test_the_lobbys_meter_climbs_as_others_play(open_page, player):
    page = open_page()
    page.goto("/")
    expect(page.locator("#jackpot-meter")).to_have_text("$10,000.00")
    side_bet(player, "pair")
    expect(page.locator("#jackpot-meter")).to_have_text("$10,000.60")


def test_a_prize_that_is_short_by_a_cent_does_not_verify(open_page, player):
    def short_change(route):
        answer = route.fetch().json()
        answer["side_bet"]["payout_cents"] -= 1
        route.fulfill(json=answer)

    table = table_with("straight_flush", open_page(player), player)
    table.page.route("**/games/caribbean-stud/hands/", short_change)
    table.press("$1 side bet")
    table.deal()
    table.decide()
    expect(table.mark).to_have_text("✗ Not verified")


def test_a_closed_side_bet_leaves_the_felt(table):
    table.open().press("$1 side bet")
    Meter.objects.update(is_open=False)
    expect(table.page.locator("#jackpot")).to_be_hidden()
    expect(table.button("$1 side bet")).to_be_hidden()
    table.deal()
    assert not table.hand.has_a_side_bet
