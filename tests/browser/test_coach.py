import re
from fractions import Fraction

import pytest
from playwright.sync_api import expect

from games.engine.caribbean_stud import strength
from tests.browser.games import dealt

pytestmark = pytest.mark.slow


def test_each_game_shows_its_exact_odds_before_any_bet(machine, table):
    odds = machine.open().page.locator("#edge")
    machine.press("Bet Max")
    expect(odds).to_have_text("Pays back 98.1% with best play on 5 coins")
    odds.click()
    expect(odds).to_contain_text("98.0854%")
    machine.press("Clear", "Bet One")
    expect(odds).to_have_text("Pays back 97.6935% with best play on 1 coin")
    expect(table.open().page.locator("#edge")).to_contain_text("House edge 5.2%")


def test_the_coach_is_off_at_first_and_a_hand_can_be_reviewed_afterwards(machine):
    asked = []
    machine.page.on("request", lambda request: asked.append(request.url))
    machine.open(dealt("full_house")).deal()
    machine.draw()
    assert not any("/advice/" in url for url in asked)
    machine.press("Review hand")
    choices = machine.page.locator("#choices")
    expect(choices).to_contain_text("The best play is to hold all five")
    expect(choices.locator("li", has_text="Yours")).to_be_visible()
    machine.press("Show all 32")
    expect(choices.locator("li:visible")).to_have_count(32)


def test_a_warning_gives_the_cost_and_nothing_is_played_until_it_is_answered(machine):
    def pat_flush_without_jokers(top):
        return dealt("flush")(top) and not any(card.is_joker for card in top[:5])

    machine.open(pat_flush_without_jokers, coach="warn").deal_and_wait_for_the_coach()
    machine.deal_button.click()
    warning = machine.page.get_by_role("alertdialog")
    advice = machine.player.get(f"hands/{machine.hand.id}/advice/").json()["choices"]
    evs = {tuple(choice["hold"]): Fraction(choice["ev"]) for choice in advice}
    cost_cents = round(125 * (max(evs.values()) - evs[()]))
    expect(warning).to_contain_text(
        f"Drawing five new cards costs ${cost_cents / 100:.2f} on average"
    )
    machine.page.keyboard.press("Enter")
    expect(warning).to_be_visible()
    machine.page.keyboard.press("Escape")
    expect(warning).to_be_hidden()
    assert machine.hand.is_open
    machine.draw(hold=advice[0]["hold"])


@pytest.mark.parametrize("setting", ["warn", "show"])
def test_the_coach_at_the_table(table, setting):
    table.open(lambda top: strength(top[:5]).category == "pair", coach=setting)
    table.deal_and_wait_for_the_coach()
    if setting == "show":
        expect(table.page.locator("#hint")).to_contain_text(
            "Coach: bet. Betting with a pair or better beats folding here."
        )
    table.press("Fold")
    if setting == "warn":
        table.press("Fold anyway")
    expect(table.headline).to_contain_text("You fold")


def test_the_best_play_is_shown_but_not_made(machine):
    machine.open(dealt("full_house"), coach="show").deal()
    expect(machine.page.locator("#hint")).to_contain_text(
        "Coach: hold all five. A full house beats"
    )
    expect(machine.page.locator(".advised")).to_have_count(5)
    expect(machine.page.locator(".hold[aria-pressed=true]")).to_have_count(0)


def test_the_calculator_takes_picked_or_typed_cards(open_page):
    page = open_page()
    page.goto("/calculator/")
    for card in ("jack of diamonds", "queen of diamonds", "jack of hearts", "joker 1", "joker 2"):
        page.get_by_role("button", name=card, exact=True).click()
    expect(page.locator(".choices li").first).to_contain_text("576/49")

    page.get_by_role("link", name="Caribbean Stud").last.click()
    page.wait_for_load_state()
    page.get_by_label("Or type the cards").fill("a♣, KD jh 8s 2c 2C")
    page.keyboard.press("Enter")
    expect(page.get_by_role("status")).to_contain_text("two of clubs) is there twice")
    page.get_by_label("Or type the cards").fill("a♣, KD jh 8s 2c kh")
    page.keyboard.press("Enter")
    expect(page.locator(".choices li").first).to_contain_text("-3392/3795")


def test_practice_on_ones_own_mistake_is_graded_at_once_and_costs_nothing(open_page, player):
    player.decide(player.deal("five_of_a_kind"), hold=[])
    balance_cents = player.balance_cents
    page = open_page(player)
    page.goto("/statistics/")
    page.get_by_role("link", name="Practise your mistakes").click()
    for holds, grade in [("12", "✗ The best play is to hold all five."), ("12345", "✓ Right")]:
        expect(page.get_by_role("button", name="Hold joker")).to_be_enabled()
        for key in [*holds, "Enter"]:
            page.keyboard.press(key)
        expect(page.locator("#grade")).to_have_text(grade)
        page.get_by_role("button", name="Next hand").click()
    expect(page.locator("#score")).to_have_text("1 of 2 right")
    assert player.balance_cents == balance_cents


def test_removing_a_card_by_key_keeps_the_focus_in_the_calculator(open_page):
    page = open_page()
    page.goto("/calculator/")
    for card in ("ace of spades", "king of spades"):
        page.get_by_role("button", name=card, exact=True).click()
    page.get_by_role("button", name="Remove the ace").focus()
    for then in ("Remove the king of spades", "king of spades"):
        page.keyboard.press("Enter")
        expect(page.get_by_role("button", name=then, exact=True)).to_be_focused()


def test_practice_names_the_bet_that_it_prices(open_page):
    page = open_page()
    page.goto("/practice/")
    expect(page.get_by_role("main")).to_contain_text("Costs are for a $5 bet: 5 × $1.")


def unavailable(route):
    route.fulfill(status=503, json={"detail": "Not just now."}, headers={"Retry-After": "600"})


@pytest.mark.parametrize(
    ("fail", "words"), [(unavailable, "Not just now."), (lambda route: route.abort(), "was lost")]
)
def test_what_cannot_be_fetched_says_so_and_can_be_tried_again(machine, fail, words):
    page = machine.page

    def fails_and_then_shows(go, what):
        page.route(re.compile("/api/.*/(advice|quizzes)/"), fail)
        go()
        expect(page.locator(".loading")).to_contain_text(words)
        retry = page.get_by_role("button", name="Try again").element_handle()
        page.unroute_all()
        # The page also tries again by itself, and takes the button away if that works first.
        retry.evaluate("button => button.isConnected && button.click()")
        expect(what).to_be_visible()
        expect(page.locator(".loading")).to_have_count(0)

    machine.open().play_pat()
    fails_and_then_shows(lambda: machine.press("Review hand"), page.locator("#choices li").first)
    hand = f"/hands/{machine.hand.id}/"
    fails_and_then_shows(lambda: page.goto(hand), page.locator("#choices li").first)
    fails_and_then_shows(lambda: page.goto("/practice/"), page.locator(".spot.up").first)


def test_choices_that_come_late_do_not_open_by_themselves(machine):
    machine.open().play_pat()
    machine.page.route("**/advice/*", lambda route: route.abort(), times=2)
    machine.press("Review hand", "Close")
    expect(machine.page.locator("#choices li")).to_have_count(32)
    expect(machine.page.get_by_role("dialog")).to_be_hidden()
