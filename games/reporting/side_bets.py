"""What the side bet is worth, and how side bets have done. They are never part of a hand's sums."""

from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple, Self

from django.db.models import Count, QuerySet, Sum

from games.engine import jackpot
from games.engine.caribbean_stud import Category
from games.engine.jackpot import Terms
from games.jackpot.models import Meter, MeterRow


def _percent(share: Fraction) -> str:
    """Give a return to two decimals, but never round it up to 100%."""
    return "99.99%" if Fraction(9999, 10000) < share < 1 else f"{float(share):.2%}"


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


class SidePrizeHits(NamedTuple):
    label: str
    hits: int
    expected_hits: float
    paid_cents: int


@dataclass(frozen=True)
class SideBetTotals:
    bets: int
    expected_cents: Fraction  # each at the meter and the terms that it was made at
    prizes: list[SidePrizeHits]

    @classmethod
    def read(cls, rows: QuerySet[MeterRow]) -> Self:
        bets, expected = 0, Fraction()
        alike = rows.filter(hand__isnull=False).values_list(*Terms._fields).order_by()
        for *terms, count, meters in alike.annotate(Count("pk"), Sum("meter_cents")):
            # The expectation is linear in the meter, so the sum of the meters is enough.
            expected += jackpot.expected_cents(meters, Terms(*terms))
            expected += (count - 1) * jackpot.expected_cents(0, Terms(*terms))
            bets += count
        won = rows.filter(payout_cents__gt=0).values_list("category").order_by()
        found = (
            {row: rest for row, *rest in won.annotate(Count("pk"), Sum("payout_cents"))}
            if bets
            else {}
        )
        prizes = []
        for row, ways in jackpot.WAYS_DEALT.items():
            hits, paid_cents = found.get(row, (0, 0))
            prizes.append(
                SidePrizeHits(Category(row).label, hits, bets * ways / jackpot.DEALS, paid_cents)
            )
        return cls(bets, expected, prizes)

    @property
    def staked_cents(self) -> int:
        return self.bets * jackpot.STAKE_CENTS

    @property
    def paid_cents(self) -> int:
        return sum(prize.paid_cents for prize in self.prizes)

    @property
    def net_cents(self) -> int:
        return self.paid_cents - self.staked_cents

    @property
    def actual_return(self) -> str:
        return _percent(Fraction(self.paid_cents, self.staked_cents))

    @property
    def expected_return(self) -> str:
        return _percent(self.expected_cents / self.staked_cents)
