"""What a pay table returns with best play."""

from dataclasses import dataclass
from fractions import Fraction

from games.coach.models import Pricing
from games.coach.solvers import SolverBusy, building, solver_for
from games.models import Game, PayTable


@dataclass(frozen=True)
class Price:
    """One column of a pay table. `value` is the figure that its game is quoted by."""

    coins: int
    net: Fraction
    mean_stake: Fraction
    variance: Fraction
    figure: str
    value: Fraction

    @property
    def percent(self) -> str:
        return f"{float(self.value):.4%}"


def prices(pay_table: PayTable, wait: bool = False) -> list[Price]:
    """Raises SolverBusy if the table has yet to be solved, and another thread is at work."""
    stored = Pricing.objects.filter(pk=pay_table.pk).first()
    if stored is None:
        with building(wait):
            stored = _solve(pay_table)
    return [
        Price(coins, Fraction(net), Fraction(stake), Fraction(variance), figure, Fraction(value))
        for coins, net, stake, variance, figure, value in stored.columns
    ]


def prices_if_ready(pay_table: PayTable) -> list[Price]:
    try:
        return prices(pay_table)
    except SolverBusy:
        return []


def _solve(pay_table: PayTable) -> Pricing:
    solver, columns = solver_for(pay_table.game), []
    for coins in solver.columns:
        analysis = solver.analyze(pay_table.read(), coins)
        figure, value = solver.headline(analysis.net)
        exact = analysis.net, analysis.mean_stake, analysis.variance
        columns.append([coins, *map(str, exact), figure, str(value)])
    return Pricing.objects.get_or_create(pay_table=pay_table, defaults={"columns": columns})[0]


def price_live_tables() -> None:
    for game in Game.objects.select_related("pay_table"):
        prices(game.pay_table)
