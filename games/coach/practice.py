"""Hands to practise on, with nothing at stake."""

import random
from collections import defaultdict
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from games.coach import grading, player_results
from games.engine import Cards
from games.lazy_solver import building_tables_once, solver_for
from games.models import Hand

if TYPE_CHECKING:
    from games.solver import Advice

DEALS_TRIED = 40
# Below this, two choices differ by too little to be worth learning.
TOO_CLOSE = Fraction(1, 200)
CLOSE = Fraction(1, 5)  # of the best play's worth
WIDEST_LEAD = Fraction(1, 4)
MISTAKES_TRIED = 100


def hard_hand(game: str, table: Any, coins: int) -> Cards:
    """Pick a hand whose best play is a close call, from some random deals.

    Each kind of hand is equally likely, or junk hands would fill the drill.
    """
    solver = solver_for(game)
    by_kind: defaultdict[object, list[tuple[Fraction, Cards]]] = defaultdict(list)
    for _ in range(DEALS_TRIED):
        cards = tuple(random.sample(solver.rules.deck, solver.rules.cards_seen))
        with building_tables_once(f"advise {game}"):
            advice = solver.advise(cards, table, coins)
        best, lead = advice.best.ev, lead_of_the_best(advice)
        if TOO_CLOSE <= lead <= min(CLOSE * abs(best), WIDEST_LEAD):
            by_kind[advice.category, round(4 * best)].append((lead, cards))
    return min(random.choice(list(by_kind.values())))[1] if by_kind else cards


def lead_of_the_best(advice: "Advice") -> Fraction:
    leads = (advice.best.ev - choice.ev for choice in advice.choices)
    return next(filter(None, leads), Fraction())


def past_mistake(player_id: int, game: str, turn: int) -> Hand | None:
    """Pick one of the player's costliest mistakes. Successive turns go through them in a cycle."""
    unsaved, _ = grading.unsaved_grades(player_id)
    worst = player_results.costliest_mistakes(player_id, MISTAKES_TRIED, unsaved, [game])
    return worst[turn % len(worst)].hand if worst else None
