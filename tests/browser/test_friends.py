"""An evening at a shared table, on phones."""

import re

import pytest
from playwright.sync_api import expect

from accounts.services import names
from games.models import Hand
from games.tables.models import Round
from tests.browser.accessibility import assert_accessible
from tests.browser.games import PHONE
from tests.browser.games import Table as Alone
from tests.browser.tables import SMALL_PHONE, AtATable
from tests.support.players import Player
from tests.support.tables import Friends, time_runs_out

pytestmark = pytest.mark.slow


def all_see(phones, locate, text):
    for phone in phones:
        expect(locate(phone)).to_contain_text(text)


def play_a_round(phones):
    for phone in phones:
        phone.ante()
    for phone in phones:
        phone.wait_for_the_deal()
    for phone in phones:
        phone.decide()


def test_three_phones_play_an_evening_and_one_drops_out_and_returns(open_page):
    phones = ann, ben, cat = [AtATable(open_page(**SMALL_PHONE)) for _ in range(3)]
    ann.page.goto("/")
    ann.press("Play with friends")
    link = ann.page.get_by_label("Anyone with this link").input_value()
    assert_accessible(ann.page)
    ann.press("Close")
    for phone, name in ((ben, "Ben"), (cat, "<i>Cat</i>")):
        phone.page.goto(link)
        phone.page.get_by_label("Display name").fill(name)
        phone.press("Take a seat")
    expect(ann.seats).to_contain_text(["Ben", "<i>Cat</i>", "Invite", "Invite", "Invite"])

    ann.ante()
    expect(ann.headline).to_contain_text(re.compile("Waiting for .Ben. and .<i>Cat"))
    all_see(phones, lambda phone: phone.reason, "Antes close in")
    ben.press("React", "Good luck!")
    expect(ann.seats.first).to_contain_text("Good luck!")
    ben.ante(), cat.ante()
    for phone in phones:
        phone.wait_for_the_deal()
    assert len({card for phone in phones for card in phone.faces("#player")}) == 15
    ann.decide(), ben.decide("Fold")
    expect(cat.seats).to_contain_text(["Decided", "Decided"])
    assert [len(phone.faces("#dealer")) for phone in phones] == [1, 1, 1]
    assert_accessible(cat.page)
    cat.decide()
    all_see(phones, lambda phone: phone.mark, "✓ Verified")
    dealer = Round.objects.get().dealer_cards.split()
    assert [phone.faces("#dealer") for phone in phones] == [dealer] * 3
    expect(ann.seats.first).to_contain_text("Folded")
    expect(ann.page.locator("#table-news")).to_contain_text(re.compile("Ben. folded .* loses .5"))

    # Cat's phone loses its signal with a hand in play, and the house decides for her.
    for phone in phones:
        phone.ante()
    for phone in phones:
        phone.wait_for_the_deal()
    cat.page.context.set_offline(True)
    ann.decide(), ben.decide()
    expect(ann.headline).to_contain_text(re.compile("You bet. Waiting for .<i>Cat"))
    ann.page.reload()
    expect(ann.headline).to_contain_text("You bet.")
    time_runs_out()
    all_see([ann, ben], lambda phone: phone.mark, "✓ Verified")
    ann.ante(), ben.ante()
    expect(ann.seats.first).to_contain_text("Ready")
    time_runs_out()
    for phone in (ann, ben):
        phone.wait_for_the_deal()
        phone.decide("Fold")
    all_see([ann, ben], lambda phone: phone.mark, "✓ Verified")

    cat.page.context.set_offline(False)
    missed = cat.page.locator("#suggestion")
    expect(missed).to_contain_text("Your last hand ended while you were away. It is verified.")
    play_a_round(phones)
    all_see(phones, lambda phone: phone.mark, "✓ Verified")
    ann.press("Table")
    assert_accessible(ann.page)
    for seat, phone in enumerate(phones, start=1):
        hands = Hand.objects.filter(seat=seat)
        net = sum(hand.total.net_cents for hand in hands) // 100
        expect(phone.credit).to_have_text(f"${1000 + net:,}.00")
        expect(phone.alarm).to_be_empty()
        name = ["Player 1", "Ben", "<i>Cat"][seat - 1]
        row = ann.page.locator("#standings li").filter(has_text=name)
        expect(row.locator(".money")).to_contain_text(f"${abs(net)}" if net else "even")
    assert [Hand.objects.filter(seat=seat).count() for seat in (1, 2, 3)] == [4, 4, 3]


