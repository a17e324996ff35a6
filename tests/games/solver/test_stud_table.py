from collections import Counter
from itertools import combinations

import pytest

from games.engine import CARIBBEAN_STUD
from games.engine.caribbean_stud import Action, showdown, strength
from games.engine.shared_deal import deal_to_all
from games.solver import SOLVERS
from games.solver.caribbean_stud import chances_at_tables

SOLVER = SOLVERS[CARIBBEAN_STUD.slug]


@pytest.mark.parametrize(("seed", "players"), [(1, 6), (2, 6), (3, 6), (4, 5), (5, 4)])
def test_the_odds_given_every_seats_cards_are_those_of_counting_each_holding(seed, players):
    (up_card, *_), hands = deal_to_all(bytes([seed]), ",".join("s" * players), 1)
    left = set(CARIBBEAN_STUD.deck).difference([up_card], *hands)
    dealers = [strength((up_card, *hidden)) for hidden in combinations(left, 4)]
    chances = chances_at_tables([(*cards, up_card) for cards in hands], [hands] * players)
    for own, found in zip(map(strength, hands), chances[Action.BET], strict=True):
        due = Counter(CARIBBEAN_STUD.ending(own.category, showdown(own, each)) for each in dealers)
        assert (found * len(dealers)).round().tolist() == [due[each] for each in SOLVER.endings]


def test_a_seat_alone_at_a_table_has_the_usual_odds():
    deals = [deal_to_all(bytes([seed]), "s", 1) for seed in range(200)]
    seen = [(*hands[0], dealer[0]) for dealer, hands in deals]
    for action, found in chances_at_tables(seen, [hands for _, hands in deals]).items():
        assert found == pytest.approx(SOLVER.ways(seen, [action] * 200) / SOLVER.common_ways)
