"""What the side bet is worth, under some terms and at some reading of the meter."""

from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple, Self

from core import numbers
from games.engine import jackpot
from games.engine.caribbean_stud import Category
from games.engine.jackpot import Terms
from games.jackpot.models import Meter


def _percent(share: Fraction) -> str:
    """Give a return to two decimals, but never round it up to 100%."""
    return numbers.percent(min(share, Fraction(9999, 10000)) if share < 1 else share, 2)


class SidePrize(NamedTuple):
    category: Category
    share: Fraction | None  # of the meter, for the prizes that are not fixed
    cents: int
    once_in: float


@dataclass(frozen=True)
class JackpotOffer:
    """The side bet under some terms, at one reading of the meter."""

    meter_cents: int
    terms: Terms
    is_open: bool = True

    @classmethod
    def of(cls, meter: Meter) -> Self:
        return cls(meter.cents, meter.terms, meter.is_open)

    @classmethod
    def current(cls) -> Self:
        return cls.of(Meter.objects.get())

    @property
    def exact_return(self) -> Fraction:
        return jackpot.return_at(self.meter_cents, self.terms)

    @property
    def percent(self) -> str:
        return _percent(self.exact_return)

    @property
    def break_even_cents(self) -> int:
        return jackpot.break_even_cents(self.terms)

    @property
    def long_run_percent(self) -> str:
        return " to ".join(map(_percent, jackpot.long_run_return(self.terms)))

    @property
    def may_favour_the_player(self) -> bool:
        return jackpot.long_run_return(self.terms)[1] > 1

    @property
    def prizes(self) -> list[SidePrize]:
        return [
            SidePrize(
                Category(row),
                jackpot.SHARES_OF_THE_METER.get(row),
                jackpot.settle(row, self.meter_cents, self.terms).payout_cents,
                jackpot.DEALS / ways,
            )
            for row, ways in jackpot.WAYS_DEALT.items()
        ]
