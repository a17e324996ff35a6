"""Drawing a `LineChart` as a PNG, for mail."""

import io
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

from core.charts import LineChart, Point
from core.money import dollars

# The image is drawn at twice its final size, and shrunk, which smooths the lines.
WIDTH, HEIGHT, TOP, BOTTOM, MARGIN = 1840, 1080, 150, 960, 30
INK, GRID, BAND = "#171b2e", "#e4e6ee", "#dfe6fb"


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
