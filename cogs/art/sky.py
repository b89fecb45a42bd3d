"""Stars, nebulae and planets."""

import math

from cogs.art.painting import Painting, Palette, hsl
from cogs.common.drawing import Point


def starfield(painting: Painting, palette: Palette) -> None:
    chance, width, height = painting.chance, painting.width, painting.height
    painting.box((0, 0), (width, height), palette.night)
    painting.haze(hsl(palette.hue, 0.75, 0.42, 0.75))
    painting.haze(hsl(palette.hue + 55, 0.85, 0.58, 0.6), sharpness=4)
    for _ in range(width * height // 900):
        at = chance.uniform(0, width), chance.uniform(0, height)
        painting.circle(at, chance.choice((0.6, 0.6, 0.8, 1.2)), hsl(220, 0.6, 0.92, chance.uniform(0.3, 1)))
    for _ in range(width // 160):
        _bright_star(painting, (chance.uniform(0, width), chance.uniform(0, height)), chance.uniform(6, 13))


def _bright_star(painting: Painting, at: Point, size: float) -> None:
    for flatness in (7, 1 / 7):
        painting.glow(at, size * min(1, flatness) * 1.8, "#ffffff", flatness)
    painting.glow(at, size, "#ffffffaa")


def dusk(painting: Painting, palette: Palette, horizon: float) -> None:
    """The sky of a world, with another hanging in it."""
    chance = painting.chance
    starfield(painting, palette)
    planet(
        painting, (chance.uniform(430, 720), chance.uniform(55, 90)), chance.uniform(38, 70), palette.hue + 70
    )
    painting.fade(palette.horizon(0.9), 0, horizon, curve=2.4)
    painting.box((0, horizon), (painting.width, painting.height), palette.horizon())
    painting.glow((chance.uniform(200, 600), horizon), 330, palette.lamp(0.8), flatness=2.6)


def planet(painting: Painting, centre: Point, radius: float, hue: float) -> None:
    chance = painting.chance
    tilt = chance.uniform(-0.4, -0.15) if chance.random() < 0.55 and radius < 150 else None
    painting.glow(centre, radius * 1.7, hsl(hue, 0.9, 0.65, 0.9))
    if tilt:
        _ring(painting, centre, radius, hue, tilt, range(180, 361, 3))
    painting.inlay(_globe(f"{chance.random()}", hue, round(min(radius, 200))).image, centre, radius)
    if tilt:
        _ring(painting, centre, radius, hue, tilt, range(0, 181, 3))


def _globe(seed: str, hue: float, radius: int) -> Painting:
    """Banded or blotched, and lit from the upper left."""
    globe = Painting(2 * radius, 2 * radius, seed, hsl(hue, 0.6, 0.46))
    across, down = globe.chance.choice(((1, 9), (1, 6), (4, 4)))
    globe.haze(hsl(hue + 35, 0.75, 0.74), across, down, sharpness=1.6)
    globe.haze(hsl(hue - 30, 0.6, 0.24, 0.9), across, down)
    globe.glow((0.5 * radius, 0.45 * radius), 1.1 * radius, "#ffffff70")
    for step in range(40):  # Night falls in thin layers.
        globe.circle(
            (radius * (2.0 - step / 130), radius * (1.85 - step / 130)),
            radius * (1.05 + step / 70),
            "#04050f12",
        )
    return globe


def _ring(painting: Painting, centre: Point, radius: float, hue: float, tilt: float, degrees: range) -> None:
    def point(reach: float, degree: int) -> Point:
        x, y = reach * math.cos(math.radians(degree)), 0.24 * reach * math.sin(math.radians(degree))
        return (
            centre[0] + x * math.cos(tilt) - y * math.sin(tilt),
            centre[1] + x * math.sin(tilt) + y * math.cos(tilt),
        )

    for inner, outer, alpha in ((1.3, 1.58, 0.7), (1.63, 1.85, 0.45)):
        edge = [point(inner * radius, degree) for degree in degrees]
        edge += [point(outer * radius, degree) for degree in reversed(degrees)]
        painting.polygon(edge, hsl(hue + 25, 0.6, 0.8, alpha))
