from collections import Counter
from fractions import Fraction
from itertools import combinations
from math import comb

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.engine import DOUBLE_JOKER, read_cards
from games.engine.double_joker import Hold, PayTable, category
from games.solver import SOLVERS
from tests.support.expected import HOLDS, RETURNS, expectations

SOLVER = SOLVERS["double-joker"]
hands = st.permutations(DOUBLE_JOKER.deck).map(lambda deck: tuple(deck[:5]))
tables = st.lists(st.tuples(*[st.integers(0, 5000)] * 5), min_size=10, max_size=10).map(
    lambda rows: PayTable(dict(zip(DOUBLE_JOKER.house_table.prizes, rows, strict=True)))
)


def table_of(per_coin):
    rows = [[prize * coins for coins in range(1, 6)] for prize in per_coin]
    return PayTable(dict(zip(DOUBLE_JOKER.house_table.prizes, rows, strict=True)))


def test_all_32_holds_of_every_known_hand():
    for row in HOLDS:
        advice = SOLVER.advise(read_cards(row["cards"]), DOUBLE_JOKER.house_table, row["coins"])
        by_hold = {sum(1 << p for p in c.decision.places): str(c.ev) for c in advice.choices}
        assert [by_hold[hold] for hold in range(32)] == row["ev_by_hold"], row["cards"]
        assert advice.category == row["category"]
        evs = [choice.ev for choice in advice.choices]
        assert evs == sorted(evs, reverse=True)


@pytest.mark.parametrize("row", RETURNS["double_joker_best_play"], ids=lambda row: row["table"])
def test_the_return_of_a_whole_table(row):
    analysis = SOLVER.analyze(table_of(row["per_coin"]))
    assert 1 + analysis.net == Fraction(row["return"])
    assert round(float(analysis.variance), 6) == row["variance"]
    assert analysis.ways == 12061079437680


def test_the_fifth_coin_raises_the_house_tables_return():
    low, high = (Fraction(row["return"]) for row in RETURNS["double_joker_best_play"][:2])
    returns = [1 + SOLVER.analyze(DOUBLE_JOKER.house_table, coins).net for coins in range(1, 6)]
    assert returns == [low, low, low, low, high]


def assert_agrees_with_brute_force(cards, table, coins, fewest_held):
    stock = [card for card in DOUBLE_JOKER.deck if card not in cards]
    for choice in SOLVER.advise(cards, table, coins).choices:
        held = tuple(cards[place] for place in choice.decision.places)
        assert choice.ways == sum(choice.counts.values()) == comb(49, 5 - len(held))
        if len(held) >= fewest_held:
            counts = Counter(category(held + new) for new in combinations(stock, 5 - len(held)))
            won = sum(ways * table.prize(made, coins) for made, ways in counts.items())
            assert (choice.counts, choice.ev) == (counts, Fraction(won, choice.ways * coins))


@settings(max_examples=6)
@given(hands, tables, st.integers(1, 5))
def test_random_hands_under_random_tables_agree_with_brute_force(cards, table, coins):
    assert_agrees_with_brute_force(cards, table, coins, fewest_held=2)


def test_even_drawing_four_agrees_with_brute_force():
    table = table_of([7, 900, 3, 41, 0, 13, 8, 2, 5, 1])
    assert_agrees_with_brute_force(read_cards("Th X2 Jh 4c Jd"), table, 3, fewest_held=1)


@given(hands, st.frozensets(st.integers(0, 4)), tables, st.integers(1, 5))
def test_grading_in_bulk_agrees_with_advice(cards, places, table, coins):
    advice = SOLVER.advise(cards, table, coins)
    chosen = next(choice for choice in advice.choices if choice.decision == Hold(places))
    assert expectations(SOLVER, [cards], [Hold(places)], table, coins) == [chosen.ev - 1]
    assert SOLVER.best_decisions([cards], table, coins) == [advice.best.decision]


def test_an_enormous_prize_does_not_overflow():
    small, large = (SOLVER.analyze(table_of([n] + [0] * 9)) for n in (1, 10**11))
    assert 1 + large.net == 10**11 * (1 + small.net)
    with pytest.raises(ValueError, match="must be under"):
        SOLVER.analyze(table_of([10**13] * 10))


@pytest.mark.parametrize("cards", ["As Ks Qs Js", "As As Qs Js Ts"])
def test_an_impossible_hand_is_refused(cards):
    with pytest.raises(ValueError, match="5 different cards"):
        SOLVER.advise(read_cards(cards), DOUBLE_JOKER.house_table)
