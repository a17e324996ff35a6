"""Charts of money, as geometry in percentages of their box.

Pages draw them as SVG with templates/parts/line_chart.html. Mail cannot show SVG, so
`chart_image` draws the same chart as a PNG.
"""

from collections.abc import Collection, Mapping, Sequence
from itertools import count

Point = tuple[float, float]  # percentages from the left and from the top


class Axis:
    """An upright axis that spans these amounts in a few round steps."""

    def __init__(self, amounts: Collection[int]) -> None:
        low, high = min(amounts), max(amounts)
        round_steps = (digit * 10**power for power in count(1) for digit in (1, 2, 5))
        step = next(step for step in round_steps if 5 * step >= high - low)
        self._bottom: int = low // step * step
        self._top: int = max(-(-high // step) * step, self._bottom + step)
        marked = range(self._top, self._bottom - 1, -step)
        self.ticks = [(cents, self.depth(cents)) for cents in marked]

    def depth(self, cents: int) -> float:
        """Give an amount's distance from the top, as a percentage of the axis."""
        return round(100 * (self._top - cents) / (self._top - self._bottom), 2)


class LineChart:
    """Named lines of cents, and perhaps a band between two more, over the same `steps`."""

    def __init__(
        self,
        steps: Sequence[int],
        lines: Mapping[str, Sequence[int]],
        band_low: Sequence[int] = (),
        band_high: Sequence[int] = (),
    ) -> None:
        self._across = [round(100 * step / steps[-1], 2) for step in steps]
        every_line = (*lines.values(), band_low, band_high)
        self.axis = Axis([cents for amounts in every_line for cents in amounts])
        self.lines = {name: self._points(amounts) for name, amounts in lines.items()}
        self.band = self._points(band_high) + self._points(band_low)[::-1]

    def _points(self, amounts: Sequence[int]) -> list[Point]:
        return list(zip(self._across, map(self.axis.depth, amounts), strict=False))
