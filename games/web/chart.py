"""The geometry of the statistics chart, in percentages of its box."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count

from games.coach.standing import Standing

LINES = {"best": "edge_cents", "expected": "expected_cents", "actual": "net_cents"}


@dataclass(frozen=True)
class Chart:
    lines: dict[str, str]  # each one's SVG points
    ticks: list[tuple[int, str]]  # cents and height, from the top


def chart(standings: Sequence[Standing]) -> Chart:
    series = {line: [getattr(each, field) for each in standings] for line, field in LINES.items()}
    low, high = min(map(min, series.values())), max(map(max, series.values()))
    round_steps = (digit * 10**power for power in count(1) for digit in (1, 2, 5))
    step = next(step for step in round_steps if 5 * step >= high - low)
    bottom = low // step * step
    top = max(-(-high // step) * step, bottom + step)

    def height(cents: int) -> str:
        return f"{100 * (top - cents) / (top - bottom):.2f}"

    across = [f"{100 * each.hands / standings[-1].hands:.2f}" for each in standings]
    return Chart(
        lines={
            line: " ".join(f"{x},{height(cents)}" for x, cents in zip(across, values, strict=True))
            for line, values in series.items()
        },
        ticks=[(cents, height(cents)) for cents in range(top, bottom - 1, -step)],
    )
