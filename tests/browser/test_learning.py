"""Strategy cards, reasons and the daily challenge, as a learner meets them."""

import re

from playwright.sync_api import expect

from games.engine.cards import write_cards
from tests.browser.accessibility import assert_accessible
from tests.browser.games import PHONE, dealt
from tests.support.strategy_cards import make_cards


def test_a_hint_leads_to_its_step_on_a_card_that_prints_on_one_sheet(machine):
    machine.game = "deuces-wild"
    make_cards(machine.game)
    machine.open(dealt("full_house", machine.game), coach="show").deal()
    with machine.page.context.expect_page() as opened:
        machine.page.locator("#hint a").click()
    card = opened.value
    expect(card.locator("li:target")).to_contain_text("full house", ignore_case=True)
    assert_accessible(card)
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", card.pdf(format=paper))) == 1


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
    page = open_page(player, **PHONE, permissions=["clipboard-read", "clipboard-write"])
    page.goto("/daily/")
    for number in range(1, 11):
        if number == 4:
            page.reload()
        expect(page.locator("#progress")).to_have_text(f"Hand {number} of 10")
        page.get_by_role("button", name="Check").click()
        page.locator("#next").click()
    page.get_by_role("button", name="Copy it").click()
    expect(page.locator("#copied")).to_have_text("Copied.")
    title, squares, address = page.evaluate("navigator.clipboard.readText()").splitlines()
    assert title.endswith(f": {squares.count('🟩')}/10")
    assert (len(squares), address) == (10, page.url)
