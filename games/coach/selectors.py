"""A player's result, split into the house edge, their own mistakes, and luck."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from fractions import Fraction
from heapq import nlargest
from typing import Self

from core.numbers import localized, with_percent_sign
from games.coach import grading
from games.coach.models import Grade
from games.engine import GAMES
from games.payouts.play_totals import MICRO

POINTS = 120


@dataclass(frozen=True)
class PlayerResult:
    """A player's result over some hands.

    `net_cents` is exactly `edge_cents + mistakes_cents + luck_cents`.
    """

    hands: int = 0
    mistakes: int = 0
    net_cents: int = 0
    edge_cents: int = 0
    mistakes_cents: int = 0

    @classmethod
    def after(cls, grade: Grade) -> Self:
        return cls(
            hands=grade.number,
            mistakes=grade.total_mistakes,
            net_cents=grade.total_net_cents,
            edge_cents=round(Fraction(grade.total_edge_microcents, MICRO)),
            mistakes_cents=-round(Fraction(grade.total_cost_microcents, MICRO)),
        )

    def __add__(self, other: Self) -> Self:
        return type(self)(**{name: own + vars(other)[name] for name, own in vars(self).items()})

    @property
    def expected_cents(self) -> int:
        return self.edge_cents + self.mistakes_cents

    @property
    def luck_cents(self) -> int:
        return self.net_cents - self.expected_cents

    @property
    def accuracy(self) -> str:
        """The share of hands played without a mistake. It is 100% only if there were none."""
        percent = round(100 * (self.hands - self.mistakes) / self.hands, 1)
        return with_percent_sign(localized(f"{min(percent, 99.9) if self.mistakes else percent:g}"))


def over_time(player_id: int, game: str, unsaved: Sequence[Grade]) -> list[PlayerResult]:
    """Give a player's result at evenly spaced hands, from before the first to after the last."""
    latest = [grade for grade in unsaved if grade.game == game]
    latest = latest or [*grading.latest_grade(player_id, game)]
    if not latest:
        return []
    last_number = max(grade.number for grade in latest)
    numbers = {last_number * point // POINTS for point in range(POINTS + 1)}
    stored = Grade.objects.filter(player_id=player_id, game=game, number__in=numbers)
    found = {grade.number: grade for grade in (*stored, *latest)}
    return [PlayerResult(), *(PlayerResult.after(found[n]) for n in sorted(numbers & found.keys()))]


def costliest_mistakes(
    player_id: int, count: int, unsaved: Sequence[Grade], games: Collection[str] = GAMES
) -> list[Grade]:
    stored = Grade.objects.filter(player_id=player_id, cost_microcents__gt=0, game__in=games)
    worst = stored.select_related("hand__pay_table").order_by("-cost_microcents", "-pk")[:count]
    latest = [grade for grade in unsaved if grade.cost_microcents and grade.game in games]
    # The worker may have stored some of the latest by now, and those must count once.
    return nlargest(count, dict.fromkeys([*worst, *latest]), key=lambda each: each.cost_microcents)
