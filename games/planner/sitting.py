"""The odds of one sitting: running out, ending ahead, and the spread of results."""

from dataclasses import dataclass
from math import ceil, log, sqrt
from typing import Any

import numpy as np

from games.engine import Wager
from games.planner.limits import ERROR, MOST_LINES_PLAYED, RISKS
from games.planner.one_hand import MOST_AMOUNTS, OneHand, TooLarge, one_hand
from games.planner.stretches import stretches_for
from games.solver import Solver
from games.solver.rank_sets import Floats

# By Cantelli's inequality, under 5% of results are this many deviations above the mean.
_DEVIATIONS_SHOWN = 4.4


@dataclass(frozen=True)
class Sitting:
    """The odds of a sitting, which ends early if a hand cannot be started.

    `chances[i]` is that of playing every hand and gaining `lowest_cents + i × step_cents`. What is
    left of 1 after them and `ruin` is the chance of gaining more than any of those.
    """

    ruin: float
    ahead: float
    royal: float
    mean_cents: float  # if every hand is played
    needed_cents: dict[float, int]  # the least balance that keeps `ruin` within each of `RISKS`
    lowest_cents: int
    step_cents: int
    chances: Floats

    def result_at(self, share: float) -> int | None:
        """Give the result that this share of sittings do not exceed, or None if they ran out."""
        if share <= self.ruin:
            return None
        place = int(np.searchsorted(self.chances.cumsum(), share - self.ruin))
        return self.lowest_cents + self.step_cents * min(place, len(self.chances) - 1)


def plan(
    solver: Solver[Any, Any], table: Any, wager: Wager, lines: int, balance_cents: int, hands: int
) -> Sitting:
    if hands * lines > MOST_LINES_PLAYED:
        raise TooLarge(f"A sitting is at most {MOST_LINES_PLAYED:,} hands, counting each line.")
    hand = one_hand(solver, table, wager, lines)
    gains = np.arange(len(hand.chances)) - hand.stake
    mean = float(hand.chances @ gains)
    deviation = sqrt(hands * max(0, float(hand.chances @ gains**2) - mean**2))
    fall = _deepest_fall(hand, hands)
    shown = ceil(max(0, hands * mean) + _DEVIATIONS_SHOWN * deviation)
    # A balance beyond the deepest fall is as safe as any larger one, and has the same results.
    start = min(balance_cents // hand.step_cents - hand.stake, fall)
    width = max(start, 0) + shown + fall + 2 * hand.stake
    if width > MOST_AMOUNTS:
        raise TooLarge("With prizes this large, or this uneven, plan a shorter sitting.")

    ruin = np.zeros(fall + 2 * hand.stake)
    for stretch in stretches_for(hands - 1, hand, len(ruin)):
        ruin = stretch.backward(ruin)
    balances = np.zeros(width)
    if start >= 0:
        balances[start] = 1
        for stretch in stretches_for(hands - 1, hand, width):
            balances = stretch.forward(balances)
    # The last hand only has to be started, so it may leave less than a stake.
    even = max(start, 0) + hand.stake
    ends = np.convolve(balances, hand.chances[:width])[: even + shown + 1].clip(min=0)

    ran_out = float(ruin[start].clip(0, 1)) if start >= 0 else 1.0
    return Sitting(
        ruin=ran_out,
        ahead=max(0.0, 1 - ran_out - float(ends[: even + 1].sum())),
        royal=1 - (1 - hand.royal) ** hands,
        mean_cents=float(hands * mean * hand.step_cents),
        needed_cents={
            risk: (int((ruin <= risk).argmax()) + hand.stake) * hand.step_cents for risk in RISKS
        },
        lowest_cents=-even * hand.step_cents,
        step_cents=hand.step_cents,
        chances=ends,
    )


def _deepest_fall(hand: OneHand, hands: int) -> int:
    """Give a fall that the sitting passes with a chance under half of `ERROR`.

    For any rate r, Doob's inequality bounds that chance by exp(−r × fall) × E[exp(−r × gain)]ⁿ.
    """
    rates, gains = np.geomspace(1e-5, 5, 80) / hand.stake, np.flatnonzero(hand.chances)
    moments = np.exp(-np.outer(rates, gains - hand.stake)) @ hand.chances[gains]
    falls = (hands * np.log(moments.clip(min=1)) - log(ERROR / 2)) / rates
    return min(ceil(falls.min()), hands * hand.stake)
