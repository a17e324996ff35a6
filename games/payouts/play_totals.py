"""What a stretch of play staked and paid, beside what was to be expected of it."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from math import sqrt
from operator import add, sub
from typing import Self

# Expectations are fractions of a cent. They are kept to the nearest millionth.
MICRO = 1_000_000
# By the normal approximation, about 19 results in 20 fall within this many standard deviations.
BAND = 2


@dataclass(frozen=True)
class Share:
    """One amount as a percentage of another."""

    part: float
    whole: float

    @property
    def of_one(self) -> float:
        return max(0, self.part / self.whole)

    def __str__(self) -> str:
        """Write it for operators, and so always as English does."""
        return f"{self.of_one:.2%}" if self.whole else "–"


@dataclass(frozen=True)
class PlayTotals:
    """Sums over bets. Audit reports store them under these names, so none may change."""

    hands: int = 0
    staked_cents: int = 0
    paid_cents: int = 0
    expected_microcents: int = 0  # the players' net result, for the cards and decisions
    variance: float = 0  # of that result, in square cents
    best_microcents: int = 0  # the net result of best play, before any deal
    best_staked_microcents: int = 0

    @classmethod
    def sum(cls, parts: Iterable[Self]) -> Self:
        return cls(*map(sum, zip(*(vars(each).values() for each in parts), strict=True)))

    def __add__(self, other: Self) -> Self:
        return type(self)(*map(add, vars(self).values(), vars(other).values()))

    def __sub__(self, other: Self) -> Self:
        return type(self)(*map(sub, vars(self).values(), vars(other).values()))

    @property
    def net_cents(self) -> int:
        return self.paid_cents - self.staked_cents

    @property
    def house_cents(self) -> int:
        return self.staked_cents - self.paid_cents

    @property
    def expected_house_cents(self) -> int:
        return -round(self.expected_microcents / MICRO)

    @property
    def expected_paid_cents(self) -> int:
        return self.staked_cents - self.expected_house_cents

    @property
    def band_cents(self) -> int:
        return round(BAND * sqrt(self.variance))

    @property
    def actual_return(self) -> Share:
        return Share(self.paid_cents, self.staked_cents)

    @property
    def expected_return(self) -> Share:
        return Share(self.staked_cents + self.expected_microcents / MICRO, self.staked_cents)

    @property
    def band_low(self) -> Share:
        return Share(self.expected_paid_cents - self.band_cents, self.staked_cents)

    @property
    def band_high(self) -> Share:
        return Share(self.expected_paid_cents + self.band_cents, self.staked_cents)

    @property
    def band(self) -> str:
        return f"{self.band_low} to {self.band_high}" if self.staked_cents else "–"

    @property
    def is_outside_the_band(self) -> bool:
        return abs(self.house_cents - self.expected_house_cents) > self.band_cents

    @property
    def best_play_return(self) -> Share:
        staked = self.best_staked_microcents
        return Share(staked + self.best_microcents, staked)


def best_play(wager_cents: int, net: Fraction, mean_stake: Fraction) -> tuple[int, int]:
    """Give what best play gains and stakes on one hand, in microcents, from its figures a cent."""
    return round(MICRO * wager_cents * net), round(MICRO * wager_cents * mean_stake)
