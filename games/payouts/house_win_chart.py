"""The chart of the house's running win, which the back office and the audit mail both show."""

from collections.abc import Sequence
from itertools import accumulate

from casino.common.charts import LineChart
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
