"""Every control of the machine, and how it tells a result."""

import re

import pytest
from playwright.sync_api import expect

from games.engine.double_joker import category
from games.models import Hand
from tests.browser.games import PHONE, PHONE_ON_ITS_SIDE, Machine, dealt
from tests.support.expected import PRIZES

pytestmark = pytest.mark.slow


def test_the_pay_table_shows_all_five_columns_and_lights_the_bets(machine):
    machine.open()
    rows = machine.page.locator("#pay-table tbody tr").all()
    shown = [[int(n) for n in row.locator("td:visible").all_inner_texts()] for row in rows]
    assert shown == list(PRIZES.values())[:10]
    machine.press("Bet One", "Bet One")
    expect(machine.page.locator("#pay-table .lit")).to_have_text([str(row[1]) for row in shown])


def test_the_slot_the_coin_and_bet_one_each_put_in_a_coin_up_to_five(machine):
    machine.open()
    expect(machine.deal_button).to_be_disabled()
    for coins, name in enumerate(["Coin slot", "Put in a 25¢ coin", "Bet One"], start=1):
        machine.press(name)
        expect(machine.bet).to_contain_text(f"{coins} × 25¢")
    expect(machine.deal_button).to_be_enabled()
    machine.button("Coin slot").click(click_count=4, force=True)
    expect(machine.bet).to_have_text("Bet 5 × 25¢$1.25")
    expect(machine.credit).to_have_text("$998.75")


def test_clear_hands_the_coins_back_and_bet_max_does_not_deal(machine):
    machine.open().press("Bet One", "Bet Max")
    expect(machine.bet).to_have_text("Bet 5 × 25¢$1.25")
    machine.press("Clear")
    expect(machine.credit).to_have_text("$1,000.00")
    expect(machine.deal_button).to_be_disabled()
    assert not Hand.objects.exists()


def test_changing_the_coin_hands_back_the_coins_and_is_locked_during_a_hand(machine):
    machine.open()
    expect(machine.button("Smaller coin")).to_be_disabled()
    for value, cents in [("50¢", 50), ("$1", 100), ("$5", 500)]:
        machine.press("Bet One", "Larger coin")
        expect(machine.page.locator("#coin-value")).to_have_text(value)
        drawing = machine.page.locator("#coin use").first
        expect(drawing).to_have_attribute("href", re.compile(f"#coin-{cents}$"))
        expect(machine.bet).to_have_text("Bet $0.00")
    machine.press("Smaller coin")
    machine.deal()
    for name in ("Smaller coin", "Larger coin", "Coin slot", "Clear", "Bet Max", "Repeat"):
        expect(machine.button(name)).to_be_disabled()
    assert machine.hand.stake_cents == 5_00


def test_repeat_puts_in_the_last_bet_also_after_a_reload(machine):
    machine.open()
    expect(machine.button("Repeat")).to_be_disabled()
    machine.press("Larger coin", "Bet One", "Bet One", "Deal")
    machine.wait_for_the_draw()
    machine.draw()
    expect(machine.deal_button).to_be_disabled()
    machine.page.reload()
    machine.press("Larger coin", "Repeat")
    expect(machine.bet).to_have_text("Bet 2 × 50¢$1.00")


def test_a_card_or_its_button_holds_and_releases_and_the_rest_are_replaced(machine):
    machine.open().deal()
    before = machine.faces("#hand")
    for target in (machine.cards.nth(0), machine.holds.nth(2), machine.holds.nth(3)):
        target.click()
    machine.cards.nth(3).click()
    expect(machine.page.locator(".tag")).to_have_text(["Held", "", "Held", "", ""])
    machine.draw()
    after = machine.faces("#hand")
    assert [old == new for old, new in zip(before, after, strict=True)] == [1, 0, 1, 0, 0]
    assert after == machine.hand.cards.split()


def test_a_hold_shows_in_the_same_frame(machine):
    machine.open().deal()
    held = "spot => { spot.click(); return spot.querySelector('.tag').textContent }"
    assert machine.cards.first.evaluate(held) == "Held"


def test_a_win_flashes_drops_coins_and_counts_up(machine):
    four_with_a_joker = dealt("four_of_a_kind")
    machine.open(
        lambda top: four_with_a_joker(top) and "X1" in top[:5] and "X2" not in top[:5],
        speed="normal",
    )
    machine.deal()
    row = machine.page.locator("#pay-table [aria-current=true]")
    expect(row).to_contain_text("Four of a Kind")
    machine.draw(hold=range(5))
    seconds_a_flash = "cell => parseFloat(getComputedStyle(cell).animationDuration)"
    assert row.locator("th").evaluate(seconds_a_flash) >= 1 / 3
    expect(machine.page.locator("#pile .coin")).to_have_count(28)
    expect(machine.win).to_have_text("$10.00")
    expect(machine.credit).to_have_text("$1,008.75")

    cards = machine.hand.cards.split()
    rank = max((card[0] for card in cards), key=lambda r: sum(c[0] == r for c in cards))
    stood_for = machine.cards.nth(cards.index("X1")).locator(".note")
    expect(stood_for).to_contain_text(f"as {rank.replace('T', '10')}")
    expect(machine.page.locator("#announcer")).to_contain_text("Four of a Kind, pays $10.00")


