"""Charts of money, as geometry in percentages of their box.

Pages draw them as SVG with templates/parts/line_chart.html. Mail cannot show SVG, so `draw_png`
draws the same chart as a picture.
"""

import io
from collections.abc import Collection, Mapping, Sequence
from itertools import count, pairwise
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

from core.money import dollars

Point = tuple[float, float]  # percentages from the left and from the top
# A picture is drawn at twice its final size, and shrunk, which smooths the lines.
WIDTH, HEIGHT, TOP, BOTTOM, MARGIN = 1840, 1080, 150, 960, 30
INK, GRID, BAND = "#171b2e", "#e4e6ee", "#dfe6fb"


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


class Pen(NamedTuple):
    label: str
    colour: str
    width: int
    is_dashed: bool = False


def draw_png(
    chart: LineChart, pens: Mapping[str, Pen], band_label: str, marks: Mapping[float, str]
) -> bytes:
    """Draw each line with its pen. `marks` labels places along the bottom, in percent."""
    image = Image.new("RGB", (WIDTH, HEIGHT), "white")
    draw = ImageDraw.Draw(image)
    draw.font = ImageFont.load_default(56)
    amounts = {  # the font has neither a cent sign nor a minus sign
        depth: dollars(cents).replace("−", "-").removesuffix(".00")
        for cents, depth in chart.axis.ticks
    }
    left = 2 * MARGIN + max(map(draw.textlength, amounts.values()))

    def place(across: float, depth: float) -> Point:
        return left + across * (WIDTH - MARGIN - left) / 100, TOP + depth * (BOTTOM - TOP) / 100

    draw.polygon([place(*point) for point in chart.band], BAND)
    for depth, amount in amounts.items():
        draw.line([place(0, depth), place(100, depth)], GRID, 3)
        draw.text((left - MARGIN, place(0, depth)[1]), amount, INK, anchor="rm")
    for across, label in marks.items():
        draw.text(
            (place(across, 0)[0], BOTTOM + MARGIN), label, INK, anchor="rt" if across > 90 else "mt"
        )
    for name, points in chart.lines.items():
        _stroke(draw, [place(*point) for point in points], pens[name])
    _legend(draw, [*pens.values(), Pen(band_label, BAND, 44)])

    png = io.BytesIO()
    image.reduce(2).save(png, "png")
    return png.getvalue()


def _stroke(draw: ImageDraw.ImageDraw, points: Sequence[Point], pen: Pen) -> None:
    if not pen.is_dashed:
        draw.line(points, pen.colour, pen.width, joint="curve")
        return
    for (x, y), (next_x, next_y) in pairwise(points):
        draw.line([(x, y), (x + 0.6 * (next_x - x), y + 0.6 * (next_y - y))], pen.colour, pen.width)


def _legend(draw: ImageDraw.ImageDraw, pens: Sequence[Pen]) -> None:
    x, y = WIDTH / 6, TOP / 2.5
    for pen in pens:
        _stroke(draw, [(x, y), (x + 55, y), (x + 110, y)], pen)
        draw.text((x + 130, y), pen.label, INK, anchor="lm")
        x += 220 + draw.textlength(pen.label)
