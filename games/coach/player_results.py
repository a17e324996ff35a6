"""A player's result, split into the house edge, their own mistakes, and luck."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Self

from django.db.models import QuerySet

from games.coach import grading
from games.coach.models import Grade
from games.reporting.play_totals import MICRO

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
        return f"{min(percent, 99.9) if self.mistakes else percent:g}%"


def over_time(player_id: int, game: str) -> list[PlayerResult]:
    """Give a player's result at evenly spaced hands, from before the first to after the last."""
    last = grading.latest(player_id, game)
    if last is None:
        return []
    numbers = {last.number * point // POINTS for point in range(POINTS + 1)}
    grades = Grade.objects.filter(player_id=player_id, game=game, number__in=numbers)
    return [PlayerResult(), *map(PlayerResult.after, grades.order_by("number"))]


def mistakes(player_id: int) -> QuerySet[Grade]:
    """Give the grades of a player's mistakes, the costliest first."""
    grades = Grade.objects.filter(player_id=player_id, cost_microcents__gt=0)
    return grades.select_related("hand__pay_table").order_by("-cost_microcents")