@pytest.fixture
def friends(player):
    return Friends([player, Player("friend")])


@pytest.fixture
def phone(open_page, friends):
    return AtATable(open_page(friends.players[0], **SMALL_PHONE))


def deal(phone, friends):
    other = friends.players[1]
    friends.ante(other)
    phone.ante()
    expect(phone.headline).to_contain_text("Shuffling")
    friends.send_seed(other)
    phone.wait_for_the_deal()


def test_with_no_stream_the_page_asks_and_a_lost_answer_changes_nothing(phone, friends):
    def lose_the_answer(route):
        route.fetch()
        route.abort()

    phone.page.route("**/events/", lambda route: route.abort())
    for step in ("antes", "seeds", "bet"):
        phone.page.route(f"**/{step}/", lose_the_answer, times=1)
    deal(phone.go_to(friends.code), friends)
    phone.decide()
    friends.decide(friends.players[1])
    expect(phone.mark).to_have_text("✓ Verified")
    assert friends.players[0].user.hands.get().stake_cents == 15_00


def test_a_second_tab_follows_and_keys_play_a_whole_round(phone, friends):
    other = friends.players[1]
    second = AtATable(phone.page.context.new_page()).go_to(friends.code)
    keys = phone.go_to(friends.code).page.keyboard
    keys.press("2"), keys.press("Enter")
    expect(second.button("Take it back")).to_be_enabled()
    expect(phone.button("Take it back")).to_be_enabled()
    keys.press("w")
    expect(second.button("Ante up")).to_be_visible()
    expect(phone.button("Ante up")).to_be_enabled()
    keys.press("Enter")
    expect(phone.headline).to_contain_text("Ready.")
    friends.ante(other), friends.send_seed(other)
    phone.wait_for_the_deal()
    expect(phone.page.locator("#announcer")).to_contain_text("Bet $10 or fold?")
    keys.press("f")
    expect(second.headline).to_contain_text("You fold.")
    friends.decide(other)
    all_see([phone, second], lambda each: each.mark, "✓ Verified")
    phone.mark.click()
    expect(phone.page.locator(".tally")).to_contain_text("has verified: 1.")

    phone.page.get_by_role("link", name="Replay this hand").click()
    expect(phone.page.locator("#proof")).to_contain_text("✓ Verified in your browser")


def test_a_seed_at_a_table_has_no_prefix(open_page, friends):
    phone = AtATable(open_page(friends.players[0]), seedPrefix="MyName").go_to(friends.code)
    deal(phone, friends)
    assert re.fullmatch("[0-9a-f]{32}", friends.players[0].user.hands.get().client_seed)


def test_a_seventh_watches_and_takes_the_next_free_seat_until_sent_away(open_page, player):
    friends = Friends(6)
    names.rename(player.user.pk, "Robin")
    phone = AtATable(open_page(player, **SMALL_PHONE)).go_to(friends.code)
    phone.press("Take the next free seat")
    expect(phone.headline).to_contain_text("You take the next seat")
    friends.deal()
    expect(phone.page.locator("#dealer .spot.up")).to_have_count(1)
    time_runs_out()
    expect(phone.mark).to_have_text("✓ Verified")
    friends.post(friends.players[3], "leave")
    expect(phone.button("Ante up")).to_be_visible()

    host = AtATable(open_page(friends.players[0], **SMALL_PHONE)).go_to(friends.code)
    host.page.get_by_role("button", name="Table", exact=True).click()
    host.page.get_by_label("List this table").check()
    host.press("Send away Robin")
    host.page.locator("#warning").get_by_role("button", name="Send away").click()
    expect(phone.notice).to_contain_text("has sent you away")
    expect(phone.page.locator("#sit")).to_be_disabled()
    assert friends.row.is_listed


@pytest.mark.parametrize("window", [(360, 560), (390, 740), (640, 320)], ids=str)
def test_on_a_phone_the_players_own_cards_keep_their_size(open_page, friends, window):
    player, viewport = friends.players[0], dict(zip(("width", "height"), window, strict=True))
    page = open_page(player, **PHONE | {"viewport": viewport})
    Alone(page, player).open()
    alone = page.locator("#player .spot").first.bounding_box()
    AtATable(page).go_to(friends.code)
    shared = page.locator("#player .spot").first.bounding_box()
    assert shared["width"] >= alone["width"] - 0.5
    assert shared["height"] >= alone["height"] - 0.5


