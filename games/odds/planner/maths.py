"""The planner's maths: the chances of running out and of ending ahead, and the spread of results.

`one_hand` gives the exact odds of what a hand leaves. A `Walk` moves the odds of every balance
through all the hands, a `Stretch` of them at a time.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from itertools import repeat
from math import ceil, floor, gcd, log, sqrt
from typing import Any, NamedTuple, Self

import numpy as np
from scipy import fft

from games.engine import Wager
from games.odds.planner import ERROR, MOST_LINES_PLAYED, RISKS, Limit, Sitting, TooLarge
from games.solver import Solver
from games.solver.rank_sets import Floats

_MOST_AMOUNTS = 60_000
_DEALS_AT_ONCE = 128
_MOST_CELLS = 2_000_000  # in the matrix of the longest stretch, which is 16 MB
_WORK_OF_A_TRANSFORM = 60  # for each amount, there and back
_LITTLE_WORK, _MOST_WORK = 1e9, 8e9
_MOST_PRIZES_ROUNDED = 25  # in an average sitting
_SMALL_ERROR = 0.002
# By Cantelli's inequality, under 5% of results are this many deviations above the mean.
_DEVIATIONS_SHOWN = 4.4


class OneHand(NamedTuple):
    """A hand needs `stake` steps of money, and leaves k of them with the chance `chances[k]`."""

    step_cents: int
    stake: int
    chances: Floats
    royal: float  # the chance of at least one royal flush, without wild cards


def plan(
    solver: Solver[Any, Any], table: Any, wager: Wager, balance_cents: int, hands: int
) -> Sitting:
    """Work out the odds of a sitting, or raise TooLarge before the long work begins.

    A prize that is not a whole number of bets, such as a progressive royal, makes every step
    finer. If that is much work, and rounding such prizes hardly matters, they are rounded instead.
    """
    if hands * wager.lines > MOST_LINES_PLAYED:
        raise TooLarge(Limit.HANDS)
    analysis = solver.analyze(table, wager.units)
    nets = [each.net for each in analysis.endings]
    uneven_ways = sum(each.ways for each in analysis.endings if each.net.denominator > 1)
    may_round = 0 < hands * wager.lines * uneven_ways / analysis.ways <= _MOST_PRIZES_ROUNDED

    def walk(prizes: Iterable[Fraction | int], deviations_shown: float) -> Walk:
        hand = one_hand(solver, table, wager, list(prizes))
        return Walk(hand, balance_cents, hands, deviations_shown)

    if not may_round:
        return walk(nets, _DEVIATIONS_SHOWN).follow()
    with suppress(TooLarge):
        # On several lines, the odds of even one hand are much work in fine steps.
        if wager.lines == 1 and (exact := walk(nets, _DEVIATIONS_SHOWN)).work <= _LITTLE_WORK:
            return exact.follow()
    # A larger prize never makes a sitting worse, so the true odds lie between these two.
    walks = walk(map(floor, nets), _DEVIATIONS_SHOWN), walk(map(ceil, nets), 0)
    down, up = (each.follow() for each in walks)
    error = max(down.ruin - up.ruin, up.ahead - down.ahead, 0)
    if error > _SMALL_ERROR:
        with suppress(TooLarge):
            return walk(nets, _DEVIATIONS_SHOWN).follow()
    return replace(down, mean_cents=float(hands * wager.cents * analysis.net), rounding_error=error)


class Walk:
    """The balances that a sitting can pass through, and the work of following their odds."""

    def __init__(
        self, hand: OneHand, balance_cents: int, hands: int, deviations_shown: float
    ) -> None:
        self.hand, self.hands = hand, hands
        gains = np.arange(len(hand.chances)) - hand.stake
        self.mean = mean = float(hand.chances @ gains)
        deviation = sqrt(hands * max(0, float(hand.chances @ gains**2) - mean**2))
        self.shown = ceil(max(0, hands * mean) + deviations_shown * deviation)
        fall = _deepest_fall(hand, hands)
        # A balance beyond the deepest fall is as safe as any larger one, and has the same results.
        self.start = min(balance_cents // hand.step_cents - hand.stake, fall)
        self.at_risk = fall + 2 * hand.stake
        self.width = max(self.start, 0) + self.shown + self.at_risk
        if self.width > _MOST_AMOUNTS or self.work > _MOST_WORK:
            raise TooLarge(Limit.PRIZES_FOR_THE_LENGTH)

    @property
    def work(self) -> int:
        """Estimate the multiplications. A core does over a billion of them in a second."""
        total = 0
        for width in (self.at_risk, self.width):
            length = 2 ** _doublings(self.hands - 1, self.hand.stake, width)
            reach = length * self.hand.stake
            total += self.hands // length * width * (_WORK_OF_A_TRANSFORM + reach)
        return total

    def follow(self) -> Sitting:
        hand, hands, start = self.hand, self.hands, self.start
        ruin = np.zeros(self.at_risk)
        for stretch in _stretches_for(hands - 1, hand, len(ruin)):
            ruin = stretch.backward(ruin)
        balances = np.zeros(self.width)
        if start >= 0:
            balances[start] = 1
            for stretch in _stretches_for(hands - 1, hand, self.width):
                balances = stretch.forward(balances)
        # The last hand only has to be started, so it may leave less than a stake.
        even = max(start, 0) + hand.stake
        size = fft.next_fast_len(2 * self.width, real=True)
        spectrum = fft.rfft(balances, size) * fft.rfft(hand.chances[: self.width], size)
        ends = fft.irfft(spectrum, size)[: even + self.shown + 1].clip(min=0)
        ran_out = float(ruin[start].clip(0, 1)) if start >= 0 else 1.0
        return Sitting(
            ruin=ran_out,
            ahead=max(0.0, 1 - ran_out - float(ends[: even + 1].sum())),
            royal=1 - (1 - hand.royal) ** hands,
            mean_cents=float(hands * self.mean * hand.step_cents),
            needed_cents={
                risk: (int((ruin <= risk).argmax()) + hand.stake) * hand.step_cents
                for risk in RISKS
            },
            lowest_cents=-even * hand.step_cents,
            step_cents=hand.step_cents,
            chances=ends,
        )


def one_hand(
    solver: Solver[Any, Any], table: Any, wager: Wager, nets: Sequence[Fraction | int]
) -> OneHand:
    """Give the odds of what one hand leaves, played as is best under `table` and paid `nets`."""
    analysis, lines = solver.analyze(table, wager.units), wager.lines
    full_cents = solver.rules.full_stake_cents(wager._replace(lines=1))
    left_cents = [int(full_cents + net * wager.line_cents) for net in nets]
    step_cents = gcd(full_cents, *left_cents)
    left = np.array([cents // step_cents for cents in left_cents])
    if left.max() * lines > _MOST_AMOUNTS:
        raise TooLarge(Limit.PRIZES)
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


def _deepest_fall(hand: OneHand, hands: int) -> int:
    """Give a fall that the sitting passes with a chance under half of `ERROR`.

    For any rate r, Doob's inequality bounds that chance by exp(−r × fall) × E[exp(−r × gain)]ⁿ.
    """
    rates, gains = np.geomspace(1e-5, 5, 80) / hand.stake, np.flatnonzero(hand.chances)
    moments = np.exp(-np.outer(rates, gains - hand.stake)) @ hand.chances[gains]
    falls = (hands * np.log(moments.clip(min=1)) - log(ERROR / 2)) / rates
    return min(ceil(falls.min()), hands * hand.stake)


class Stretch:
    """Some hands in a row.

    A balance is counted in steps above the least that can start a hand, from 0 to below `width`.
    One that falls below 0 has run out, and one that passes `width` is left out.

    A balance of `reach` or more cannot run out within them, so its odds move by a convolution with
    `gains`. For each lower balance, `near` has the odds of where it ends, and `ruin` the chance
    that it runs out.
    """

    def __init__(self, reach: int, gains: Floats, near: Floats, ruin: Floats) -> None:
        self.width = near.shape[1]
        self.reach, self.gains, self.near, self.ruin = reach, gains[: self.width], near, ruin
        self._size = fft.next_fast_len(2 * self.width, real=True)
        self._spectrum = fft.rfft(self.gains, self._size)

    @classmethod
    def of_one(cls, hand: OneHand, width: int) -> Self:
        padded = np.pad(hand.chances, (0, width + hand.stake))
        below = range(hand.stake, 0, -1)
        near = np.array([padded[short : short + width] for short in below])
        return cls(hand.stake, padded, near, np.array([padded[:short].sum() for short in below]))

    def forward(self, balances: Floats) -> Floats:
        """Give the odds of each balance after the stretch, from those before it."""
        far = fft.rfft(balances[..., self.reach :], self._size) * self._spectrum
        moved: Floats = fft.irfft(far, self._size)[..., : self.width]
        return moved + balances[..., : self.reach] @ self.near

    def backward(self, ruin_after: Floats) -> Floats:
        """Give each balance's chance of running out, from that chance after the stretch."""
        far = fft.irfft(fft.rfft(ruin_after, self._size) * self._spectrum.conj(), self._size)
        return np.concatenate([self.ruin + self.near @ ruin_after, far[: self.width - self.reach]])

    def doubled(self) -> Self:
        shifted = [np.pad(self.gains, (up, 0))[: self.width] for up in range(self.reach)]
        near = self.forward(np.vstack([self.near, *shifted]))
        ruin = self.backward(np.pad(self.ruin, (0, self.width - self.reach)))[: 2 * self.reach]
        return type(self)(2 * self.reach, fft.irfft(self._spectrum**2, self._size), near, ruin)


def _stretches_for(hands: int, hand: OneHand, width: int) -> Iterator[Stretch]:
    """Give stretches that come to this many hands. As all hands are alike, any order will do."""
    stretch = Stretch.of_one(hand, width)
    for _ in range(_doublings(hands, hand.stake, width)):
        hands, is_odd = divmod(hands, 2)
        if is_odd:
            yield stretch
        stretch = stretch.doubled()
    yield from repeat(stretch, hands)


def _doublings(hands: int, stake: int, width: int) -> int:
    """Count how often a stretch is worth doubling, and can be without outgrowing its matrix."""
    times, most_reach = 0, min(width // 2, _MOST_CELLS // width)
    while hands >> times > 8 and 2 * stake << times <= most_reach:
        times += 1
    return times
