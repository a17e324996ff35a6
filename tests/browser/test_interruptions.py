"""Whatever interrupts play leads back to the true state, and never to a lost or doubled bet."""

import pytest
from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from games.engine.caribbean_stud import strength
from games.models import Hand
from tests.browser.games import Machine, dealt, ends_in
from tests.support.services import eventually

pytestmark = pytest.mark.slow

PASSWORD = "a long enough phrase"
STOP_IN_THE_SHOWDOWN = """() => {
  const later = setTimeout;
  const hasBegun = () => document.querySelectorAll("#dealer .spot.up").length > 1;
  window.setTimeout = (action, ms) => (hasBegun() ? 0 : later(action, ms));
}"""


def drop_answer(page, path, times=1):
    """The server gets the request, and the page never gets the answer."""

    def drop(route):
        route.fetch()
        route.abort()

    page.route(f"**{path}", drop, times=times)


def test_a_reload_brings_back_the_hand_and_its_holds(machine):
    machine.open().deal()
    cards = machine.faces("#hand")
    machine.holds.nth(2).click()
    machine.page.reload()
    expect(machine.notice).to_contain_text("still open")
    assert machine.faces("#hand") == cards
    expect(machine.credit).to_have_text("$998.75")
    machine.draw()
    assert Hand.objects.get().decision == "hold 2"
    expect(machine.mark).to_have_text("✓ Verified")


def test_the_back_button_shows_what_happened_meanwhile(table, player):
    table.open().deal()
    table.page.get_by_role("link", name="Lobby").click()
    expect(table.page.get_by_role("link", name="Finish your hand")).to_be_visible()
    player.post(f"hands/{table.hand.id}/fold/")
    table.page.go_back()
    expect(table.headline).to_contain_text("You fold")
    expect(table.notice).not_to_be_empty()
    expect(table.credit).to_have_text("$995.00")


def test_a_second_tab_follows_the_first(machine, player):
    machine.open()
    second = Machine(machine.page.context.new_page(), player).open()
    machine.deal()
    expect(second.notice).to_contain_text("another tab")
    assert second.faces("#hand") == machine.faces("#hand")
    second.draw()
    expect(machine.mark).to_have_text("✓ Verified")
    expect(machine.credit).to_have_text(f"${player.balance_cents / 100:,.2f}")
    assert Hand.objects.count() == 1
    expect(machine.alarm).to_be_empty()


def test_a_page_behind_another_device_takes_no_second_bet_and_no_second_decision(machine, player):
    machine.open()
    hand = player.bet(coins=2).json()
    machine.deal()
    expect(machine.notice).to_contain_text("No bet was taken")
    expect(machine.bet).to_have_text("Bet 2 × 25¢$0.50")
    player.decide(hand, hold=[0])
    machine.draw(hold=[1])
    expect(machine.notice).to_contain_text("already finished")
    assert machine.faces("#hand") == Hand.objects.get().cards.split()
    expect(machine.alarm).to_be_empty()


def test_an_expired_sign_in_leads_back_to_the_hand(machine, player):
    machine.open().deal()
    machine.holds.nth(0).click()
    player.user.set_password(PASSWORD)
    player.user.save()
    Session.objects.all().delete()
    machine.deal_button.click()
    expect(machine.notice).to_contain_text("sign-in has expired")
    machine.press("Sign in")
    machine.page.locator("[name=login]").fill("player")
    machine.page.locator("[name=password]").fill(PASSWORD)
    machine.press("Sign In")
    machine.wait_for_the_draw()
    machine.draw()
    assert Hand.objects.get().decision == "hold 0"


def test_answers_dropped_after_the_server_acted_are_asked_for_again(machine):
    machine.open(dealt("three_of_a_kind"))
    drop_answer(machine.page, "/hands/", times=None)
    machine.press("Bet Max", "Deal")
    expect(machine.notice).to_contain_text("connection was lost")
    machine.page.unroute_all(behavior="wait")
    drop_answer(machine.page, "/draw/")
    machine.wait_for_the_draw()
    machine.draw(hold=range(5))
    expect(machine.mark).to_have_text("✓ Verified")
    expect(machine.credit).to_have_text("$1,001.25")
    assert (Hand.objects.count(), machine.player.balance_cents) == (1, 1001_25)