def test_a_player_is_not_asked_to_decide_while_the_dealer_turns_up_without_them(open_page, friends):
    phone = AtATable(open_page(friends.players[0], **PHONE), speed="normal").go_to(friends.code)
    deal(phone, friends)
    expect(phone.headline).to_contain_text("or fold?")
    phone.page.evaluate(
        """() => new MutationObserver(() => {
          const up = document.querySelectorAll("#dealer [data-card]:not([data-card=back])").length;
          if (up > 1) window.firstSaid ??= document.getElementById("headline").textContent;
        }).observe(document.body, { subtree: true, childList: true, attributes: true })"""
    )
    time_runs_out()
    expect(phone.notice).to_contain_text(re.compile("The house (bet|folded) for you"))
    assert phone.page.evaluate("window.firstSaid") == ""


def test_a_player_is_told_what_was_done_without_them_and_a_tap_brings_them_back(phone, friends):
    player, other = friends
    deal(phone.go_to(friends.code), friends)
    time_runs_out()
    expect(phone.notice).to_contain_text(re.compile("The house (bet|folded) for you"))

    for _ in range(2):
        friends.ante(other)
        time_runs_out(), time_runs_out()
    expect(phone.headline).to_contain_text("You are away.")
    phone.page.locator(".felt").tap(force=True)
    expect(phone.headline).not_to_contain_text("You are away.")
    assert not player.user.places.get().is_away


@pytest.mark.parametrize("task", ["clear_name", "suspend"])
def test_an_operator_takes_a_name_off_the_stream_of_a_table_at_once(open_page, player, task):
    names.rename((rude := Player("rude")).user.pk, "Rudeness")
    page = open_page(player)
    page.goto(f"/table/{Friends([player, rude]).code}/")
    expect(page.locator("main")).to_contain_text("Rudeness")

    Player("helper", "support").look_after(rude, task)

    expect(page.locator("main")).to_contain_text("Player 2")
    assert "Rudeness" not in page.content()


def test_names_that_are_cut_short_on_a_phone_keep_their_seats_numbers(open_page, player):
    chosen = ["Christopher", "Christopher", "Alexandria 1985", "Alexandria 1990", "Sam"]
    others = [Player(f"friend{n}") for n in range(len(chosen))]
    for other, name in zip(others, chosen, strict=True):
        names.rename(other.user.pk, name)
    phone = AtATable(open_page(player, **SMALL_PHONE)).go_to(Friends([player, *others]).code)

    expect(phone.seats.locator(".name > span")).to_have_text(["(2)", "(3)", "(4)", "(5)", ""])
    for tile in phone.seats.all()[:4]:
        outer, number = tile.bounding_box(), tile.locator(".name > span").bounding_box()
        assert 0 < number["x"] - outer["x"] <= outer["width"] - number["width"]


def test_a_player_whose_bet_was_spent_elsewhere_is_told_to_fold(open_page, player, operator):
    phone = AtATable(open_page(player, **SMALL_PHONE)).go_to(Friends([player]).code)
    phone.ante()
    phone.wait_for_the_deal()
    spent = player.balance_cents - 8_75
    operator.look_after(player, "adjust", direction="debit", amount=f"{spent / 100:.2f}")

    phone.decide()

    notice = phone.page.locator("#notice")
    expect(notice).to_contain_text("Betting needs $10.00, and you have $8.75. Fold to finish")
    phone.decide("Fold")
    expect(notice).not_to_contain_text("Betting needs")


def test_the_name_box_follows_a_name_that_was_changed_elsewhere(open_page, player):
    page = AtATable(open_page(player, **SMALL_PHONE)).go_to(Friends([player]).code).page
    box = page.get_by_label("Your display name")
    for newer in ("Newer", "Newest"):
        names.rename(player.user.pk, newer)
        page.locator("[data-opens=table-dialog]:visible").first.click()
        expect(box).to_have_value(newer)
        expect(page.locator("#name-answer")).to_be_empty()
        box.fill("Typed here")
        box.press("Enter")
        expect(page.locator("#name-answer")).to_have_text("Saved.")
        page.keyboard.press("Escape")