def test_two_pairs_flashes_and_drops_its_coins_with_no_fanfare(machine):
    machine.open(dealt("two_pairs"), speed="fast").play_pat()
    expect(machine.headline).to_have_text("Two Pairs bet returned")
    expect(machine.credit).to_have_text("$1,000.00")
    expect(machine.page.locator("#pay-table .paying th")).to_have_css("animation-name", "prize")
    expect(machine.page.locator("#pile .coin")).to_have_count(5)
    expect(machine.page.locator("#fanfare *, #banner *")).to_have_count(0)


def test_a_lone_pair_is_told_that_pairs_do_not_pay(machine):
    machine.open(lambda top: category(top[:5]) == "nothing" and "X2" in top[:5]).play_pat()
    expect(machine.headline).to_contain_text("pairs do not pay here")


def test_a_kept_bet_deals_again_and_the_first_coin_starts_a_new_one(machine):
    machine.open(keepBet=True).play_pat()
    machine.deal_button.click()
    machine.wait_for_the_draw()
    machine.draw()
    assert [hand.units for hand in Hand.objects.all()] == [5, 5]
    machine.press("Bet One")
    expect(machine.bet).to_have_text("Bet 1 × 25¢$0.25")


def test_too_little_money_offers_the_refill(machine, player):
    player.set_balance(10)
    machine.open().press("Bet One")
    expect(machine.notice).to_contain_text("needs $0.25, and you have $0.10")
    machine.press("Refill")
    expect(machine.credit).to_have_text("$1,000.00")


def test_a_hand_by_keyboard_alone(machine):
    keyboard = machine.open().page.keyboard
    for key in ("m", "c", "+", "=", "-", "b", "B", "Enter"):
        keyboard.press(key)
    machine.wait_for_the_draw()
    for key in ("1", "2", "5", "2", "Space"):
        keyboard.press(key)
    expect(machine.mark).to_have_text("✓ Verified")
    assert (machine.hand.stake_cents, machine.hand.decision) == (1_00, "hold 0 4")
    expect(machine.button("Repeat")).to_be_enabled()
    keyboard.press("r")
    expect(machine.bet).to_have_text("Bet 2 × 50¢$1.00")


@pytest.mark.parametrize("focused", [False, True])
def test_a_held_down_key_plays_one_step(machine, focused):
    machine.open().press("Bet One")
    if focused:
        machine.deal_button.focus()
    machine.page.keyboard.down("Enter")
    machine.wait_for_the_draw()
    machine.page.keyboard.down("Enter")
    machine.page.wait_for_timeout(400)
    assert machine.hand.is_open


def test_a_slow_double_click_plays_one_step(machine):
    machine.open().press("Bet One", "Deal")
    machine.wait_for_the_draw()
    machine.page.mouse.down(click_count=2)
    machine.page.mouse.up(click_count=2)
    machine.page.wait_for_timeout(400)
    assert machine.hand.is_open


@pytest.mark.parametrize("phone", [PHONE, PHONE_ON_ITS_SIDE], ids=["upright", "on its side"])
def test_a_hand_by_touch(open_page, player, phone):
    machine = Machine(open_page(player, **phone), player).open()
    machine.button("Coin slot").tap()
    machine.deal_button.tap()
    machine.wait_for_the_draw()
    machine.cards.nth(1).tap()
    machine.holds.nth(4).tap()
    machine.deal_button.tap()
    expect(machine.mark).to_have_text("✓ Verified")
    assert machine.hand.decision == "hold 1 4"


def test_double_joker_shows_all_five_columns_on_the_smallest_phones_too(open_page, player):
    page = Machine(open_page(player, **PHONE), player).open().page
    for width, height in [(320, 504), (568, 260)]:
        page.set_viewport_size({"width": width, "height": height})
        expect(page.locator("#pay-table td:visible")).to_have_count(50)


def test_mute_and_the_four_colour_deck_are_remembered(machine):
    machine.page.add_init_script("""
        window.notes = 0;
        const start = AudioScheduledSourceNode.prototype.start;
        AudioScheduledSourceNode.prototype.start = function (at) { notes++; start.call(this, at) };
    """)
    machine.open(lambda top: top[0].endswith("d")).press("Bet One")
    machine.page.wait_for_function("() => notes > 0")
    machine.press("Mute", "Options and help")
    machine.page.get_by_label("Four-colour deck").check()
    machine.page.reload()
    machine.deal()
    assert machine.page.evaluate("notes") == 0
    expect(machine.cards.first.locator(".face")).to_have_css("color", "rgb(11, 87, 208)")


def test_with_reduced_motion_nothing_moves(open_page, player):
    machine = Machine(open_page(player, reduced_motion="reduce"), player)
    machine.open(dealt("full_house"), speed="normal").play_pat()
    assert machine.page.evaluate("document.getAnimations().length") == 0
    assert machine.credit.inner_text() == "$1,005.00"


def test_keys_pressed_while_the_cards_turn_are_not_lost(machine):
    keyboard = machine.open(speed="fast").page.keyboard
    machine.keep_waiting_keys()
    for key in ("m", "Enter"):
        keyboard.press(key)
    expect(machine.holds.last).to_be_enabled()
    keyboard.press("5")
    machine.wait_for_the_draw()
    for key in ("Enter", "r"):
        keyboard.press(key)
    expect(machine.headline).to_contain_text("Press deal")
    assert Hand.objects.get().decision == "hold 4"
