"""Practice has the machine's own cards, keys and pace."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.games import PHONE

pytestmark = pytest.mark.slow

DEAL_MS = 750  # at normal speed, from the press that turns the last hand down
COUNT_SOUNDS = """{
  window.sounds = 0;
  const { start } = AudioBufferSourceNode.prototype;
  AudioBufferSourceNode.prototype.start = function (...given) {
    if (this.context instanceof AudioContext) window.sounds++;
    start.apply(this, given);
  };
}"""


def with_the_clock_stopped(page, address, **options):
    for name, value in options.items():
        page.add_init_script(f"localStorage['casino:option:{name}'] = '{json.dumps(value)}'")
    page.clock.install(time=0)
    page.clock.pause_at(3600)
    page.goto(address)
    expect(page.locator("#wager")).not_to_be_empty()
    return page


def answer_and_deal(page, *typed_ahead):
    page.keyboard.press("Enter")
    expect(page.locator("#next")).to_be_visible()
    page.clock.run_for(500)
    for key in ["Enter", *typed_ahead]:
        page.keyboard.press(key)


def test_a_hand_is_dealt_and_named_as_at_the_machine_and_takes_keys_typed_ahead(open_page, player):
    player.decide(player.deal("full_house"), hold=[])
    page = with_the_clock_stopped(open_page(player), "/practice/?kind=mistakes")
    up = page.locator(".spot.up")
    expect(up).to_have_count(1)
    page.clock.run_for(DEAL_MS)
    expect(up).to_have_count(5)
    expect(page.locator("#headline b")).to_have_text("Full House")

    # No card is held, and nothing is waited for but the deal.
    answer_and_deal(page, *"12345", "Enter")
    expect(up).to_have_count(0)
    page.clock.run_for(DEAL_MS)
    expect(page.locator("#score")).to_have_text("1 of 2 right")


def test_at_instant_speed_a_hand_waits_only_for_a_double_press_to_end(open_page):
    page = with_the_clock_stopped(open_page(), "/practice/", speed="instant")
    draw = page.get_by_role("button", name="Draw")
    expect(page.locator(".spot.up")).to_have_count(5)
    page.clock.run_for(450)
    expect(draw).to_be_disabled()
    page.clock.run_for(50)
    expect(draw).to_be_enabled()


def test_a_press_during_the_deal_is_not_kept_for_the_new_hand(open_page, player):
    page = with_the_clock_stopped(open_page(player), "/daily/")
    page.clock.run_for(DEAL_MS)
    page.keyboard.press("1")  # after which the next Enter may be queued
    page.get_by_role("button", name="Draw").dispatch_event("click")
    expect(page.locator("#next")).to_be_visible()
    page.clock.run_for(500)
    page.locator("#next").dispatch_event("click")
    page.keyboard.press("Enter")
    page.clock.run_for(3000)
    expect(page.get_by_role("button", name="Draw")).to_be_enabled()
    expect(page.locator("#progress")).to_have_text("Hand 2 of 10")


@pytest.mark.parametrize("address", ["/practice/", "/practice/?game=caribbean-stud", "/daily/"])
def test_the_cards_and_the_keys_are_in_view_on_a_small_phone(open_page, player, address):
    page = open_page(player, **PHONE | {"viewport": {"width": 360, "height": 560}})
    page.goto(address)
    expect(page.locator("#practice .spot.up").first).to_be_visible()
    expect(page.locator("#practice")).to_be_in_viewport(ratio=1)


def test_a_hold_sounds_and_the_sound_has_the_games_own_key(open_page):
    page = open_page()
    page.add_init_script(COUNT_SOUNDS)
    page.goto("/practice/")
    page.locator(".hold").first.click()
    page.wait_for_function("() => window.sounds > 0")
    page.keyboard.press("s")
    expect(page.get_by_role("button", name="Mute")).to_have_attribute("aria-pressed", "true")
