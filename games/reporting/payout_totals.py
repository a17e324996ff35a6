"""Reading the stored daily totals, for the back office's first page and its payout review."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from datetime import date
from math import sqrt
from typing import Any, NamedTuple, Self

from django.db.models import QuerySet

from games.models import PayTable
from games.reporting import pricing
from games.reporting.models import Total
from games.reporting.play_totals import MICRO, PlayTotals

# A prize's count of hits is unusual when it is this many standard deviations from what was
# expected. One more hit is allowed, for the sake of rare prizes.
UNUSUAL = 4


class WagerDay(NamedTuple):
    """One stored `Total`, with its odds. `price` is None only if all its hands are damaged."""

    date: date
    pay_table: PayTable
    wager_cents: int
    play: PlayTotals
    hits: dict[str, int]
    expected_hits: dict[str, float]
    price: pricing.Price | None

    @property
    def lines(self) -> int:
        return sum(self.hits.values())


class PrizeHits(NamedTuple):
    """How often hands ended one way, beside how often they should have. Each line is a hand."""

    name: str
    label: str
    hands: int
    hits: int
    expected_hits: float
    best_play_hits: float

    @property
    def once_in(self) -> float | None:
        return self.hands / self.hits if self.hits else None

    @property
    def best_play_once_in(self) -> float | None:
        return self.hands / self.best_play_hits if self.best_play_hits else None

    @property
    def is_unusual(self) -> bool:
        return abs(self.hits - self.expected_hits) > UNUSUAL * sqrt(self.expected_hits) + 1


class PayoutTotals:
    """Some stored totals, which can be narrowed, grouped and summed."""

    def __init__(self, rows: Sequence[WagerDay]) -> None:
        self._rows = rows

    @classmethod
    def read(cls, totals: QuerySet[Total]) -> Self:
        stored: list[Any] = [*totals.values_list(named=True)]
        tables = PayTable.objects.in_bulk({total.pay_table_id for total in stored})
        prices = {
            (pk, price.coins): price
            for pk, table in tables.items()
            for price in pricing.prices(table, wait=True)
        }
        return cls(
            [
                _read(each, tables[each.pay_table_id], prices.get((each.pay_table_id, each.coins)))
                for each in stored
            ]
        )

    def where(self, is_wanted: Callable[[WagerDay], bool]) -> "PayoutTotals":
        return PayoutTotals([*filter(is_wanted, self._rows)])

    def by(self, key: Callable[[WagerDay], Any]) -> dict[Any, "PayoutTotals"]:
        groups = defaultdict(list)
        for row in self._rows:
            groups[key(row)].append(row)
        return {each: PayoutTotals(groups[each]) for each in sorted(groups)}

    def summed(self) -> PlayTotals:
        return PlayTotals.sum(row.play for row in self._rows)

    def prizes(self) -> list[PrizeHits]:
        """Give each ending's hits. The totals must all be of one game."""
        priced = [(row, row.price) for row in self._rows if row.price]
        labels = {ending.name: ending.label for _, price in priced for ending in price.endings}
        hands = sum(row.lines for row in self._rows)
        return [
            PrizeHits(
                name,
                label,
                hands,
                sum(row.hits.get(name, 0) for row, _ in priced),
                round(sum(row.expected_hits.get(name, 0) for row, _ in priced), 9),
                round(sum(row.lines * price.chances.get(name, 0) for row, price in priced), 9),
            )
            for name, label in labels.items()
        ]


def _read(total: Any, pay_table: PayTable, price: pricing.Price | None) -> WagerDay:
    price = price if total.hits else None
    wagered_microcents = MICRO * total.hands * total.wager_cents
    play = PlayTotals(
        hands=total.hands,
        staked_cents=total.staked_cents,
        paid_cents=total.paid_cents,
        expected_microcents=total.expected_net_microcents,
        variance=total.variance,
        best_microcents=round(wagered_microcents * float(price.net)) if price else 0,
        best_staked_microcents=round(wagered_microcents * float(price.mean_stake)) if price else 0,
    )
    return WagerDay(
        total.date, pay_table, total.wager_cents, play, total.hits, total.expected_hits, price
    )
