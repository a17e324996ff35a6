"""The other machines, and several lines, as a player sees them."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from games.engine import GAMES
from games.models import Game, PayTable
from tests.browser.accessibility import assert_accessible
from tests.browser.games import FIRST_SEED_IS_ZEROS, PHONE, Machine, dealt
from tests.support.expected import MACHINES, NAMED_TABLES
from tests.support.players import FOUR_DEUCES_WITH_ACE

pytestmark = pytest.mark.slow

DEUCES, BONUS_DEUCES, THIRTEEN_ROWS = "deuces-wild", "bonus-deuces", "double-double-bonus"


def test_the_checker_has_the_right_answers_for_every_machine(open_page):
    page = open_page()
    page.goto("/fairness/")
    script = (Path(__file__).parent / "machines_checker.js").read_text()
    asked = {
        slug: MACHINES.get(slug, {}) | {"wildCards": [*GAMES[slug].wild_cards]}
        for slug in [*MACHINES, BONUS_DEUCES]
    }
    counted = {BONUS_DEUCES: {"counts": NAMED_TABLES["9/4/4 Bonus Deuces"]["dealt"]}}
    assert page.evaluate(script, asked) == counted | {
        slug: {
            "counts": right["dealt"],
            "cards": [right["ten_lines"]["dealt"], *right["ten_lines"]["stocks"]],
            "categories": [row["category"] for row in right["holds"]],
        }
        for slug, right in MACHINES.items()
    }


@pytest.mark.parametrize(("game", "lines"), [*zip(MACHINES, [10, 3, 5, 10, 5, 3], strict=True)])
def test_every_line_is_held_drawn_paid_and_verified(open_page, player, game, lines):
    machine = Machine(page := open_page(player, **PHONE), player, game)
    machine.open(dealt("straight", game)).choose_lines(lines).deal()
    for place in range(4):
        machine.holds.nth(place).click()
    later = page.locator("#lines li")
    expect(later.locator("[data-card=back]")).to_have_count(lines - 1)
    machine.draw(hold=[4])

    hand, hits = machine.hand, page.locator("#pay-table [data-category=straight] .hits")
    expect(machine.mark).to_have_text("✓ Verified")
    expect(later.locator(".prize")).to_contain_text(["Straight $"] * (lines - 1))
    expect(hits).to_have_text(f"×{lines}")
    expect(machine.headline).to_contain_text(f"{lines} lines pay ${hand.payout_cents / 100:.2f}")
    expect(page.locator("#announcer")).to_contain_text(f"Line {lines}: Straight")


def test_lines_survive_a_reload_and_repeat_and_are_played_by_key(machine):
    page = machine.open().page
    for key in "llm":
        page.keyboard.press(key)
    expect(machine.credit).to_have_text("$993.75")
    page.keyboard.press("Enter")
    machine.wait_for_the_draw()
    page.keyboard.press("1")
    page.reload()
    expect(page.locator("#lines [data-card=back]")).to_have_count(4 * 4)
    expect(machine.button("5 Lines")).to_be_disabled()
    machine.draw()
    shown = page.locator("#lines .card").evaluate_all("all => all.map((it) => it.dataset.card)")
    assert shown == [card for line in machine.hand.every_line[1:] for card in line.cards.split()]
    machine.press("5 Lines", "Repeat")
    expect(machine.button("5 Lines")).to_be_enabled()
    expect(machine.bet).to_contain_text("$6.25")


@pytest.mark.parametrize(
    ("field", "forged", "named"),
    [
        ("cards", ["2c", "3c", "4c", "5c", "7d"], "line 7 cards"),
        ("payout_cents", 1, "line 7 payout"),
    ],
)
def test_a_forged_line_is_caught_and_named(machine, field, forged, named):
    def forge(route):
        hand = route.fetch().json()
        hand["draws"][6][field] = forged
        route.fulfill(json=hand)

    machine.open().choose_lines(10).deal()
    machine.page.route("**/draw/", forge)
    machine.draw()
    expect(machine.mark).to_have_text("✗ Not verified")
    machine.press("See why")
    expect(machine.page.locator("#proof")).to_contain_text(f"{named}: should be")


@pytest.mark.parametrize("lines", [1, 10])
def test_a_folded_pay_table_is_whole_one_tap_away(open_page, player, lines):
    phone = PHONE | {"viewport": {"width": 360, "height": 560}, "reduced_motion": "reduce"}
    machine = Machine(page := open_page(player, **phone), player, THIRTEEN_ROWS)
    machine.open(dealt("two_pairs", THIRTEEN_ROWS)).choose_lines(lines).play_pat()
    assert_accessible(page)
    machine.button("Pay table").tap()
    expect(page.locator("dialog td:visible")).to_have_count(13 * 5)
    expect(page.locator("dialog [aria-current=true] th")).to_contain_text("Two Pairs")
    assert_accessible(page)


@pytest.mark.parametrize(
    ("made", "stand_ins"), [("wild_royal_flush", True), ("four_deuces", False)]
)
def test_wild_twos_are_marked_and_say_what_they_stood_for(open_page, player, made, stand_ins):
    machine = Machine(page := open_page(player), player, DEUCES).open(dealt(made, DEUCES))
    machine.play_pat()
    twos = sum(card[0] == "2" for card in machine.faces("#hand"))
    expect(page.locator(".spot.wild")).to_have_count(twos)
    expect(page.locator(".spot.wild .note", has_text="as ")).to_have_count(twos * stand_ins)


def test_four_deuces_with_an_ace_is_verified_and_the_ace_counts(open_page, player):
    player.plant(BONUS_DEUCES, FOUR_DEUCES_WITH_ACE.to_bytes(32))
    (page := open_page(player, **PHONE)).add_init_script(FIRST_SEED_IS_ZEROS)
    (machine := Machine(page, player, BONUS_DEUCES).open()).play_pat()
    expect(machine.mark).to_have_text("✓ Verified")
    expect(machine.headline).to_contain_text("Four Deuces with Ace")
    expect(page.locator("#hand .spot.dimmed")).to_have_count(0)


def test_a_player_changes_machine_from_the_machine(machine):
    machine.open().press("Double Joker")
    assert_accessible(machine.page)
    machine.page.get_by_role("link", name="Deuces Wild Not So Ugly Deuces").click()
    expect(machine.page.locator("#edge")).to_contain_text("Not So Ugly Deuces pays back 99.7%")


def test_a_tables_name_goes_from_the_machine_when_other_prizes_come(machine):
    machine.game, rules = "jacks-or-better", GAMES["jacks-or-better"]
    machine.open()
    expect(machine.page.locator("#edge")).to_contain_text("9/6 Jacks or Better pays back")
    terms = rules.write_table(rules.with_prize(rules.house_table, "flush", 5))
    Game.objects.filter(slug=rules.slug).update(
        pay_table=PayTable.objects.create(game=rules.slug, terms=terms)
    )
    machine.press("Bet Max")
    machine.deal_button.click()
    expect(machine.page.locator("#edge")).to_contain_text("Pays back 98.4%")
    expect(machine.page.locator("[data-table-name]")).to_have_text(["", ""])
