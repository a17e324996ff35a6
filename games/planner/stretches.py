"""Move the odds of a balance through many hands at once.

A balance is counted in steps above the least that can start a hand, from 0 to below `width`. One
that falls below 0 has run out, and one that passes `width` is left out.
"""

from typing import Self

import numpy as np
from scipy import fft

from games.planner.one_hand import OneHand
from games.solver.rank_sets import Floats

_MOST_CELLS = 2_000_000  # in the matrix of the longest stretch, which is 16 MB


class Stretch:
    """Some hands in a row.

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


def stretches_for(hands: int, hand: OneHand, width: int) -> list[Stretch]:
    """Give stretches that come to this many hands. As all hands are alike, any order will do."""
    stretch, chosen = Stretch.of_one(hand, width), []
    while hands > 8 and 2 * stretch.reach <= min(width // 2, _MOST_CELLS // width):
        hands, is_odd = divmod(hands, 2)
        chosen += [stretch] * is_odd
        stretch = stretch.doubled()
    return chosen + [stretch] * hands
