"""What a pay table returns with best play."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple, Self

from games.lazy_solver import SolverBusy, building, solver_for
from games.models import Game, PayTable
from games.reporting.models import Pricing


class Ending(NamedTuple):
    name: str
    label: str
    ways: int


@dataclass(frozen=True)
class Price:
    """One column of a pay table. `value` is the figure that its game is quoted by."""

    coins: int
    net: Fraction
    mean_stake: Fraction
    variance: Fraction
    figure: str
    value: Fraction
    endings: list[Ending]

    @classmethod
    def read(cls, stored: list[Any]) -> Self:
        coins, *exact, figure, value, endings = stored
        net, mean_stake, variance = map(Fraction, exact)
        endings = [*map(Ending._make, endings)]
        return cls(coins, net, mean_stake, variance, figure, Fraction(value), endings)

    @property
    def label(self) -> str:
        return self.figure.replace("_", " ").capitalize()

    @property
    def formatted_variance(self) -> str:
        return f"{float(self.variance):,.4f}"

    @property
    def percent(self) -> str:
        return f"{float(self.value):.4%}"

    @cached_property
    def chances(self) -> list[float]:
        """Of each ending, before the deal."""
        all_ways = sum(ending.ways for ending in self.endings)
        return [ending.ways / all_ways for ending in self.endings]


def prices(pay_table: PayTable, wait: bool = False) -> list[Price]:
    """Raises SolverBusy if the table has yet to be solved, and another thread is at work.

    A draft, which has no id yet, is solved and not stored.
    """
    if pay_table.pk and (stored := Pricing.objects.filter(pk=pay_table.pk).first()):
        return [*map(Price.read, stored.columns)]
    with building(wait):
        columns = _solve(pay_table)
    if pay_table.pk:
        Pricing.objects.get_or_create(pay_table=pay_table, defaults={"columns": columns})
    return [*map(Price.read, columns)]


def prices_if_ready(pay_table: PayTable) -> list[Price]:
    try:
        return prices(pay_table)
    except SolverBusy:
        return []


def _solve(pay_table: PayTable) -> list[list[Any]]:
    solver, columns = solver_for(pay_table.game), []
    for coins in solver.columns:
        analysis = solver.analyze(pay_table.read(), coins)
        figure, value = solver.headline(analysis.net)
        exact = analysis.net, analysis.mean_stake, analysis.variance
        endings = [[ending.name, ending.label, ending.ways] for ending in analysis.endings]
        columns.append([coins, *map(str, exact), figure, str(value), endings])
    return columns


def price_live_tables() -> None:
    for game in Game.objects.select_related("pay_table"):
        prices(game.pay_table)
