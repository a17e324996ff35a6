"""Strategy cards, reasons and the daily challenge, as a learner meets them."""

import re

import pytest
from playwright.sync_api import expect

from games.engine.cards import write_cards
from tests.browser.accessibility import assert_accessible
from tests.browser.games import PHONE, dealt
from tests.support.strategy_cards import make_cards

pytestmark = pytest.mark.slow


def test_a_hint_leads_to_its_step_on_a_card_that_prints_on_one_sheet(machine, open_page):
    machine.game = "deuces-wild"
    make_cards(machine.game)
    machine.open(dealt("full_house", machine.game), coach="show").deal()
    with machine.page.context.expect_page() as opened:
        machine.page.locator("#hint a").click()
    card = opened.value
    expect(card.locator("li:target")).to_contain_text("full house", ignore_case=True)
    assert_accessible(card)

    for size in ("full", "short"):
        card.goto(f"/deuces-wild/strategy/?size={size}")
        card.emulate_media(media="print")
        expect(card.get_by_text("Four Deuces 1,000")).to_be_visible()
        expect(card.locator("#closeness")).to_contain_text("Its worst hand is")
        for paper in ("A4", "Letter"):
            assert len(re.findall(rb"/Type /Page\b", card.pdf(format=paper))) == 1
    in_german = open_page(locale="de")
    in_german.goto("/deuces-wild/strategy/")
    expect(in_german.get_by_text("Mit einer Zwei")).to_be_visible()
    assert len(re.findall(rb"/Type /Page\b", in_german.pdf(format="Letter"))) == 1


def test_a_hint_names_the_discard_that_makes_its_hand_an_exception(machine):
    def is_king_ten_of_spades_beside_a_nine_and_a_low_spade(top):
        hand = " ".join(sorted(write_cards(top[:5]).split()))
        return re.fullmatch("2[cdh] [3-5]s 9[cdh] Ks Ts", hand)

    machine.game = "jacks-or-better"
    make_cards(machine.game)
    machine.open(is_king_ten_of_spades_beside_a_nine_and_a_low_spade, coach="show").deal()
    reason = r"An exception to the full card’s step \d+\. Throwing away the (9.|[3-5]♠)"
    expect(machine.page.locator("#hint")).to_contain_text(re.compile(reason))


def test_a_mistake_below_the_threshold_does_not_interrupt_but_counts(machine):
    machine.open(dealt("two_pairs"), coach="warn", warnFromCents=500, showAccuracy=True)
    machine.deal_and_wait_for_the_coach()
    machine.draw()
    expect(machine.page.locator("#accuracy")).to_have_text("0/1 best")


def test_the_daily_challenge_survives_a_reload_and_gives_a_result_to_copy(open_page, player):
    clipboard = ["clipboard-read", "clipboard-write"]
    page = open_page(player, **PHONE, permissions=clipboard, reduced_motion="reduce")
    page.goto("/daily/")
    for number in range(1, 11):
        if number == 4:
            page.reload()
        expect(page.locator("#progress")).to_have_text(f"Hand {number} of 10")
        page.locator(".hold").first.click()
        page.get_by_role("button", name="Check").click()
        page.locator("#next").click()
    page.get_by_role("button", name="Copy it").click()
    expect(page.locator("#copied")).to_have_text("Copied.")
    title, squares, address = page.evaluate("navigator.clipboard.readText()").splitlines()
    assert title.endswith(f": {squares.count('🟩')}/10")
    assert (len(squares), address) == (10, page.url)


@pytest.mark.parametrize("address", ["/daily/", "/practice/?game=caribbean-stud&kind=test"])
def test_a_press_that_was_meant_for_next_hand_never_answers_the_new_one(open_page, player, address):
    page, answers = open_page(player), []
    page.on("request", lambda sent: "/answers/" in sent.url and answers.append(sent))
    page.clock.install(time=0)
    page.clock.pause_at(3600)
    page.goto(address)
    decide, progress = page.locator("[data-decision]").first, page.locator("#progress")

    def tap():
        """A phone counts no double clicks, and the button may be under the finger by now."""
        decide.dispatch_event("pointerdown")
        decide.dispatch_event("click")

    def enter():
        page.keyboard.press("Enter")

    def space():
        page.keyboard.press("Space")

    for number, press in enumerate([enter, space, tap], start=1):
        expect(progress).to_contain_text(f"Hand {number} of")
        page.clock.run_for(1100)
        decide.press("Enter")
        expect(page.locator("#next")).to_be_focused()
        page.clock.run_for(500)
        enter()
        expect(progress).to_contain_text(f"Hand {number + 1} of")
        for wait_ms in (0, 50, 600, 600, 600):
            page.clock.run_for(wait_ms)
            press()
        expect(decide).to_be_visible()
        assert len(answers) == number

    # Whoever chooses a card or a move has seen the hand, and does not wait.
    for key in ["f"] if "stud" in address else ["1", "Enter"]:
        page.keyboard.press(key)
    expect(page.locator("#score")).to_contain_text("of 4 right")
