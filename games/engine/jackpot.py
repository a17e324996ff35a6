"""Caribbean Stud's side bet: a dollar on the player's own five cards, for a shared jackpot."""

from fractions import Fraction
from math import ceil, comb
from typing import NamedTuple

from games.engine.caribbean_stud import HANDS_OF_A_CATEGORY, Category
from games.engine.rules import SIDE_BET_CENTS

STAKE_CENTS = SIDE_BET_CENTS
DEALS = comb(52, 5)
SHARES_OF_THE_METER: dict[str, Fraction] = {
    Category.ROYAL_FLUSH: Fraction(1),
    Category.STRAIGHT_FLUSH: Fraction(1, 10),
}


class Terms(NamedTuple):
    """What each side bet adds to the meter, the least that it holds, and the fixed prizes."""

    contribution_cents: int = 60
    floor_cents: int = 10_000_00
    four_of_a_kind_cents: int = 500_00
    full_house_cents: int = 100_00
    flush_cents: int = 50_00

    @property
    def fixed_prizes(self) -> dict[str, int]:
        """The prizes that the house pays, and not the meter."""
        return {
            Category.FOUR_OF_A_KIND: self.four_of_a_kind_cents,
            Category.FULL_HOUSE: self.full_house_cents,
            Category.FLUSH: self.flush_cents,
        }


HOUSE_TERMS = Terms()
WAYS_DEALT = {
    row: HANDS_OF_A_CATEGORY[row] for row in (*SHARES_OF_THE_METER, *HOUSE_TERMS.fixed_prizes)
}
FIRST_METER_CENTS = 10_000_00


class SideBet(NamedTuple):
    """A hand's side bet, which is settled at the deal."""

    payout_cents: int
    meter_cents: int  # after the bet's own contribution, and before its prize
    terms_version: int
    terms: Terms


class Movement(NamedTuple):
    """What a side bet was paid, and what that did to the meter."""

    meter_cents: int  # after the bet's own contribution, and before its prize
    payout_cents: int
    taken_cents: int  # the part of the payout that came from the meter
    top_up_cents: int
    closing_cents: int


def settle(category: str, meter_cents: int, terms: Terms) -> Movement:
    """Pay a side bet whose contribution is already on the meter, and top that up if need be."""
    taken_cents = int(meter_cents * SHARES_OF_THE_METER.get(category, 0))
    payout_cents = taken_cents + terms.fixed_prizes.get(category, 0)
    left_cents = meter_cents - taken_cents
    top_up_cents = max(0, terms.floor_cents - left_cents)
    return Movement(meter_cents, payout_cents, taken_cents, top_up_cents, left_cents + top_up_cents)


_METER_SHARE = Fraction(
    sum(WAYS_DEALT[row] * share for row, share in SHARES_OF_THE_METER.items()), DEALS
)


def expected_cents(meter_cents: int, terms: Terms) -> Fraction:
    """Give what a side bet pays on average, with this much on the meter."""
    fixed = sum(WAYS_DEALT[row] * cents for row, cents in terms.fixed_prizes.items())
    return Fraction(fixed, DEALS) + _METER_SHARE * Fraction(meter_cents)


def variance(meter_cents: float, terms: Terms) -> float:
    """Give the variance of a side bet's payout, in square cents."""
    prizes = {row: meter_cents * float(share) for row, share in SHARES_OF_THE_METER.items()}
    prizes |= terms.fixed_prizes
    mean, mean_square = (
        sum(WAYS_DEALT[row] * cents**power for row, cents in prizes.items()) / DEALS
        for power in (1, 2)
    )
    return mean_square - mean**2


def return_at(meter_cents: int, terms: Terms) -> Fraction:
    return expected_cents(meter_cents, terms) / STAKE_CENTS


def break_even_cents(terms: Terms) -> int:
    """Give the least meter at which a side bet returns its stake."""
    return max(0, ceil((STAKE_CENTS - expected_cents(0, terms)) / _METER_SHARE))


def long_run_return(terms: Terms) -> tuple[Fraction, Fraction]:
    """Give the least and the most that side bets return in the long run.

    Every contribution and top-up is won in the end. A royal always needs a whole top-up. A straight
    flush needs one only when the meter is near its floor, so it lies between none and a tenth.
    """
    royals = Fraction(WAYS_DEALT[Category.ROYAL_FLUSH] * terms.floor_cents, DEALS)
    least, most = expected_cents(0, terms) + royals, expected_cents(terms.floor_cents, terms)
    return (
        (least + terms.contribution_cents) / STAKE_CENTS,
        (most + terms.contribution_cents) / STAKE_CENTS,
    )
