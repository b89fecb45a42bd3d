"""Starships and stations. A ship's shape comes from its name, so it is the same in every picture."""

import math
from random import Random

from cogs.art.painting import Painting, Palette, hsl
from cogs.common.drawing import Point

_HULL, _SHADE, _DEEP = "#dfe6f7", "#8894ba", "#46507a"


def ship(painting: Painting, centre: Point, length: float, name: str, degrees: float = -12) -> None:
    """From above, flying to the right."""
    chance, angle = Random(name), math.radians(degrees)
    trim = hsl(chance.choice((5, 28, 45, 170, 205, 330)), 0.85, 0.58)
    waist, span, sweep = chance.uniform(0.07, 0.12), chance.uniform(0.22, 0.33), chance.uniform(0.02, 0.16)
    shoulder = chance.uniform(0.05, 0.28)

    def place(along: float, across: float) -> Point:
        x, y = along * length, across * length
        return (
            centre[0] + x * math.cos(angle) - y * math.sin(angle),
            centre[1] + x * math.sin(angle) + y * math.cos(angle),
        )

    def both_sides(outline: list[Point], lit: str, shaded: str) -> None:
        for side, colour in ((-1, lit), (1, shaded)):
            painting.polygon([place(along, side * across) for along, across in outline], colour)

    for across in (-span, 0, span):
        for step in range(14):
            fading = hsl(190, 1, 0.72, 0.75 * (1 - step / 14) ** 2)
            painting.glow(place(-0.47 - step * 0.04, across), length * (0.07 if across else 0.1), fading)
    wing = [(0.08, waist / 2), (-0.2 - sweep, span), (-0.4, span), (-0.3, waist / 2)]
    both_sides(wing, _SHADE, _DEEP)
    both_sides(
        [(-0.02, waist), (-0.2 - sweep, span * 0.9), (-0.25 - sweep, span * 0.9), (-0.1, waist)], trim, trim
    )
    prow = chance.uniform(-0.12, 0.14)
    pod = [
        (prow, span),
        (prow - 0.09, span + 0.03),
        (-0.46, span + 0.03),
        (-0.46, span - 0.03),
        (prow - 0.09, span - 0.03),
    ]
    both_sides(pod, _HULL, _SHADE)
    hull = [
        (0.5, 0),
        (0.44, waist * 0.35),
        (shoulder, waist),
        (-0.08, waist * 0.75),
        (-0.34, waist),
        (-0.45, waist * 0.55),
        (-0.45, 0),
    ]
    both_sides(hull, _HULL, _SHADE)
    both_sides([(0.1, 0), (0.06, waist * 0.22), (-0.38, waist * 0.22), (-0.38, 0)], trim, _DEEP)
    both_sides([(0.37, 0), (0.3, waist * 0.36), (0.17, waist * 0.4), (0.14, 0)], "#5fe0ff", "#16507a")


def station(painting: Painting, centre: Point, radius: float, palette: Palette) -> None:
    """A wheel, seen from a little above."""
    x, y = centre

    def rim(reach: float, degree: float, drop: float = 0) -> Point:
        angle = math.radians(degree)
        return x + reach * radius * math.cos(angle), y + drop + 0.3 * reach * radius * math.sin(angle)

    def band(degrees: range) -> None:
        outer = [rim(1, degree) for degree in degrees]
        painting.polygon([*outer, *(rim(1, degree, radius * 0.13) for degree in reversed(degrees))], _DEEP)
        painting.polygon([*outer, *(rim(0.85, degree) for degree in reversed(degrees))], _SHADE)

    band(range(180, 361, 4))
    for degree in range(30, 390, 60):
        painting.line([centre, rim(0.88, degree)], _DEEP, radius * 0.035)
    painting.line([(x, y - radius * 0.8), (x, y + radius * 0.75)], _SHADE, 2)
    for half, top, bottom in ((0.06, -0.55, 0.58), (0.11, -0.3, 0.3), (0.18, -0.08, 0.08)):
        painting.box((x - half * radius, y + top * radius), (x, y + bottom * radius), _HULL)
        painting.box((x, y + top * radius), (x + half * radius, y + bottom * radius), _SHADE)
    band(range(0, 181, 4))
    for degree in range(8, 176, 6):
        painting.circle(rim(1, degree, radius * 0.07), 1.5, palette.lamp(painting.chance.uniform(0.4, 1)))
    painting.glow((x, y - radius * 0.8), 12, "#ff5a5a")
