"""What a pay table returns with best play."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import Any, Self

from core import jobs, numbers
from games.engine import GAMES
from games.lazy_solver import SolverBusy, one_thread_at_a_time
from games.models import PayTable
from games.odds.jobs import Table, price_table
from games.payouts.models import Pricing
from games.translation import translated
from games.wording import as_percent, name_figure, one_in

LIMITS = jobs.Limits(seconds=30, megabytes=200)
_FRACTIONS = ("net", "mean_stake", "variance", "value")


@dataclass(frozen=True)
class Price:
    """The odds of one column of a pay table with best play.

    `value` is the figure that its game is quoted by.
    """

    game: str
    coins: int
    net: Fraction
    mean_stake: Fraction
    variance: Fraction
    figure: str
    value: Fraction
    ways: dict[str, int]  # of reaching each ending, by its code

    @classmethod
    def read(cls, game: str, stored: dict[str, Any]) -> Self:
        exact = {name: Fraction(stored[name]) for name in _FRACTIONS}
        ways = {ending["name"]: ending["ways"] for ending in stored["endings"]}
        return cls(game, coins=stored["coins"], figure=stored["figure"], ways=ways, **exact)

    @property
    def label(self) -> str:
        return name_figure(self.figure)

    @property
    def formatted_variance(self) -> str:
        return numbers.number(self.variance, 4)

    @property
    def percent(self) -> str:
        return numbers.percent(self.value, 4)

    @property
    def rounded_percent(self) -> str:
        """Give the figure to one decimal, but never round it to or from 100%."""
        rounded = numbers.percent(self.value, 1)
        return self.percent if rounded == numbers.percent(1, 1) and self.value != 1 else rounded

    @property
    def frequencies(self) -> list[tuple[str, str, str]]:
        """Each ending's label, with its chance as a percentage and as one in so many."""
        label, all_ways = GAMES[self.game].label_of_ending, sum(self.ways.values())
        return [
            (translated(label(name)), as_percent(ways / all_ways), one_in(ways, all_ways))
            for name, ways in self.ways.items()
        ]

    @cached_property
    def chances(self) -> dict[str, float]:
        """The chance of each ending, before the deal."""
        all_ways = sum(self.ways.values())
        return {name: ways / all_ways for name, ways in self.ways.items()}


def prices(pay_table: PayTable, wait: bool = False) -> list[Price]:
    """Give the odds of each column of a pay table, as stored or else solved now.

    Solving them raises SolverBusy while another thread is at work, and may raise `jobs.Failed`.
    """
    stored = pay_table.pk and Pricing.objects.filter(pk=pay_table.pk).first()
    columns = stored.columns if stored else solve(pay_table, wait)
    return [Price.read(pay_table.game, column) for column in columns]


def prices_if_ready(pay_table: PayTable) -> list[Price]:
    try:
        return prices(pay_table)
    except (SolverBusy, jobs.Failed):
        return []


def solve(pay_table: PayTable, wait: bool) -> list[dict[str, Any]]:
    with one_thread_at_a_time(wait):
        return _solve(Table.of(pay_table.game, pay_table.read()))


@lru_cache(maxsize=256)
def _solve(table: Table) -> list[dict[str, Any]]:
    return jobs.run(LIMITS, price_table, table)


def favours_the_player(columns: list[Price]) -> bool:
    return any(price.net > 0 for price in columns)
