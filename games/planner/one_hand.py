"""The exact odds of what one hand gives back, on any number of lines."""

from fractions import Fraction
from math import gcd
from typing import Any, NamedTuple

import numpy as np
from scipy import fft

from games.engine import Wager
from games.solver import Solver
from games.solver.rank_sets import Floats

MOST_AMOUNTS = 60_000
_DEALS_AT_ONCE = 128


class TooLarge(ValueError):
    """A sitting that is past what the planner works out."""


class OneHand(NamedTuple):
    """A hand needs `stake` steps of money, and leaves k of them with the chance `chances[k]`."""

    step_cents: int
    stake: int
    chances: Floats
    royal: float  # the chance of at least one royal flush, without wild cards


def one_hand(solver: Solver[Any, Any], table: Any, wager: Wager, lines: int) -> OneHand:
    rules, analysis = solver.rules, solver.analyze(table, wager.units)
    full_cents = rules.full_stake_cents(wager)
    left_cents = [int(full_cents + Fraction(each.net * wager.cents)) for each in analysis.endings]
    step_cents = gcd(full_cents, *left_cents)
    left = np.array([cents // step_cents for cents in left_cents])
    if left.max() * lines > MOST_AMOUNTS:
        raise TooLarge("This table's prizes are too large, or too uneven, to plan a sitting with.")

    if lines == 1:
        endings = np.array([each.ways / analysis.ways for each in analysis.endings])
        chances = np.bincount(left, endings).astype(float)
        # In Stud a royal is dealt more often than it wins. On a machine it is made more often.
        royal = max(endings[0], solver.ways_dealt()[0] / sum(solver.ways_dealt()))
    else:
        shares, draws = solver.best_draws(table, wager.units)
        chances = _on_several_lines(shares, draws, left, lines)
        royal = shares @ (1 - (1 - draws[:, 0]) ** lines)
    return OneHand(step_cents, lines * full_cents // step_cents, chances, float(royal))


def _on_several_lines(shares: Floats, draws: Floats, left: Any, lines: int) -> Floats:
    """Give the odds of what all lines leave together.

    Once a deal is held its lines are independent, so a draw's transform is raised to their number.
    """
    length = int(left.max()) * lines + 1
    size = fft.next_fast_len(length, real=True)
    waves = np.exp(-2j * np.pi * (np.outer(left, np.arange(size // 2 + 1)) % size) / size)
    parts = (slice(at, at + _DEALS_AT_ONCE) for at in range(0, len(shares), _DEALS_AT_ONCE))
    spectrum = sum(shares[part] @ (draws[part] @ waves) ** lines for part in parts)
    chances: Floats = fft.irfft(spectrum, size)[:length].clip(min=0)
    return chances
