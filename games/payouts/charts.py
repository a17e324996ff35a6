"""The charts of the house's win, for the back office's first page and the audit's mail."""

from collections.abc import Sequence
from datetime import date
from itertools import accumulate
from typing import Any, NamedTuple

from core.charts import Axis, LineChart
from games.payouts.play_totals import PlayTotals


def house_win_chart(daily: Sequence[PlayTotals]) -> LineChart:
    """Chart the actual and the expected win, in the band that the decisions made would give."""
    so_far = list(accumulate(daily, initial=PlayTotals()))
    return LineChart(
        steps=range(len(so_far)),
        lines={
            "expected": [each.expected_house_cents for each in so_far],
            "actual": [each.house_cents for each in so_far],
        },
        band_low=[each.expected_house_cents - each.band_cents for each in so_far],
        band_high=[each.expected_house_cents + each.band_cents for each in so_far],
    )


class Bar(NamedTuple):
    day: date
    figures: PlayTotals
    left: float
    width: float
    staked_depth: float
    paid_depth: float

    @property
    def height(self) -> float:
        return 100 - self.staked_depth


def of_days(days: Sequence[date], daily: list[PlayTotals]) -> dict[str, Any]:
    """Give the first page's charts: the house's running win, and each day's stakes and payouts."""
    axis = Axis([0, *(max(each.staked_cents, each.paid_cents) for each in daily)])
    slot = 100 / len(days)
    bars = [
        Bar(
            day,
            each,
            round(slot * (number + 0.15), 2),
            round(slot * 0.7, 2),
            axis.depth(each.staked_cents),
            axis.depth(each.paid_cents),
        )
        for number, (day, each) in enumerate(zip(days, daily, strict=True))
        if each.staked_cents
    ]
    return {
        "first": days[0],
        "last": days[-1],
        "house_win": house_win_chart(daily),
        "daily_axis": axis,
        "bars": bars,
    }
