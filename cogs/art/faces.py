"""A face for a hero who has no portrait: one of a few space helmets, chosen by their name."""

import zlib

from cogs.art import sky
from cogs.art.painting import Painting, Palette, hsl
from cogs.common.worker import Job

FACES, SIDE = 18, 128


def face_of(name: str) -> int:
    return zlib.crc32(name.encode(errors="replace")) % FACES


def emoji_of(name: str) -> str:
    return f"hero{face_of(name)}"


def helmet(number: int, side: int = SIDE) -> Painting:
    hue, style, unit = number * 360 / FACES, number % 3, side / 128
    painting = Painting(side, side, f"face {number}")
    sky.starfield(painting, Palette(hue + 160))

    def slab(left: float, top: float, right: float, bottom: float, radius: float, fill: str) -> None:
        painting.slab((left * unit, top * unit), (right * unit, bottom * unit), radius * unit, fill)

    def oval(x: float, y: float, wide: float, tall: float, fill: str) -> None:
        painting.oval((x * unit, y * unit), wide * unit, tall * unit, fill)

    trim, shell, shade = hsl(hue, 0.8, 0.56), "#e8edfb", "#9aa6cc"
    painting.glow((side / 2, side / 2), 80 * unit, hsl(hue + 180, 0.9, 0.6, 0.8))
    slab(12, 100, 116, 170, 30, trim)
    slab(38, 90, 90, 110, 9, shade)
    slab(56, 116, 72, 122, 3, shell)
    if style == 0:
        slab(98, 16, 101, 56, 1, shade)
        oval(99.5, 16, 4, 4, trim)
    slab(22, 48, 106, 74, 8, trim)
    oval(64, 59, 37, 41, shade)
    oval(62, 57, 34, 38, shell)
    if style:
        slab(58, 15, 70, 44, 4, trim)
    top, bottom, rounding = ((38, 84, 22), (42, 78, 12), (48, 68, 9))[style]
    slab(35, top, 93, bottom, rounding, "#10142e")
    painting.glow((74 * unit, (bottom - 11) * unit), 20 * unit, hsl(hue + 180, 1, 0.65), flatness=1.8)
    oval(50, top + 9, 7, 2.5, "#ffffffd0")
    if style == 2:
        for x in (54, 62, 70):
            slab(x, 77, x + 4, 89, 1.5, shade)
    return painting


def _png(number: int) -> bytes:
    return helmet(number).png()


EMOJIS = {f"hero{number}": Job(_png, (number,)) for number in range(FACES)}
