"""The browser's own check of each hand."""

import random
import uuid
from pathlib import Path

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from core import guards
from games.engine import CARIBBEAN_STUD, DOUBLE_JOKER
from games.engine.caribbean_stud import HOUSE_TABLE, showdown, strength
from games.engine.double_joker import category
from games.models import Hand, Seat
from tests.browser.games import dealt
from tests.support.expected import DEALS, HOLDS, SHOWDOWNS
from tests.support.players import MACHINE

pytestmark = pytest.mark.slow

CHECKER = (Path(__file__).parent / "checker.js").read_text().strip().removesuffix(";")
WITHOUT_SUBTLE = "Object.defineProperty(Crypto.prototype, 'subtle', { get: () => undefined })"


def run_checker(page, holds, showdowns):
    page.goto("/fairness/")
    pay_table = CARIBBEAN_STUD.write_table(HOUSE_TABLE)
    known = {
        "deals": DEALS,
        "holds": holds,
        "showdowns": {"rows": showdowns, "payTable": pay_table},
    }
    return page.evaluate(CHECKER, known)


@pytest.mark.parametrize("has_subtle", [True, False])
def test_the_checker_gives_the_known_answers(open_page, has_subtle):
    page = open_page()
    if not has_subtle:
        page.add_init_script(WITHOUT_SUBTLE)
    assert run_checker(page, HOLDS, SHOWDOWNS) == {
        "hasSubtle": has_subtle,
        "deals": [[row["commitment"], row["top_ten"]] for row in DEALS],
        "categories": [row["category"] for row in HOLDS],
        "showdowns": [[r["category"], r["outcome"], r["payout_in_antes"]] for r in SHOWDOWNS],
    }


def test_the_checker_and_the_server_agree_on_random_hands(open_page):
    # A short deck makes straights, flushes and close showdowns common.
    short = [card for card in DOUBLE_JOKER.deck if card[0] in "2345TJQKAX" and card[1] != "c"]
    sample = random.Random(1).sample
    fives = [sample(short, 5) for _ in range(3000)]
    tens = [sample(short[:-2], 10) for _ in range(3000)]
    found = run_checker(
        open_page(),
        [{"cards": " ".join(cards)} for cards in fives],
        [{"player": " ".join(top[:5]), "dealer": " ".join(top[5:])} for top in tens],
    )
    assert found["categories"] == [category(cards) for cards in fives]
    outcomes = [showdown(strength(top[:5]), strength(top[5:])) for top in tens]
    assert [outcome for _, outcome, _ in found["showdowns"]] == outcomes


def test_the_mark_opens_the_proof_with_the_players_own_prefix(machine):
    machine.page.add_init_script(WITHOUT_SUBTLE)
    machine.open().press("Options and help")
    prefix = machine.page.get_by_label("Your seed prefix")
    expect(prefix).to_be_hidden()
    machine.page.get_by_text("Advanced").click()
    prefix.fill("é!")
    expect(machine.page.get_by_text("Not saved")).to_be_visible()
    prefix.fill(" Lucky 7 ")
    machine.press("Close")
    machine.play_pat()
    machine.mark.click()
    proof, hand = machine.page.locator("#proof"), machine.hand
    assert (hand.client_seed[:6], len(hand.client_seed)) == ("Lucky7", 38)
    for fact in ("Verified in your browser", "noted before", hand.server_seed, hand.client_seed):
        expect(proof).to_contain_text(fact)

    machine.page.get_by_role("link", name="Replay this hand").click()
    expect(proof).to_contain_text("noted before the deal")
    expect(machine.page.locator(".replay li:visible")).to_contain_text("You bet 5 × 25¢")
    machine.press("Next", "Next")
    expect(machine.page.locator(".replay li:visible")).to_contain_text("The draw made")


def alter(page, path, change):
    def forge(route):
        answer = route.fetch()
        route.fulfill(response=answer, json=answer.json() | change(answer.json()))

    page.route(f"**{path}", forge)


def another_card(cards):
    return [
        next(card for card in ("2c", "3c", "4c", "5c", "6c", "7c") if card not in cards),
        *cards[1:],
    ]


