"""From a friend's link to a first hand, and what the games do for someone new."""

import pytest
from playwright.sync_api import expect

from accounts.models import User
from games.engine.caribbean_stud import strength
from tests.browser.accessibility import assert_accessible
from tests.browser.forms import send
from tests.browser.games import PHONE, Machine, Table, dealt
from tests.support.players import PASSWORD, Player

pytestmark = pytest.mark.slow


def holding(made):
    return lambda top: strength(top[:5]).category == made


@pytest.mark.parametrize(
    ("game", "bet", "row"), [(Machine, "Bet Max", "#hand"), (Table, "Add a $1 chip", "#player")]
)
def test_three_taps_from_a_link_to_cards_and_signing_up_keeps_the_hand(open_page, game, bet, row):
    page = open_page(**PHONE)
    playing = game(page, None)
    page.goto(f"/{game.game}/")
    for name in ("Play now", bet, "Deal"):
        expect(playing.button(name)).to_be_in_viewport(ratio=1)
        playing.button(name).tap()
    expect(page.locator(f"{row} .spot.up")).to_have_count(5)
    cards = playing.faces(row)

    page.goto("/accounts/signup/")
    send(page, username="Zoë Smith", email="zoe@example.org", password1=PASSWORD)
    expect(page.locator(".errorlist")).to_contain_text("Try zoe_smith.")
    page.get_by_role("button", name="Show").tap()
    expect(page.locator("[name=password1][type=text]")).to_have_value(PASSWORD)
    send(page, username="zoe_smith", display_name="Zoë Smith")
    expect(page.get_by_role("banner")).to_contain_text("Zoë Smith")

    elsewhere = open_page()
    elsewhere.goto(f"/accounts/login/?next=/{game.game}/")
    send(elsewhere, check=False, login="zoe_smith", password=PASSWORD)
    expect(elsewhere.locator(f"{row} .spot.up")).to_have_count(5)
    assert game(elsewhere, None).faces(row) == cards
    assert User.objects.count() == 1


def test_play_is_above_the_fold_and_the_links_are_one_row(open_page, player):
    player.play("flush")
    for who in (None, player):
        page = open_page(who, **PHONE)
        page.goto("/")
        expect(page.locator(".offer .primary").first).to_be_in_viewport(ratio=1)
        assert len({link.bounding_box()["y"] for link in page.locator("nav a").all()}) == 1
    expect(page.locator(".left-off")).to_contain_text("You last played Double Joker.")
    expect(page.locator(".best-hands li")).to_contain_text(["Flush paid $5"])


def test_three_hints_lead_through_a_first_hand_and_do_not_come_back(machine):
    tip = machine.open().page.locator("#tip")
    expect(tip).to_contain_text("Bet Max")
    machine.deal()
    expect(tip).to_contain_text("cards to keep")
    machine.holds.first.click()
    expect(tip).to_contain_text("Draw replaces")
    machine.draw()
    expect(tip).to_be_empty()
    machine.open().deal()
    expect(tip).to_be_empty()


def test_two_hints_lead_through_stud(table):
    tip = table.open().page.locator("#tip")
    expect(tip).to_contain_text("tap a chip")
    table.deal()
    expect(tip).to_contain_text("or fold")
    table.decide()
    table.deal()
    expect(tip).to_be_empty()


def test_someone_who_has_played_gets_no_hint_but_the_grey_deal_still_points_at_the_coin(machine):
    machine.player.play("nothing")
    tip = machine.open().page.locator("#tip")
    expect(tip).to_be_empty()
    machine.keep_passing_messages()
    machine.deal_button.click(force=True)
    expect(tip).to_have_text("Put in a coin first.")
    expect(machine.page.locator(".pointed-at")).to_have_id("coin")
    machine.press("Bet One")
    expect(tip).to_be_empty()


@pytest.mark.parametrize(
    ("game", "cards", "move", "said"),
    [
        (Machine, dealt("four_of_a_kind"), "Draw", "You have a winner: Four of a Kind."),
        (Table, holding("pair"), "Fold", "You have a good hand: Pair of"),
    ],
)
def test_giving_up_a_good_hand_asks_first(open_page, player, game, cards, move, said):
    playing = game(page := open_page(player, **PHONE), player).open(cards, askFirst=True)
    playing.deal()
    playing.press(move)
    expect(page.get_by_role("alertdialog")).to_contain_text(said)
    assert_accessible(page)
    page.get_by_label("Always ask").uncheck()
    playing.press("Think again")
    assert playing.hand.is_open
    playing.press(move)
    expect(playing.mark).to_be_visible()


def test_drawing_five_to_a_hand_that_pays_nothing_does_not_ask(machine):
    machine.open(dealt("nothing"), askFirst=True).deal()
    machine.draw()


def test_folding_less_than_a_pair_does_not_ask(table):
    table.open(holding("high_card"), askFirst=True).deal()
    table.decide("Fold")


def test_keeping_the_bet_and_the_coach_are_offered_once_after_four_hands(machine):
    suggestion = machine.open().page.locator("#suggestion")
    for _ in range(4):
        expect(suggestion).to_be_empty()
        machine.deal()
        machine.draw()
    assert_accessible(machine.page)
    machine.press("Keep my bet")
    expect(suggestion.get_by_role("button")).to_have_text(["Coach me", "×"])
    machine.deal()
    machine.draw()
    expect(suggestion).to_be_empty()
    expect(machine.deal_button).to_be_enabled()


def test_a_guest_hears_of_signing_up_once_and_only_after_a_good_win(open_page, site, committed_db):
    guest = Player(is_guest=True)
    context = open_page(guest).context
    for made, is_said in [("three_of_a_kind", False), ("flush", True), ("full_house", False)]:
        machine = Machine(context.new_page(), guest).open(dealt(made))
        machine.keep_passing_messages()
        machine.play_pat()
        expect(machine.page.locator(".banner")).to_contain_text("in $")
        expect(machine.page.locator("#suggestion:has-text('Sign up')")).to_have_count(int(is_said))
        machine.page.close()
