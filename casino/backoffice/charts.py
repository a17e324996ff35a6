"""The first page's two charts, in percentages of their boxes."""

from collections.abc import Sequence
from datetime import date
from itertools import accumulate
from math import hypot
from typing import Any, NamedTuple

from casino.common.charts import Axis
from games.reporting.figures import Figures


class Bar(NamedTuple):
    day: date
    figures: Figures
    left: float
    width: float
    staked_depth: float
    paid_depth: float

    @property
    def height(self) -> float:
        return 100 - self.staked_depth


def of_days(days: Sequence[date], figures: Figures) -> dict[str, Any]:
    played = figures.by(lambda row: row.total.date)
    daily = [played.get(day) or Figures([]) for day in days]
    return {"first": days[0], "last": days[-1], **_bars(days, daily), **_running(daily)}


def _bars(days: Sequence[date], daily: list[Figures]) -> dict[str, Any]:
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
    ]
    return {"daily_axis": axis, "bars": [bar for bar in bars if bar.figures.hands]}


def _running(daily: list[Figures]) -> dict[str, Any]:
    actual = [*accumulate((each.house_cents for each in daily), initial=0)]
    expected = [*accumulate((each.expected_house_cents for each in daily), initial=0)]
    bands = [*accumulate((each.band_cents for each in daily), hypot, initial=0.0)]
    high, low = (
        [cents + round(side * band) for cents, band in zip(expected, bands, strict=True)]
        for side in (1, -1)
    )
    axis, across = Axis([*actual, *high, *low]), [100 * n / len(daily) for n in range(len(actual))]
    return {
        "running_axis": axis,
        "band": axis.points([*across, *reversed(across)], [*high, *reversed(low)]),
        "lines": {"expected": axis.points(across, expected), "actual": axis.points(across, actual)},
    }
