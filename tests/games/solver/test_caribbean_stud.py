from collections import Counter
from fractions import Fraction
from itertools import combinations

from hypothesis import example, given, settings
from hypothesis import strategies as st

from games.engine import CARIBBEAN_STUD, read_cards
from games.engine.caribbean_stud import HOUSE_TABLE, Category, PayTable, showdown, strength
from games.solver import SOLVERS
from tests.support.expected import DECISIONS, RETURNS, expectations

SOLVER = SOLVERS["caribbean-stud"]
deals = st.permutations(CARIBBEAN_STUD.deck).map(lambda deck: tuple(deck[:6]))
tables = st.lists(st.integers(0, 500), min_size=10, max_size=10).map(
    lambda odds: PayTable(dict(zip(Category, odds, strict=True)))
)


def betting(advice):
    return next(choice for choice in advice.choices if choice.decision == "bet")


def test_every_known_decision():
    for row in DECISIONS:
        advice = SOLVER.advise(read_cards(f"{row['cards']} {row['up']}"), HOUSE_TABLE)
        bet = betting(advice)
        assert (bet.counts, str(bet.ev)) == (row["dealer_holdings"], row["bet_ev"]), row["cards"]
        assert (advice.category, advice.best.decision) == (row["category"], row["best"])


def test_the_whole_game():
    expected, analysis = RETURNS["caribbean_stud_best_play"], SOLVER.analyze(HOUSE_TABLE)
    others = ("dealer_does_not_qualify", "push", "dealer_wins", "folded")
    ways = expected["player_wins_with"] | {outcome: expected[outcome] for outcome in others}
    assert {ending.name: ending.ways for ending in analysis.endings} == ways
    assert (analysis.ways, -analysis.net) == (expected["deals"], Fraction(expected["house_edge"]))
    assert round(float(analysis.variance), 6) == expected["variance"]
    assert round(float(analysis.mean_stake), 5) == expected["mean_stake_in_antes"]


@settings(max_examples=4)
@given(deals, tables)
@example(read_cards("2h 5h 9h Jh Kh Ah"), HOUSE_TABLE)
@example(read_cards("7c 7d 7h 7s Kh Kc"), HOUSE_TABLE)
def test_random_hands_under_random_tables_agree_with_brute_force(cards, table):
    mine, stock = strength(cards[:5]), [c for c in CARIBBEAN_STUD.deck if c not in cards]
    dealers = Counter(strength((cards[5], *hidden)) for hidden in combinations(stock, 4))
    counts = Counter()
    for dealer, ways in dealers.items():
        counts[showdown(mine, dealer)] += ways
    paid = sum(ways * table.payout_in_antes(end, mine.category) for end, ways in counts.items())
    bet = betting(SOLVER.advise(cards, table))
    assert (Counter(bet.counts), bet.ev) == (counts, Fraction(paid, 163185) - 3)


@settings(max_examples=5)
@given(st.randoms(use_true_random=True), tables)
def test_the_best_decisions_for_many_hands_are_those_advised_for_each(random, table):
    two_suits = [card for card in CARIBBEAN_STUD.deck if card.suit in "ch"]
    hands = [tuple(random.sample(deck, 6)) for deck in (CARIBBEAN_STUD.deck, two_suits) * 200]
    advice = [SOLVER.advise(cards, table) for cards in hands]
    best = SOLVER.best_decisions(hands, table, 1)
    assert best == [each.best.decision for each in advice]
    assert expectations(SOLVER, hands, best, table, 1) == [each.best.ev for each in advice]
