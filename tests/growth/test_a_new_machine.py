"""A machine is added as docs/contributing.md says: a definition, its registration, one entry."""

import json
import random
import re
from collections import Counter
from itertools import combinations, count
from math import comb
from pathlib import Path
from textwrap import dedent

import pytest
from playwright.sync_api import expect

from games.engine import commit, read_cards
from games.solver.draw_poker import DrawPokerSolver
from tests.browser.games import FIRST_SEED_IS_ZEROS, KNOWN_CLIENT_SEED, Machine
from tests.growth.threes_wild import THREES_WILD
from tests.support.players import seed_of
from tests.support.site import ROOT
from tests.support.visitor import Visitor

DEFINITION = Path(__file__).with_name("threes_wild.py").read_text()
CHECKERS_ENTRY = """
  "threes-wild": {
    jokers: ["X1"],
    wildRank: "3",
    rows: {
      natural_royal_flush: { pattern: "naturalRoyal" },
      four_wild_cards: { pattern: "wildCards", count: 4 },
      four_aces_with_kicker: { pattern: "ofAKind", count: 4, ranks: "A", kickers: "2" },
      four_of_a_kind: { pattern: "ofAKind", count: 4 },
      flush: { pattern: "flush" },
      straight: { pattern: "straight" },
      high_three: { pattern: "ofAKind", count: 3, ranks: "TJQKA" },
    },
  },
"""
CATEGORIES_IN_THE_BROWSER = """async (hands) => {
  const { CHECKERS } = await import("/static/js/checker/games.js");
  return hands.map(CHECKERS["threes-wild"].category);
}"""


def add_the_machine(source):
    source.write("games/engine/machines/threes_wild.py", DEFINITION)
    importing = "from games.engine.machines.threes_wild import THREES_WILD\n_ON_OFFER"
    source.replace("games/engine/catalogue.py", "_ON_OFFER", importing)
    source.replace("games/engine/catalogue.py", ",\n]", ",\n    THREES_WILD,\n]")
    source.replace("static/js/checker/machines.js", "MACHINES = {", "MACHINES = {" + CHECKERS_ENTRY)


def plant_four_aces_with_a_wild_three(source):
    def is_wanted(salt):
        dealt = THREES_WILD.shuffle(seed_of(salt), KNOWN_CLIENT_SEED, version=1)[:5]
        return THREES_WILD.category(dealt) == "four_aces_with_kicker" and "3h" in dealt

    salt = next(filter(is_wanted, (number.to_bytes(32) for number in count())))
    planted = f"salt={salt!r}, commitment={commit(seed_of(salt))!r}"
    assert (
        source.python(f"from games.models import Seat; print(Seat.objects.update({planted}))") == 1
    )


@pytest.mark.slow
def test_a_new_machine_is_played_graded_audited_and_verified(source, open_page, tmp_path):
    assert len(DEFINITION.splitlines()) < 40
    add_the_machine(source)
    page = open_page()
    with source.serving() as site:
        visitor = Visitor(site)
        visitor.sign_up("tester")
        visitor.post(site.operator_link.removeprefix(site.url), {"this_account": ""})
        visitor.lend_sign_in_to(page)
        visitor.api("games/threes-wild/")
        plant_four_aces_with_a_wild_three(source)

        page.add_init_script(FIRST_SEED_IS_ZEROS)
        page.goto("/")
        expect(page.locator(".offer").last).to_contain_text("one wild joker and wild threes")
        page.get_by_role("link", name="Play Threes Wild").click()
        machine = Machine(page, None)
        machine.play_pat()
        expect(machine.headline).to_have_text("Four Aces with a Two pays $25.00")
        expect(page.locator("#hand .note").filter(has_text="as A").first).to_be_visible()
        expect(machine.mark).to_have_text("✓ Verified")

        shuffled = random.Random(1)
        few = read_cards("X1 3c 3d 3h 3s Ac Ad Ah As 2c 2d Tc Jc Qc Kc")
        hands = [shuffled.sample(deck, 5) for deck in (THREES_WILD.deck, few) for _ in range(2000)]
        categories = [THREES_WILD.category(hand) for hand in hands]
        assert set(categories) == set(THREES_WILD.categories)
        assert page.evaluate(CATEGORIES_IN_THE_BROWSER, hands) == categories

        # The second hand is played as badly as it can be.
        bet = visitor.a_bet() | {"commitment": visitor.api("games/threes-wild/")["commitment"]}
        hand = visitor.api("games/threes-wild/hands/", bet)
        worst = visitor.api(f"hands/{hand['id']}/advice/")["choices"][-1]
        visitor.api(f"hands/{hand['id']}/draw/", {"hold": worst["hold"]})
        assert "2 hands, 50% played best" in visitor.get("/statistics/").text
        page.goto(f"/hands/{hand['id']}/")
        expect(page.locator("#proof")).to_contain_text("✓ The record is verified")
        expect(page.locator(".judgement")).to_contain_text("The best play is to")

        assert "Three cards of one rank: tens, jacks," in visitor.get("/threes-wild/rules/").text
        assert "match." in visitor.get(f"/admin/games/hand/{hand['id']}/change/").text
        assert "Four Aces with a Two" in visitor.get("/admin/payouts/?by=category").text
        (tmp_path / "hands.csv").write_bytes(visitor.get("/hands.csv").content)

    report = json.loads(source.casino("audit", "--date", "today", "--json"))
    assert (report["hands"], report["findings"]) == (2, [])
    assert source.casino("verify", tmp_path / "hands.csv") == "2 hands checked: none failed.\n"


