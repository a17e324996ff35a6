"""Hands to practise on, with nothing at stake."""

import random
from fractions import Fraction
from typing import Any

from games.coach import grading, standing
from games.coach.solvers import solver_for
from games.engine import Cards
from games.models import Hand

DEALS_TRIED = 40
# Below this, two choices differ by too little to be worth learning.
TOO_CLOSE = Fraction(1, 200)
MISTAKES_TRIED = 100


def hard_hand(game: str, table: Any, coins: int) -> Cards:
    """Of some random deals, the one where the runner-up comes closest to the best play."""
    solver = solver_for(game)

    def lead(cards: Cards) -> Fraction | float:
        advice = solver.advise(cards, table, coins)
        gap = next((advice.best.ev - c.ev for c in advice.choices if c.ev != advice.best.ev), 0)
        return gap if gap >= TOO_CLOSE else float("inf")

    deals = [tuple(random.sample(solver.rules.deck, solver.cards_seen)) for _ in range(DEALS_TRIED)]
    return min(deals, key=lead)


def past_mistake(player_id: int, game: str, turn: int) -> Hand | None:
    """Successive turns go through the player's costliest mistakes, and then round again."""
    grading.catch_up(player_id, within_seconds=0)
    worst = standing.mistakes(player_id).filter(game=game)[:MISTAKES_TRIED]
    return worst[turn % len(worst)].hand if worst else None