def stingy(hand):
    hand["pay_table"]["prizes"]["three_of_a_kind"][4] = 9
    return {"pay_table": hand["pay_table"], "payout_cents": 9 * 25}


@pytest.mark.parametrize(
    ("path", "change", "named"),
    [
        ("/hands/", lambda hand: {"cards": another_card(hand["cards"])}, "the deal"),
        ("/draw/", lambda hand: {"cards": another_card(hand["cards"])}, "cards: should be"),
        ("/draw/", lambda hand: {"server_seed": "00" * 32}, "SHA-256 of the seed"),
        ("/draw/", lambda hand: {"server_seed": None}, "not 32 bytes"),
        ("/draw/", lambda hand: {"client_seed": "theirs"}, "client seed"),
        ("/draw/", lambda hand: {"payout_cents": 249}, "should be $2.50, but the site gave $2.49"),
        ("/draw/", stingy, "should be $2.50, but the site gave $2.25"),
    ],
    ids=["dealt card", "drawn card", "seed", "no seed", "client seed", "payout", "pay table"],
)
def test_a_hand_altered_on_its_way_raises_the_alarm(machine, path, change, named):
    machine.open(dealt("three_of_a_kind"))
    alter(machine.page, path, change)
    machine.play_pat()
    expect(machine.alarm).to_contain_text("does not match")
    expect(machine.mark).to_have_text("✗ Not verified")
    machine.press("See why")
    expect(machine.page.locator("#proof")).to_contain_text(named)


def test_an_altered_card_of_the_dealers_raises_the_alarm(table):
    table.open().deal()
    alter(table.page, "/bet/", lambda hand: {"dealer_cards": hand["dealer_cards"][::-1]})
    table.decide()
    expect(table.alarm).to_contain_text("does not match")


@pytest.mark.parametrize("is_reissued", [False, True])
def test_a_commitment_that_changes_must_be_accounted_for(machine, player, is_reissued):
    machine.open()
    player.plant(MACHINE, bytes(32))
    if is_reissued:
        Seat.objects.update(reissued_at=timezone.now())
    machine.open()
    assert ("changed its commitment" in machine.alarm.inner_text()) != is_reissued
    assert ("issued new commitments" in machine.notice.inner_text()) == is_reissued


def test_a_decision_altered_on_its_way_to_the_server_raises_the_alarm(machine):
    machine.open()
    machine.page.route("**/draw/", lambda route: route.continue_(post_data='{"hold": []}'))
    machine.play_pat()
    machine.press("See why")
    expect(machine.page.locator("#proof")).to_contain_text("decision: should be 0 1 2 3 4")


@pytest.mark.parametrize(
    ("path", "forged", "named"),
    [("/hands/", {"client_seed": "house"}, "the seed"), ("/draw/", {"hold": []}, "the decision")],
)
def test_a_request_altered_and_left_unanswered_is_noticed_after_a_reload(
    machine, path, forged, named
):
    def forge_and_drop(route):
        route.fetch(post_data=route.request.post_data_json | forged)
        route.abort()

    machine.open()
    if path == "/draw/":
        machine.deal()
        machine.holds.first.click()
    else:
        machine.press("Bet Max")
    machine.page.route(f"**{path}", forge_and_drop)
    machine.deal_button.click()
    expect(machine.notice).to_contain_text("connection was lost")
    machine.page.reload()
    expect(machine.alarm).to_contain_text(f"does not have {named} that you sent")


def test_an_open_hand_swapped_for_another_raises_the_alarm(machine):
    machine.open().deal()
    guards.remove()
    Hand.objects.update(id=uuid.uuid4(), client_seed="house")
    machine.page.reload()
    expect(machine.alarm).to_contain_text("Warning")
    machine.draw()
    expect(machine.mark).to_have_text("✗ Not verified")


def test_a_commitment_replaced_in_the_middle_of_a_hand_raises_the_alarm(machine, player):
    machine.open().deal()
    player.plant(MACHINE, bytes(32))
    machine.draw()
    expect(machine.alarm).to_contain_text("changed its commitment")