@pytest.mark.parametrize(("arrives", "words"), [(True, "still open"), (False, "nothing was taken")])
def test_a_reload_while_a_bet_has_no_answer(machine, arrives, words):
    machine.open()
    if arrives:
        drop_answer(machine.page, "/hands/", times=None)
    else:
        machine.page.route("**/hands/", lambda route: route.abort())
    machine.press("Bet Max", "Deal")
    expect(machine.notice).to_contain_text("connection was lost")
    machine.page.reload()
    expect(machine.notice).to_contain_text(words)
    assert Hand.objects.count() == arrives


def test_after_hands_on_another_device_the_newest_is_shown_as_hearsay(machine, player):
    machine.open()
    *_, newest = (player.decide(player.bet().json()).json() for _ in range(3))
    machine.open()
    expect(machine.mark).to_have_text("✓ Record verified")
    assert machine.faces("#hand") == newest["cards"]


def test_a_late_look_at_the_seat_does_not_undo_a_deal(machine):
    machine.open()
    held = []
    machine.page.route(
        "**/double-joker/", lambda route: held.append((route, route.fetch())), times=1
    )
    machine.page.evaluate("dispatchEvent(new Event('online'))")
    eventually(lambda: machine.page.wait_for_timeout(20) or held)
    machine.deal()
    route, before_the_deal = held[0]
    route.fulfill(response=before_the_deal)
    machine.page.wait_for_timeout(300)
    expect(machine.deal_button).to_have_attribute("data-next", "draw")
    expect(machine.credit).to_have_text("$998.75")


def test_a_refill_whose_answer_is_lost_still_shows(machine, player):
    player.set_balance(10)
    drop_answer(machine.open().page, "/refill/")
    machine.press("Refill")
    expect(machine.credit).to_have_text("$1,000.00")


def test_a_result_that_was_not_seen_before_a_reload_is_shown_once_and_counted(table):
    table.open(ends_in("dealer_wins"), speed="normal").deal()
    table.page.evaluate(STOP_IN_THE_SHOWDOWN)
    with table.page.expect_response("**/bet/"):
        table.press("Bet $10")
    expect(table.page.locator("#dealer .spot.up")).not_to_have_count(1)
    expect(table.page.locator("#net")).to_have_text("$0.00")  # which would give the result away
    table.page.reload()
    expect(table.headline).to_have_text("Dealer wins: you lose $15")
    expect(table.page.locator("#net")).to_have_text("−$15.00")
    table.page.reload()
    expect(table.headline).to_contain_text("Place your ante")


def test_a_win_that_was_not_seen_on_the_machine_is_shown_and_paid(machine):
    machine.open(dealt("straight"), speed="normal").deal()
    for place in range(5):
        machine.holds.nth(place).click()
    machine.page.evaluate("window.setTimeout = () => {}")  # so that the cards never stop turning
    with machine.page.expect_response("**/draw/") as answer:
        machine.deal_button.click()
    answer.value.finished()
    machine.page.wait_for_timeout(200)
    machine.page.reload()
    expect(machine.headline).to_have_text("Straight pays $3.75")
    expect(machine.page.locator("#pile .coin")).to_have_count(15)


def test_the_net_result_counts_each_hand_once_wherever_it_was_finished(table, player):
    table.open(lambda top: strength(top[:5]).category == "pair", coach="warn")
    table.deal_and_wait_for_the_coach()
    table.press("Fold")
    expect(table.page.get_by_role("alertdialog")).to_be_visible()
    player.post(f"hands/{table.hand.id}/fold/")
    table.press("Fold anyway")
    expect(table.mark).to_be_visible()
    expect(table.page.locator("#net")).to_have_text("−$5.00")
    player.play("flush")
    table.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(table.page.locator("#net")).to_have_text("−$1.25")


def test_holds_follow_to_a_second_tab(machine, player):
    machine.open().deal()
    second = Machine(machine.page.context.new_page(), player).open()
    for place in (0, 3):
        machine.holds.nth(place).click()
    expect(second.page.locator(".tag")).to_have_text(["Held", "", "", "Held", ""])
    second.draw()
    assert Hand.objects.get().decision == "hold 0 3"


def test_cards_held_in_another_tab_while_the_coach_warns_are_not_thrown_away(machine):
    machine.open(dealt("flush"), coach="warn").deal_and_wait_for_the_coach()
    other = Machine(machine.page.context.new_page(), machine.player).open()
    machine.press("Draw")
    expect(machine.button("Play it anyway")).to_be_visible()
    other.holds.first.click()
    expect(machine.button("Play it anyway")).to_be_hidden()
    assert machine.hand.is_open
