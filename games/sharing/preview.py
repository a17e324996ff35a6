"""The picture that stands for a shared hand in a chat: its deal, and nothing of how it ended."""

import io
from math import cos, pi, sin
from pathlib import Path
from typing import NamedTuple, cast

from PIL import Image, ImageDraw, ImageFont

from games.engine import Card, Cards

# It is drawn at twice its final size, and shrunk, which smooths the edges.
WIDTH, HEIGHT, CARD_WIDTH, CARD_HEIGHT, GAP = 2400, 1260, 340, 476, 30
FELT, GOLD, BLACK, RED = "#063d26", "#f5c84c", "#16181d", "#c8102e"
WIDEST_TEXT = WIDTH - 200
Point = tuple[float, float]


class Captions(NamedTuple):
    question: str
    game: str
    dealer: str


def can_write(text: str, font_file: Path) -> bool:
    """Say whether a font has every letter of a text."""
    font = ImageFont.truetype(font_file)
    missing = bytes(font.getmask("\uffff"))
    return all(bytes(font.getmask(letter)) != missing for letter in set(text) - {" "})


def draw_the_deal(captions: Captions, cards: Cards, font_file: Path) -> bytes:
    """Draw the player's five cards, and then any up card of the dealer's, set apart."""
    image = Image.new("RGB", (WIDTH, HEIGHT), FELT)
    draw = ImageDraw.Draw(image)
    draw.font = ImageFont.truetype(font_file)
    draw.rounded_rectangle((40, 40, WIDTH - 40, HEIGHT - 40), 50, outline=GOLD, width=6)
    _write(draw, (WIDTH / 2, 220), captions.question, 150, GOLD)
    _write(draw, (WIDTH / 2, 1080), captions.game, 90, "white")
    apart = 70 * (len(cards) > 5)
    left = (WIDTH - len(cards) * (CARD_WIDTH + GAP) + GAP - apart) / 2
    for place, card in enumerate(cards):
        x = left + place * (CARD_WIDTH + GAP) + apart * (place == 5)
        _draw_card(draw, x, 410, card)
        if place == 5:
            _write(draw, (x + CARD_WIDTH / 2, 940), captions.dealer, 64, "white")
    png = io.BytesIO()
    image.reduce(2).save(png, "png")
    return png.getvalue()


def _font(draw: ImageDraw.ImageDraw, size: float) -> ImageFont.FreeTypeFont:
    font = cast("ImageFont.FreeTypeFont", draw.font).font_variant(size=size)
    font.set_variation_by_axes([600])  # its weight
    return font


def _write(draw: ImageDraw.ImageDraw, middle: Point, text: str, size: int, colour: str) -> None:
    fitting = min(1, WIDEST_TEXT / _font(draw, size).getlength(text))
    draw.text(middle, text, colour, _font(draw, size * fitting), "mm")


def _draw_card(draw: ImageDraw.ImageDraw, x: float, y: float, card: Card) -> None:
    draw.rounded_rectangle((x, y, x + CARD_WIDTH, y + CARD_HEIGHT), 26, "white")
    suit = "" if card.is_joker else card.suit
    colour, middle = BLACK if suit in ("s", "c") else RED, x + CARD_WIDTH / 2
    rank, size = ("JOKER", 90) if card.is_joker else (card[0].replace("T", "10"), 200)
    _write(draw, (middle, y + 125), rank, size, colour)
    for shape in _shapes_of(suit):
        draw.polygon(
            [(middle + 95 * across, y + 335 + 95 * down) for across, down in shape], colour
        )


def _shapes_of(suit: str) -> list[list[Point]]:
    """Give the outlines of a suit, or with none a joker's star, within 1 of its middle."""
    turns = [2 * pi * step / 60 for step in range(60)]
    heart = [
        (sin(t) ** 3, -(13 * cos(t) - 5 * cos(2 * t) - 2 * cos(3 * t) - cos(4 * t)) / 16 - 0.12)
        for t in turns
    ]
    stem = [(0, 0.1), (0.32, 1), (-0.32, 1)]
    leaves = [(0, -0.5), (-0.5, 0.2), (0.5, 0.2), (0, 0)]
    star = [(1 - step % 2 * 0.58, pi * step / 5) for step in range(10)]
    shapes: dict[str, list[list[Point]]] = {
        "h": [heart],
        "s": [[(across * 0.95, -down * 0.9 - 0.15) for across, down in heart], stem],
        "d": [[(0, -1), (0.78, 0), (0, 1), (-0.78, 0)]],
        "c": [[(x + 0.44 * cos(t), y + 0.44 * sin(t)) for t in turns] for x, y in leaves] + [stem],
        "": [[(reach * sin(turn), -reach * cos(turn)) for reach, turn in star]],
    }
    return shapes[suit]
