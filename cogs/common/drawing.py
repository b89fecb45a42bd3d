"""A small canvas over Pillow. It draws at twice the size and shrinks, which smooths the edges.

Pillow is loaded with the first picture, so a bot whose games draw none doesn't carry it.
"""

import io
import math
import threading
from collections.abc import Sequence
from functools import lru_cache
from importlib import resources
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from PIL.Image import Image
    from PIL.ImageFont import FreeTypeFont

Point = tuple[float, float]
SCALE = 2
# Every picture shares these, so that the games look alike.
SPACE, PANEL, INK, GOLD = "#0a0e1f", "#141a35", "#eef2ff", "#ffc83d"

# A FreeType font must not be shared between threads.
_fonts = threading.local()


def _font(size: int, weight: str) -> "FreeTypeFont":
    from PIL import ImageFont

    loaded: dict[tuple[int, str], FreeTypeFont] = vars(_fonts).setdefault("loaded", {})
    if (size, weight) not in loaded:
        path = resources.files("font_roboto").joinpath("files", f"Roboto-{weight}.ttf")
        loaded[size, weight] = ImageFont.truetype(str(path), size)
    return loaded[size, weight]


@lru_cache(maxsize=256)
def _lettering(text: str, size: int, weight: str, anchor: str) -> tuple["Image", int, int]:
    """A mask, and how far its corner is from the anchor. A board's next drawing has most of the same."""
    from PIL import Image, ImageDraw

    font = _font(size, weight)
    left, top, right, bottom = map(int, font.getbbox(text, anchor=anchor))
    mask = Image.new("L", (right - left, bottom - top))
    ImageDraw.Draw(mask).text((-left, -top), text, 255, font, anchor)
    return mask, left, top


@lru_cache(maxsize=1024)
def _length(text: str, size: int, weight: str) -> float:
    return _font(size, weight).getlength(text)


def around(centre: Point, radius: float, degrees: float) -> Point:
    """The point at that distance and bearing. 0° is to the right, and 90° is down."""
    angle = math.radians(degrees)
    return centre[0] + radius * math.cos(angle), centre[1] + radius * math.sin(angle)


def corners(centre: Point, radius: float, count: int, start: float = 0) -> list[Point]:
    """The corners of a regular polygon."""
    return [around(centre, radius, start + 360 * index / count) for index in range(count)]


def _scaled(points: Sequence[Point]) -> list[Point]:
    return [(x * SCALE, y * SCALE) for x, y in points]


class Canvas:
    def __init__(self, width: int, height: int, background: str) -> None:
        from PIL import Image, ImageDraw

        self.image = Image.new("RGB", (width * SCALE, height * SCALE), background)
        self._draw = ImageDraw.Draw(self.image)

    def polygon(
        self, points: Sequence[Point], fill: str | None, outline: str | None = None, width: float = 1
    ) -> None:
        if fill:
            self._draw.polygon(_scaled(points), fill)
        if outline:  # Pillow's own wide outline allocates a whole image for each polygon.
            self.line([*points, *points[:2]], outline, width)

    def line(self, points: Sequence[Point], colour: str, width: float) -> None:
        self._draw.line(
            _scaled(points), colour, max(1, round(width * SCALE)), joint="curve" if width > 3 else None
        )

    def box(self, corner: Point, opposite: Point, fill: str) -> None:
        self._draw.rectangle(_scaled([corner, opposite]), fill)

    def circle(
        self, centre: Point, radius: float, fill: str | None, outline: str | None = None, width: float = 1
    ) -> None:
        x, y = centre
        bounds = _scaled([(x - radius, y - radius), (x + radius, y + radius)])
        self._draw.ellipse(bounds, fill, outline, max(1, round(width * SCALE)))

    def text(
        self, at: Point, text: str, size: float, colour: str, anchor: str = "mm", weight: str = "Bold"
    ) -> None:
        mask, left, top = _lettering(text, round(size * SCALE), weight, anchor)
        self._draw.bitmap((round(at[0] * SCALE) + left, round(at[1] * SCALE) + top), mask, colour)

    def width_of(self, text: str, size: float, weight: str = "Bold") -> float:
        return _length(text, round(size * SCALE), weight) / SCALE

    def png(self) -> bytes:
        output = io.BytesIO()
        self.image.reduce(SCALE).save(output, "PNG", compress_level=3)
        return output.getvalue()
