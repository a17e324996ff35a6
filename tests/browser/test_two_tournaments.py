"""The game's page says where each hand counts, and how a tournament ended."""

import re

import pytest
from playwright.sync_api import expect

from core.money import dollars
from games.engine.double_joker import category
from tests.browser.accessibility import assert_accessible
from tests.browser.games import PHONE, Machine
from tests.support.players import MACHINE, Player, find_salt
from tests.support.tournaments import Hosted

pytestmark = pytest.mark.slow


def play_the_set_bet(machine):
    machine.deal_button.click()
    machine.wait_for_the_draw()
    machine.draw()


def test_a_player_switches_between_tournaments_and_leaves_when_short(open_page, player):
    host = Player("host", "manager")
    big, small = Hosted(host, name="Big", unit="5"), Hosted(host, name="Small", hands=1, coins=1)
    player.deal("nothing", coin_cents=500)
    player.client.post(big.url)
    machine = Machine(page := open_page(player, **PHONE), player).open()
    strip, told = page.locator("#tournament"), page.locator("#suggestion")
    expect(strip).to_contain_text("This hand does not count")
    machine.draw()
    expect(strip).to_contain_text("100 hands to go")

    page.goto(small.url)
    machine.press("Enter and play")
    expect(strip).to_contain_text("Small")
    expect(machine.bet).to_contain_text("$0.25")
    play_the_set_bet(machine)
    expect(told).to_contain_text("That was your last hand. You are also in")
    expect(told).to_contain_text("where hands at 5 × $5 count")
    machine.press("Switch to it")
    expect(strip).to_contain_text("Big")
    expect(machine.bet).to_contain_text("$25.00")

    player.set_balance(24_00)
    page.reload()
    expect(told).to_contain_text("You have too little for this tournament’s bet. Refill to play on")
    machine.press("Refill")
    expect(machine.notice).to_contain_text("Refilled")
    player.set_balance(24_00)
    page.reload()
    expect(told).to_contain_text("If you leave it, you keep your score")
    page.locator("#entries-opener").click()
    page.get_by_text("Leave this tournament").click()
    assert_accessible(page)
    machine.press("Leave for good")
    expect(strip).to_contain_text("All hands played")
    machine.deal()
    expect(strip).to_contain_text("This hand does not count")


def test_a_phone_is_told_of_the_end_and_the_prize_beside_the_new_balance(open_page, player):
    night, rival = Hosted(Player("host", "manager"), prize_1="$180"), Player("rival")
    night.enter(player)
    night.enter(rival)
    player.play("flush")
    rival.plant(MACHINE, find_salt(MACHINE, "seed", lambda top: category(top[:5]) == "flush"))
    rival.decide(rival.bet().json())
    standings = open_page(player)
    standings.goto(night.url)
    expect(standings.locator("#own")).to_contain_text("1st of 2")
    night.do("end")
    night.confirm()
    expect(standings.locator("#own")).to_contain_text("Your prize of $90.00 has been paid.")
    assert standings.locator(".purse b").text_content() == dollars(player.balance_cents)

    machine = Machine(open_page(player, **PHONE), player, "deuces-wild").open()
    told = machine.page.locator("#suggestion")
    expect(told).to_contain_text("You finished joint 1st. Your prize of $90.00 has been paid.")
    told.get_by_label("Dismiss").click()
    machine.open()
    expect(told).to_be_empty()


def test_an_entrant_with_no_hands_shares_nobodys_place(open_page, player):
    night = Hosted(Player("host", "manager"))
    night.enter(Player("absent"), player)
    player.play("nothing")
    night.do("end")
    night.confirm()
    (page := open_page(player, **PHONE)).goto(night.url)
    expect(page.locator("#own")).to_have_text("You finished 1st of 2, with $0.00.")
    Machine(page, player).open()
    expect(page.locator("#suggestion")).to_contain_text("You finished 1st.")


def test_an_open_page_follows_what_is_done_on_another_device(machine, player):
    host = Player("host", "manager")
    first, second = Hosted(host, name="First", hands=2), Hosted(host, name="Second")
    strip = machine.open().page.locator("#tournament")
    first.enter(player)
    machine.press("Bet Max", "Deal")
    expect(strip).to_contain_text("1 hand to go")
    second.enter(player)
    machine.wait_for_the_draw()
    machine.draw()
    first.leave(player)
    expect(strip).to_contain_text("You have left")
    machine.deal()
    expect(strip).to_contain_text(re.compile("This hand counts in .Second"))
