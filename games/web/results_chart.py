"""The chart of a player's result, beside what was expected."""

from collections.abc import Sequence
from dataclasses import dataclass

from casino.common.charts import Axis
from games.coach.player_results import PlayerResult

LINES = {"best": "edge_cents", "expected": "expected_cents", "actual": "net_cents"}


@dataclass(frozen=True)
class Chart:
    axis: Axis
    lines: dict[str, str]  # each one's SVG points


def chart(standings: Sequence[PlayerResult]) -> Chart:
    series = {line: [getattr(each, field) for each in standings] for line, field in LINES.items()}
    axis = Axis([cents for amounts in series.values() for cents in amounts])
    across = [100 * each.hands / standings[-1].hands for each in standings]
    return Chart(axis, {line: axis.points(across, amounts) for line, amounts in series.items()})
