"""What a stretch of play staked and paid, beside what was to be expected of it."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import sqrt
from typing import Any, NamedTuple, Self

from django.db.models import QuerySet

from games.models import PayTable
from games.reporting import pricing
from games.reporting.models import MICRO, Total

# The normal approximation: about 19 results in 20 fall within this many standard deviations.
BAND = 2
# With one hit to spare, so that a single rare prize is not called unusual.
UNUSUAL = 4


@dataclass(frozen=True)
class Share:
    part: float
    whole: float

    def __str__(self) -> str:
        return f"{max(0, self.part / self.whole):.2%}" if self.whole else "–"


class Row(NamedTuple):
    """A `Total`, with its pay table and the price of its column, which only damaged hands lack."""

    total: Any
    pay_table: PayTable
    price: pricing.Price | None


class Prize(NamedTuple):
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


class Figures:
    def __init__(self, rows: Sequence[Row]) -> None:
        self._rows = rows
        self.hands: int = sum(row.total.hands for row in rows)
        self.staked_cents: int = sum(row.total.staked_cents for row in rows)
        self.paid_cents: int = sum(row.total.paid_cents for row in rows)
        self.house_cents = self.staked_cents - self.paid_cents
        expected_net = sum(row.total.expected_net_microcents for row in rows)
        self.expected_house_cents: int = -round(expected_net / MICRO)
        self.band_cents = round(BAND * sqrt(sum(row.total.variance for row in rows)))

    @classmethod
    def of(cls, totals: QuerySet[Total]) -> Self:
        found: list[Any] = [*totals.values_list(named=True)]
        tables = PayTable.objects.in_bulk({total.pay_table_id for total in found})
        prices = {
            (pk, price.coins): price
            for pk, table in tables.items()
            for price in pricing.prices(table, wait=True)
        }
        return cls(
            [Row(t, tables[t.pay_table_id], prices.get((t.pay_table_id, t.coins))) for t in found]
        )

    def where(self, is_wanted: Callable[[Row], bool]) -> "Figures":
        return Figures([*filter(is_wanted, self._rows)])

    def by(self, key: Callable[[Row], Any]) -> dict[Any, "Figures"]:
        groups = defaultdict(list)
        for row in self._rows:
            groups[key(row)].append(row)
        return {each: Figures(groups[each]) for each in sorted(groups)}

    def _return(self, house_cents: int) -> Share:
        return Share(self.staked_cents - house_cents, self.staked_cents)

    @property
    def actual_return(self) -> Share:
        return self._return(self.house_cents)

    @property
    def expected_return(self) -> Share:
        """Of the cards dealt and the decisions made."""
        return self._return(self.expected_house_cents)

    @property
    def band_low(self) -> Share:
        return self._return(self.expected_house_cents + self.band_cents)

    @property
    def band_high(self) -> Share:
        return self._return(self.expected_house_cents - self.band_cents)

    @property
    def band(self) -> str:
        return f"{self.band_low} to {self.band_high}" if self.staked_cents else "–"

    @property
    def is_outside_the_band(self) -> bool:
        return abs(self.house_cents - self.expected_house_cents) > self.band_cents

    @property
    def best_play_return(self) -> Share:
        wagered = [(total.hands * total.wager_cents, price) for total, price in self._priced()]
        net = sum(cents * float(price.net) for cents, price in wagered)
        staked = sum(cents * float(price.mean_stake) for cents, price in wagered)
        return Share(staked + net, staked)

    def _priced(self) -> list[tuple[Any, pricing.Price]]:
        return [(row.total, row.price) for row in self._rows if row.price and row.total.hits]

    @cached_property
    def prizes(self) -> list[Prize]:
        """For figures of one game."""
        rows = self._priced()
        columns = (
            _summed(total.hits for total, _ in rows),
            _summed(total.expected_hits for total, _ in rows),
            _summed([total.hands * chance for chance in price.chances] for total, price in rows),
        )
        return [
            Prize(ending.name, ending.label, self.hands, *(round(each, 9) for each in sums))
            for ending, *sums in zip(rows[0][1].endings if rows else (), *columns, strict=True)
        ]


def _summed(lists: Iterable[Sequence[Any]]) -> list[Any]:
    return [sum(column) for column in zip(*lists, strict=True)]
