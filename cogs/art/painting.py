"""A canvas that can also blend: gradients, glows, haze, and one picture inside another."""

import colorsys
import io
from collections.abc import Iterable
from functools import cache
from random import Random
from typing import TYPE_CHECKING, NamedTuple

from cogs.common.drawing import SCALE, SPACE, Canvas, Point

if TYPE_CHECKING:
    from PIL.Image import Image

# Pillow's radial gradient reaches this at the middle of its edge.
_AT_THE_EDGE = 181


def hsl(hue: float, saturation: float, lightness: float, alpha: float = 1) -> str:
    """The hue is in degrees, and the rest run from 0 to 1."""
    channels = (*colorsys.hls_to_rgb(hue % 360 / 360, lightness, saturation), alpha)
    return "#" + "".join(f"{round(255 * channel):02x}" for channel in channels)


class Palette(NamedTuple):
    """Dusk in one hue. Things are nearer the horizon's colour the further off they are."""

    hue: float

    @property
    def night(self) -> str:
        return hsl(self.hue, 0.6, 0.07)

    def horizon(self, alpha: float = 1) -> str:
        return hsl(self.hue + 45, 0.8, 0.6, alpha)

    def lamp(self, alpha: float = 1) -> str:
        return hsl(42, 1, 0.72, alpha)

    def neon(self, alpha: float = 1) -> str:
        return hsl(185, 0.95, 0.7, alpha)

    def at(self, distance: float, alpha: float = 1) -> str:
        """A silhouette's colour, from 0 for the nearest to 1."""
        return hsl(self.hue + 30 * distance, 0.45, 0.045 + 0.33 * distance, alpha)


@cache
def _spot() -> "Image":
    """A mask that falls away from its middle."""
    from PIL import Image

    falling = [round(255 * max(0, 1 - step / _AT_THE_EDGE) ** 2) for step in range(256)]
    return Image.radial_gradient("L").point(falling)


class Painting(Canvas):
    """Its colours may be #rrggbbaa."""

    def __init__(self, width: int, height: int, seed: str, background: str = SPACE) -> None:
        from PIL import ImageDraw

        super().__init__(width, height, background)
        self.width, self.height, self.chance = width, height, Random(seed)
        self._draw = ImageDraw.Draw(self.image, "RGBA")

    def wash(self, colour: str, mask: "Image", corner: Point, opposite: Point) -> None:
        """Lay a colour on through a mask, which is stretched to the box."""
        from PIL import Image, ImageColor

        left, top, right, bottom = (round(SCALE * each) for each in (*corner, *opposite))
        *rgb, alpha = ImageColor.getcolor(colour, "RGBA")  # type: ignore[misc]
        mask = mask.point([value * alpha // 255 for value in range(256)])
        stretched = mask.resize((max(1, right - left), max(1, bottom - top)), Image.Resampling.BILINEAR)
        self.image.paste(tuple(rgb), (left, top), stretched)

    def fade(self, colour: str, clear_at: float, full_at: float, curve: float = 1) -> None:
        """Right across, from nothing at one height to all of it at another."""
        from PIL import Image, ImageOps

        ramp = Image.linear_gradient("L").point([round(255 * (step / 255) ** curve) for step in range(256)])
        top, bottom = sorted((clear_at, full_at))
        self.wash(colour, ramp if clear_at < full_at else ImageOps.flip(ramp), (0, top), (self.width, bottom))

    def glow(self, centre: Point, radius: float, colour: str, flatness: float = 1) -> None:
        (x, y), tall = centre, radius / flatness
        self.wash(colour, _spot(), (x - radius, y - tall), (x + radius, y + tall))

    def noise(self, across: int, down: int, octaves: int = 5) -> "Image":
        """Soft blotches, that many across and down, with finer ones on top."""
        from PIL import Image, ImageOps

        size, blended = (self.width // 2, self.height // 2), None
        for octave in range(octaves):
            cells = (across * 2**octave, down * 2**octave)
            layer = Image.frombytes("L", cells, self.chance.randbytes(cells[0] * cells[1]))
            layer = layer.resize(size, Image.Resampling.BICUBIC)
            blended = Image.blend(blended, layer, 0.62**octave / 1.8) if blended else layer
        assert blended
        return ImageOps.autocontrast(blended)

    def haze(self, colour: str, across: int = 4, down: int = 2, sharpness: float = 2.4) -> None:
        thin = self.noise(across, down).point([round(255 * (step / 255) ** sharpness) for step in range(256)])
        self.wash(colour, thin, (0, 0), (self.width, self.height))

    def oval(self, centre: Point, wide: float, tall: float, fill: str) -> None:
        x, y = centre
        self._draw.ellipse([SCALE * each for each in (x - wide, y - tall, x + wide, y + tall)], fill)

    def slab(
        self, corner: Point, opposite: Point, radius: float, fill: str | None, outline: str | None = None
    ) -> None:
        bounds = [SCALE * each for each in (*corner, *opposite)]
        self._draw.rounded_rectangle(bounds, SCALE * radius, fill, outline, 2 * SCALE)

    def inlay(self, picture: "Image", centre: Point, radius: float) -> None:
        """The middle of a picture, as a disc."""
        from PIL import Image, ImageDraw, ImageOps

        side = round(2 * SCALE * radius)
        disc = Image.new("L", (side, side))
        ImageDraw.Draw(disc).ellipse((0, 0, side - 1, side - 1), 255)
        corner = (round(SCALE * (centre[0] - radius)), round(SCALE * (centre[1] - radius)))
        self.image.paste(ImageOps.fit(picture, (side, side)), corner, disc)

    def show_through(self, view: "Painting", openings: Iterable[list[Point]]) -> None:
        """Cut windows onto another painting of the same size."""
        from PIL import Image, ImageDraw

        mask = Image.new("L", self.image.size)
        for opening in openings:
            ImageDraw.Draw(mask).polygon([(SCALE * x, SCALE * y) for x, y in opening], 255)
        self.image.paste(view.image, (0, 0), mask)

    def jpeg(self) -> bytes:
        """A sky's gradients would be ten times the size as a PNG."""
        output = io.BytesIO()
        self.image.reduce(SCALE).save(output, "JPEG", quality=88, subsampling=0)
        return output.getvalue()
