"""The house's win over the last 30 days, inside the band that the decisions made would give."""

import io
from datetime import timedelta

import numpy as np
from matplotlib.figure import Figure

from casino.common.money import brief_dollars
from games.audit import earlier_days
from games.audit.luck_evidence import MICRO
from games.audit.models import Report
from games.audit.reports.performance import Figures

INK, BAND, LINE = "#171b2e", "#dfe6fb", "#1f3fae"


def chart(report: Report) -> bytes:
    """A PNG, or nothing if there was no play."""
    eve = report.date - earlier_days.RECENT
    days = {
        (day - eve).days: Figures.of(
            [stake for game in games.values() for stake in game["stakes"].values()]
        )
        for day, games in earlier_days.daily_games(report)
        if day > eve
    }
    if not any(figures.hands for figures in days.values()):
        return b""
    daily = [days.get(offset, Figures()) for offset in range(earlier_days.RECENT.days + 1)]
    actual = np.cumsum([each.staked_cents - each.paid_cents for each in daily])
    expected = np.cumsum([-each.expected_microcents / MICRO for each in daily])
    spread = 2 * np.sqrt(np.cumsum([float(each.variance) for each in daily]))

    figure = Figure(figsize=(4.6, 2.7), dpi=200, layout="constrained")
    axes, offsets = figure.subplots(), range(len(daily))
    axes.plot(offsets, actual, color=INK, linewidth=1.8, label="Actual", zorder=3)
    axes.plot(offsets, expected, color=LINE, linestyle="--", linewidth=1.2, label="Expected")
    axes.fill_between(offsets, expected - spread, expected + spread, color=BAND, label="± 2 s.d.")
    ticks = offsets[2::7]
    axes.set_xticks(ticks, [f"{eve + timedelta(days=tick):%d %b}" for tick in ticks])
    # Escaped, or matplotlib would read a dollar sign as the start of a formula.
    axes.yaxis.set_major_formatter(lambda cents, _: brief_dollars(round(cents)).replace("$", r"\$"))
    axes.spines[["top", "right"]].set_visible(False)
    axes.set_xlim(0, offsets[-1])
    figure.legend(frameon=False, ncols=3, loc="outside upper center")
    png = io.BytesIO()
    figure.savefig(png, format="png")
    return png.getvalue()
