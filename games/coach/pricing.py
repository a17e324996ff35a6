"""What a pay table returns with best play."""

import threading
from dataclasses import dataclass
from fractions import Fraction

from accounts.refusals import Refusal
from games.coach.models import Pricing
from games.coach.solvers import solver_for
from games.models import Game, PayTable

_solving = threading.Lock()


class NotYetPriced(Refusal):
    code = "unavailable"

    def __init__(self) -> None:
        super().__init__("The odds of this pay table are still being worked out.")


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


def prices(pay_table: PayTable) -> list[Price]:
    """Empty while another thread is solving: none waits, so the rest are free to take bets."""
    stored = Pricing.objects.filter(pk=pay_table.pk).first()
    if stored is None:
        if not _solving.acquire(blocking=False):
            return []
        try:
            stored = _solve(pay_table)
        finally:
            _solving.release()
    return [
        Price(coins, Fraction(net), Fraction(stake), Fraction(variance), figure, Fraction(value))
        for coins, net, stake, variance, figure, value in stored.columns
    ]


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
