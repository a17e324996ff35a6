"""Every machine against the right answers, and against brute force."""

from collections import Counter
from fractions import Fraction
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.engine import GAMES, Wager, hands, read_cards
from games.engine.draw_poker import HOLDS, Hold, PayTable
from games.solver import SOLVERS
from tests.support.expected import MACHINES, NAMED_TABLES

every_machine = pytest.mark.parametrize("game", MACHINES)


def test_the_machines_on_offer_are_those_with_right_answers():
    counted = {row["game"] for row in NAMED_TABLES.values() if "dealt" in row}
    assert GAMES.keys() - {"caribbean-stud"} == {*MACHINES, *counted}


@every_machine
def test_the_count_of_each_category_over_all_hands(game):
    counts = dict(zip(GAMES[game].categories, SOLVERS[game].ways_dealt(), strict=True))
    assert counts == MACHINES[game]["dealt"]


@every_machine
@pytest.mark.parametrize(("coins", "column"), [(1, "one_coin"), (5, "five_coins")])
def test_the_return_and_the_variances(game, coins, column):
    solver, table, right = SOLVERS[game], GAMES[game].house_table, MACHINES[game][column]
    analysis = solver.analyze(table, coins)
    assert 1 + analysis.net == Fraction(right["return"])
    assert float(analysis.variance) == pytest.approx(right["variance"], abs=0.01)
    added = solver.variance_for_each_line(table, coins, 10) - analysis.variance
    assert float(added / 9) == pytest.approx(right["variance_of_the_deal"], abs=1e-6)


@every_machine
def test_the_worth_of_every_hold(game):
    for row in MACHINES[game]["holds"]:
        cards = read_cards(row["cards"])
        advice = SOLVERS[game].advise(cards, GAMES[game].house_table, row["coins"])
        worth = {choice.decision: choice.ev for choice in advice.choices}
        assert [worth[hold] for hold in HOLDS] == [*map(Fraction, row["ev_by_hold"])]
        assert GAMES[game].category(cards) == advice.category == row["category"]


@every_machine
def test_each_of_ten_lines_draws_from_its_own_deck(game):
    rules, right = GAMES[game], MACHINES[game]["ten_lines"]
    seed = bytes.fromhex(right["server_seed"])
    dealt = hands.deal(rules, Wager(25, lines=10), seed, right["client_seed"])
    made = hands.settle(dealt, seed, Hold.of(), rules.house_table)
    assert made.dealt == right["dealt"]
    assert [line.cards for line in made.every_line()] == right["stocks"]


@pytest.mark.parametrize("game", [*MACHINES, "bonus-deuces"])
@settings(max_examples=6)
@given(data=st.data())
def test_a_hold_is_worth_what_brute_force_says_under_any_table(game, data):
    rules = GAMES[game]
    prizes = {row: (data.draw(st.integers(0, 5000)),) * 5 for row in rules.paid_rows}
    # Wild cards and aces are put in several times, so that rare rows come up.
    likely = [*rules.deck, *rules.wild_cards * 6, *rules.deck[48:52] * 3]
    cards = data.draw(st.lists(st.sampled_from(likely), min_size=5, max_size=5, unique=True))
    places = data.draw(st.sets(st.integers(0, 4), min_size=2))
    held, rest = [cards[at] for at in places], [card for card in rules.deck if card not in cards]
    made = Counter(rules.category([*held, *drawn]) for drawn in combinations(rest, 5 - len(held)))

    advice = SOLVERS[game].advise(tuple(cards), table := PayTable(prizes), 1)
    (choice,) = (each for each in advice.choices if each.decision == Hold.of(*places))
    assert choice.counts == made
    assert choice.ev == Fraction(
        sum(table.prize(row, 1) * n for row, n in made.items()), made.total()
    )
