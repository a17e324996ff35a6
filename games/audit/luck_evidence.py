"""What many hands say about luck, as sums. docs/audit.md gives the reasoning.

Each hand adds the logarithm of some likelihood ratios. Under an honest deal each ratio has an
expectation of at most 1, whatever the player decides, and so has their product over any hands.
"""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.audit.tallies import Tally
from games.engine import Cards
from games.solver import Solver
from games.solver.rank_sets import Ints

Floats = NDArray[np.floating[Any]]

MICRO = 1_000_000
# Against the odds of the decision made: chances tilted by this power of the payout, up or down.
_TILTS = np.array([0.02, 0.08, 0.3, 1.0, -0.02, -0.08, -0.3])
# Against best play: this share of a fortune is bet on each hand's beating it.
_SHARES = np.array([0.005, 0.03, 0.2])
TOO_HIGH, TOO_LOW, ABOVE_BEST_PLAY = slice(0, 4), slice(4, 7), slice(7, 10)


class Column(NamedTuple):
    """A pay table and a number of coins, with their odds under best play."""

    solver: Solver[Any, Any]
    table: Any
    coins: int
    best_net: Fraction
    best_stake: Fraction


class Played(NamedTuple):
    """Hands of one column, side by side."""

    cards: Sequence[Cards]
    decisions: Sequence[Any]
    player_ids: Ints
    wager_cents: Ints
    net_cents: Ints


def weigh(column: Column, played: Played) -> Tally:
    solver = column.solver
    chances = solver.ways(played.cards, played.decisions) / solver.common_ways
    nets = np.array([float(net) for net in solver.nets(column.table, column.coins)])
    logs = _log_ratios(chances, nets, played.net_cents / played.wager_cents, float(column.best_net))

    wager, mean = played.wager_cents, np.einsum("he,e->h", chances, nets)
    variance = np.einsum("he,e->h", chances, nets**2) - mean**2
    expectations = {
        "expected_microcents": _whole(MICRO * wager * mean),
        "variance": _whole(wager**2 * variance),
        "best_microcents": _whole(MICRO * wager * float(column.best_net)),
        "best_staked_microcents": _whole(MICRO * wager * float(column.best_stake)),
    }
    by_stake = _sums_by(wager, np.column_stack(list(expectations.values())))
    game = {
        "stakes": {
            stake: dict(zip(expectations, sums, strict=True)) for stake, sums in by_stake.items()
        },
        "logs": logs.sum(axis=0).tolist(),
        **_deals(solver, played.cards),
    }
    return {"games": {solver.rules.slug: game}, "players": _sums_by(played.player_ids, logs)}


def _log_ratios(chances: Floats, nets: Floats, net: Floats, best_net: float) -> Ints:
    """[hand, ratio], in millionths."""
    worst = nets.min()
    expected_weights = np.einsum("he,et->ht", chances, (1 + nets - worst)[:, None] ** _TILTS)
    tilted = np.log1p(net - worst)[:, None] * _TILTS - np.log(expected_weights)
    bet = np.log1p((net - best_net)[:, None] * _SHARES / max(1, best_net - worst))
    return _whole(MICRO * np.hstack([tilted, bet]))


def _deals(solver: Solver[Any, Any], hands: Sequence[Cards]) -> Tally:
    """How often each card, and each category, was among the player's first five."""
    deck = solver.rules.deck
    spellings = np.frombuffer("".join(map("".join, hands)).encode(), np.uint16)
    own = spellings.reshape(len(hands), -1)[:, :5]
    codes = np.frombuffer("".join(deck).encode(), np.uint16)
    jokers = codes[[card.is_joker for card in deck]]
    categories = np.bincount(solver.dealt(hands), minlength=len(solver.rules.categories))
    return {
        "deals": len(hands),
        "cards": np.bincount(own.ravel(), minlength=2**16)[codes].tolist(),
        "with_a_joker": int(np.isin(own, jokers).any(axis=1).sum()),
        "categories": categories.tolist(),
    }


def _whole(values: Floats) -> Ints:
    return np.rint(values).astype(np.int64)


def _sums_by(keys: Ints, rows: Ints) -> dict[str, list[int]]:
    order = keys.argsort()
    distinct, starts = np.unique(keys[order], return_index=True)
    sums = np.add.reduceat(rows[order], starts)
    return dict(zip(map(str, distinct.tolist()), sums.tolist(), strict=True))
