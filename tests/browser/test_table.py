import re

import pytest
from playwright.sync_api import expect

from games.engine import Card
from games.engine.caribbean_stud import showdown, strength
from tests.browser.games import PHONE, Table, ends_in

pytestmark = pytest.mark.slow


def wins_with(made, against):
    def wanted(top):
        player, dealer = strength(top[:5]), strength(top[5:])
        categories = (player.category, dealer.category)
        return showdown(player, dealer) == "player_wins" and categories == (made, against)

    return wanted


@pytest.mark.parametrize(
    ("cards", "words", "bets", "balance", "reason"),
    [
        (
            ends_in("dealer_does_not_qualify"),
            "Dealer does not qualify: you win $5",
            ["wins $5", "returned"],
            "$1,005.00",
            "needs Ace-King or better",
        ),
        (
            ends_in("dealer_wins"),
            "Dealer wins: you lose $15",
            ["loses $5", "loses $10"],
            "$985.00",
            "beat",
        ),
        (ends_in("push"), "Push: you break even", ["returned"] * 2, "$1,000.00", "The hands tie"),
        (
            wins_with("three_of_a_kind", "pair"),
            "You win $35",
            ["wins $5", "wins $30"],
            "$1,035.00",
            "Three of a kind beats a pair",
        ),
    ],
    ids=["dealer does not qualify", "dealer wins", "push", "player wins"],
)
def test_each_ending_of_a_bet(table, cards, words, bets, balance, reason):
    table.open(cards).deal()
    assert len(table.faces("#dealer")) == 1
    table.decide()
    expect(table.headline).to_have_text(words)
    expect(table.page.locator(".amount")).to_have_text(bets)
    expect(table.page.locator("#announcer")).to_contain_text(f"Ante {bets[0]}, bet {bets[1]}.")
    expect(table.credit).to_have_text(balance)
    expect(table.mark).to_have_text("✓ Verified")
    assert table.faces("#dealer") == table.hand.dealer_cards.split()
    expect(table.page.locator("#reason")).to_have_text(re.compile(reason))
    expect(table.page.locator("#odds [aria-current=true]")).to_have_count(int("You win" in words))
    expect(table.page.locator("#pays")).to_have_text("pays 3 to 1" * ("You win" in words))
    for name in ("#dealer-name", "#player-name"):
        expect(table.page.locator(name)).not_to_be_empty()


def test_after_a_fold_the_dealers_cards_stay_down(table):
    table.open().deal()
    table.decide("Fold")
    expect(table.headline).to_have_text("You fold: you lose $5")
    expect(table.credit).to_have_text("$995.00")
    assert len(table.faces("#dealer")) == 1


def test_between_equal_pairs_the_kicker_is_marked(table):
    def by_the_first_kicker(top):
        mine, theirs = strength(top[:5]).ranks, strength(top[5:]).ranks
        return wins_with("pair", "pair")(top) and mine[0] == theirs[0] and mine[1] != theirs[1]

    table.open(by_the_first_kicker).deal()
    table.decide()
    marked = table.page.locator(".marked .face")
    cards = table.hand.cards.split()
    singles = [card for card in cards if sum(other[0] == card[0] for other in cards) == 1]
    highest = max(singles, key=lambda card: "23456789TJQKA".index(card[0]))
    expect(marked).to_have_attribute("data-card", highest)
    expect(table.page.locator("#reason")).to_contain_text(
        f"pairs tie, so the {Card(highest).name.split()[0]} beats"
    )


def test_chips_stack_clear_and_rebet_within_the_limit(table):
    ante = table.open().page.locator("#ante-box")
    expect(table.button("Deal")).to_be_disabled()
    table.press("Add a $25 chip", "Add a $1 chip", "Add a $1 chip", "Add a $100 chip")
    expect(table.notice).to_contain_text("most you can ante at this table is $100")
    expect(ante.locator(".amount")).to_have_text("$27")
    expect(ante.locator(".chip")).to_have_count(3)
    table.press("Clear")
    table.deal()
    table.decide("Fold")
    table.press("Rebet")
    expect(ante.locator(".amount")).to_have_text("$5")


def test_hands_by_keyboard_alone_where_enter_never_bets(table):
    keyboard = table.open().page.keyboard
    for ante, decision in [("2", "b"), ("r", "f")]:
        expect(table.button("Add a $5 chip")).to_be_enabled()
        keyboard.press(ante)
        expect(table.button("Deal")).to_be_enabled()
        keyboard.press("Enter")
        expect(table.button("Fold")).to_be_enabled()
        keyboard.press("Enter")
        keyboard.press(decision)
        expect(table.mark).to_be_visible()
    played = table.player.user.hands.order_by("dealt_at").values_list("decision", flat=True)
    assert list(played) == ["bet", "fold"]


def test_a_hand_by_touch(open_page, player):
    table = Table(open_page(player, **PHONE), player).open()
    for name in ("Add a $1 chip", "Deal", "Bet $2"):
        table.button(name).tap()
    expect(table.mark).to_have_text("✓ Verified")


def test_a_double_click_on_fold_does_not_press_what_takes_its_place(table):
    table.open().deal()
    table.button("Fold").click(
        position={"x": table.button("Fold").bounding_box()["width"] - 8, "y": 20}
    )
    expect(table.button("Rebet")).to_be_enabled()
    table.page.mouse.down(click_count=2)
    table.page.mouse.up(click_count=2)
    expect(table.headline).to_contain_text("You fold")


def test_r_pressed_during_the_showdown_puts_the_ante_up_again(table):
    table.open(speed="normal").deal()
    table.keep_waiting_keys()
    table.page.keyboard.press("b")
    expect(table.page.locator("#dealer .spot.up")).not_to_have_count(1)
    table.page.keyboard.press("r")
    expect(table.headline).to_contain_text("Press deal")
    expect(table.page.locator("#ante-box .amount")).to_have_text("$5")
