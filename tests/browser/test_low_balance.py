"""A refill is offered only when it would be given, and a notice goes when it is no longer true."""

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from accounts.models import Wallet
from accounts.services import time_outs
from tests.browser.games import PHONE, Machine, Table

pytestmark = pytest.mark.slow

OBSTACLES = {
    "once in 24 hours": lambda player: Wallet.objects.update(refilled_at=timezone.now()),
    "taking a time-out": lambda player: time_outs.begin(player.user.pk, 1),
    "is suspended": lambda player: Wallet.objects.update(is_suspended=True),
}


@pytest.mark.parametrize("reason", OBSTACLES)
def test_a_refill_that_would_be_refused_is_not_offered(machine, player, reason):
    player.set_balance(10)
    page = machine.page
    page.goto("/")
    expect(page.get_by_role("link", name="Refill")).to_be_visible()
    OBSTACLES[reason](player)
    for path in ("/", "/account/"):
        page.goto(path)
        expect(page.locator("a, button").filter(has_text="Refill")).to_have_count(0)
    for game, bet in [(machine, "Bet One"), (Table(page, player), "Add a $1 chip")]:
        game.open().press(bet)
        expect(game.notice).to_contain_text("and you have $0.10. You")
        expect(game.notice).to_contain_text(reason)
        expect(game.button("Refill")).to_have_count(0)


def test_an_open_hand_in_the_other_game_is_named_in_place_of_the_refill(machine, player):
    player.deal("push")
    player.set_balance(10)
    expect(machine.open().notice).to_contain_text("Finish your open hand of")


def test_the_offer_leaves_the_menu_free_on_a_phone(open_page, player):
    player.set_balance(10)
    machine = Machine(open_page(player, **PHONE), player).open()
    expect(machine.button("Refill")).to_be_visible()
    machine.button("Options and help").tap(timeout=5000)
    expect(machine.page.get_by_role("dialog")).to_be_visible()


def test_the_notice_of_a_bet_too_large_goes_with_a_smaller_one(machine, player):
    player.set_balance(20_00)
    machine.open().press("Larger coin", "Larger coin", "Larger coin", "Bet Max")
    expect(machine.notice).to_contain_text("That bet needs $25.00")
    expect(machine.button("Refill")).to_be_visible()
    machine.press("Bet One")
    expect(machine.notice).to_be_empty()


def test_a_refill_in_one_tab_takes_the_offer_from_the_other(machine):
    machine.player.set_balance(10)
    other = Machine(machine.open().page.context.new_page(), machine.player).open()
    expect(machine.notice).to_contain_text("Refill")
    other.press("Refill")
    expect(machine.credit).to_have_text("$1,000.00")
    expect(machine.notice).to_be_empty()
