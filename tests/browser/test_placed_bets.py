"""What a player has put down or held is never changed or spent without a word."""

import json

import pytest
from playwright.sync_api import expect

from accounts.events import Actor
from games.jackpot import services as jackpot_services
from games.jackpot.models import Meter
from games.models import Game, PayTable
from tests.browser.games import FIRST_SEED_IS_ZEROS, PHONE, Machine, Table, ends_in
from tests.support.players import STUD
from tests.support.side_bets import plant

pytestmark = pytest.mark.slow

COME_BACK = "document.dispatchEvent(new Event('visibilitychange'))"


def lower_the_flush():
    meter = Meter.objects.get()
    terms = meter.terms._replace(flush_cents=meter.terms.flush_cents - 10_00)
    jackpot_services.publish(Actor(), terms, meter.terms_version)


def test_each_machine_keeps_its_own_holds_and_those_of_an_earlier_release(machine, player):
    hand = player.deal("nothing")
    machine.page.goto("/")
    key, earlier = machine.page.evaluate("document.body.dataset.player"), {"holds": [1]}
    machine.page.evaluate(
        "([key, value]) => localStorage.setItem(`casino:${key}:holds`, value)",
        [key, json.dumps(earlier | {"handId": hand["id"]})],
    )
    machine.open().holds.nth(3).click()
    other = Machine(machine.page, player, "deuces-wild").open()
    other.deal()
    other.holds.nth(0).click()
    for each, held in [(machine, [1, 3]), (other, [0])]:
        pressed = [hold.get_attribute("aria-pressed") for hold in each.open().holds.all()]
        assert [place for place in range(5) if pressed[place] == "true"] == held


def test_the_note_on_an_open_hand_outlasts_play_on_other_machines(machine, player):
    machine.open().deal()
    machine.page.evaluate("""() => {
      const key = `casino:${document.body.dataset.player}:notes`;
      const later = Array.from({ length: 200 }, (_, n) => ({ clientSeed: `${n}`, decision: [] }));
      localStorage[key] = JSON.stringify([...later, ...JSON.parse(localStorage[key])]);
    }""")
    Machine(machine.page, player, "deuces-wild").open().deal()
    machine.open().draw()
    expect(machine.mark).to_have_text("✓ Verified")


def test_a_dollar_and_an_ante_come_back_when_their_terms_change(table):
    table.open(keepBet=True).press("$1 side bet")
    spot = table.button("$1 side bet")
    lower_the_flush()
    table.page.evaluate(COME_BACK)
    expect(table.notice).to_contain_text("The side bet’s terms have changed")
    expect(spot).to_have_attribute("aria-pressed", "false")

    spot.click()
    table.deal()
    lower_the_flush()
    table.decide("Fold")
    expect(table.notice).to_contain_text("have changed, so it is off for your next hand")
    expect(spot).to_have_attribute("aria-pressed", "false")

    terms = Game.live_table(STUD).terms | {"max_ante_cents": 2_00}
    Game.objects.filter(slug=STUD).update(pay_table=PayTable.objects.create(game=STUD, terms=terms))
    table.page.evaluate(COME_BACK)
    expect(table.notice).to_contain_text("An ante is now $1 to $2")
    expect(table.button("Deal")).to_be_disabled()


def test_a_machine_asks_before_it_spends_a_stud_hands_bet_and_the_table_shows_the_way_on(
    open_page, player
):
    player.set_balance(15_00)
    machine = Machine(page := open_page(player, **PHONE), player).open()
    player.deal("push")
    machine.press("Bet Max", "Deal")
    expect(page.locator("#warning")).to_contain_text("would leave you $8.75")
    machine.press("Think again")
    expect(machine.credit).to_have_text("$10.00")
    machine.press("Bet Max", "Deal", "Play it anyway")
    machine.wait_for_the_draw()

    table = Table(page, player).open()
    expect(table.headline).to_contain_text("You are $1.25 short")
    expect(table.notice).to_contain_text("Your other open hand may win the rest")
    machine.open().draw()
    player.set_balance(8_00)
    expect(table.open().notice).to_contain_text("Fold, or win the rest at another game")
    table.press("Bet $10")
    expect(table.button("Fold")).to_be_enabled()
    expect(table.notice).to_contain_text("Fold, or win the rest at another game")
    player.set_balance(5)
    machine.open().press("Go to your open hand")
    expect(table.notice).to_contain_text("Fold to finish this hand")
    table.decide("Fold")
    expect(table.button("Refill")).to_be_visible()


def test_the_table_calls_a_hand_a_win_by_its_total(open_page, player):
    plant(player, "flush")
    (page := open_page(player)).add_init_script(FIRST_SEED_IS_ZEROS)
    table = Table(page, player).open()
    table.keep_passing_messages()
    table.press("$1 side bet")
    table.deal()
    table.decide("Fold")
    expect(table.headline).to_contain_text("in all, you win $44")
    expect(page.locator(".banner")).to_be_empty()  # the side prize had its own, at the deal

    table.open(ends_in("dealer_does_not_qualify")).keep_passing_messages()
    table.press("$1 side bet", "Add a $1 chip", "Deal")
    table.decide("Bet $2")
    expect(table.headline).to_contain_text("in all, you break even")
    expect(page.locator(".banner:not(:empty), .headline.winning")).to_have_count(0)