@pytest.mark.slow
def test_the_guides_new_hand_pattern_is_priced_shown_and_checked(source, open_page):
    guide = (ROOT / "docs/contributing.md").read_text().partition("## Write a hand pattern")[2]
    in_python, in_javascript, *_ = map(dedent, re.findall(r"(?s)```\w+\n(.*?) *```", guide))
    add_the_machine(source)
    patterns, machine = "games/engine/hand_patterns.py", "games/engine/machines/threes_wild.py"
    source.write(patterns, source.read(patterns) + in_python)
    source.replace(
        "static/js/checker/draw-poker.js", "PATTERNS = {", "PATTERNS = {" + in_javascript
    )
    source.replace(machine, "hands.Flush()", "hands.AllFaces()")
    source.replace(machine, '"flush", gettext_noop("Flush")', '"faces", gettext_noop("Five Faces")')
    entry = CHECKERS_ENTRY.replace('flush: { pattern: "flush" }', 'faces: { pattern: "allFaces" }')
    source.replace("static/js/checker/machines.js", CHECKERS_ENTRY, entry)

    assert "Five Faces" in source.casino("analyze", "threes-wild")
    with source.serving():
        (page := open_page()).goto("/threes-wild/rules/")
        expect(page.locator("main")).to_contain_text("Five Faces")
        hands = ["Jc Jd Qh Ks 3c", "Jc Jd Qh Ks Kc", "Jc Jd Qh Ks 9c"]
        categories = page.evaluate(CATEGORIES_IN_THE_BROWSER, [hand.split() for hand in hands])
        assert categories == ["faces", "faces", "nothing"]


@pytest.mark.parametrize("cards", ["3c 3d X1 Ah 2s", "Ah Ad 2h Th 3h", "3c 3d 3h 3s X1"])
def test_its_solver_agrees_with_brute_force(cards):
    dealt = read_cards(cards)
    stock = [card for card in THREES_WILD.deck if card not in dealt]
    for choice in DrawPokerSolver(THREES_WILD).advise(dealt, THREES_WILD.house_table).choices:
        held = tuple(dealt[place] for place in choice.decision.places)
        if len(held) >= 3:
            draws = combinations(stock, 5 - len(held))
            assert choice.counts == Counter(THREES_WILD.category(held + new) for new in draws)


def test_its_solver_counts_every_deal_once():
    solver = DrawPokerSolver(THREES_WILD)
    assert sum(solver.ways_dealt()) == comb(53, 5)
    assert solver.analyze(THREES_WILD.house_table).ways == comb(53, 5) * solver.common_ways


def test_the_contributors_page_shows_this_very_entry():
    page = (ROOT / "docs/contributing.md").read_text()
    assert CHECKERS_ENTRY.split() == re.search("```js(.*?)```", page, re.DOTALL)[1].split()
