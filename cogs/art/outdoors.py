"""Places under a sky. Each is painted on a banner, with its interest in the middle and to the right."""

import math
from itertools import pairwise

from cogs.art import craft, sky
from cogs.art.painting import Painting, Palette, hsl
from cogs.common.drawing import Point, around


def space(painting: Painting, palette: Palette) -> None:
    chance = painting.chance
    sky.starfield(painting, palette)
    sky.planet(
        painting,
        (chance.uniform(620, 700), chance.uniform(110, 170)),
        chance.uniform(80, 115),
        palette.hue + 60,
    )
    for x, y, length in ((250, 50, 34), (180, 95, 50), (410, 100, 140)):
        craft.ship(painting, (x + chance.uniform(-20, 20), y), length, f"{chance.random()}")


def station(painting: Painting, palette: Palette) -> None:
    sky.starfield(painting, palette)
    sky.planet(painting, (painting.chance.uniform(560, 700), 480), 340, palette.hue + 40)
    craft.station(painting, (440, 105), 125, palette)
    craft.ship(painting, (170, 80), 60, f"{painting.chance.random()}", 6)


def _ridge(
    painting: Painting, level: float, rise: float, colour: str, roughness: float = 0.5, steps: int = 6
) -> list[Point]:
    """A skyline by midpoint displacement."""
    heights = [painting.chance.uniform(-rise, rise) for _ in range(5)]
    for _ in range(steps):
        rise *= roughness
        middles = [(a + b) / 2 + painting.chance.uniform(-rise, rise) for a, b in pairwise(heights)]
        heights = [each for pair in zip(heights, middles, strict=False) for each in pair] + heights[-1:]
    line = [(painting.width * index / (len(heights) - 1), level + each) for index, each in enumerate(heights)]
    painting.polygon([*line, (painting.width, painting.height), (0, painting.height)], colour)
    return line


def city(painting: Painting, palette: Palette) -> None:
    chance = painting.chance
    sky.dusk(painting, palette, 215)
    for distance, tallest in ((0.85, 120), (0.5, 165), (0.15, 110)):
        x = -10.0
        while x < painting.width:
            wide, top = chance.uniform(20, 46), painting.height - chance.uniform(45, tallest)
            _tower(painting, palette, x, wide, top, distance)
            x += wide + chance.uniform(-3, 22)
        painting.fade(palette.horizon(0.3 * distance), 150, painting.height)


def _tower(painting: Painting, palette: Palette, x: float, wide: float, top: float, distance: float) -> None:
    chance, colour, middle = painting.chance, palette.at(distance), x + wide / 2
    painting.box((x, top), (x + wide, painting.height), colour)
    roof = chance.randrange(4)
    if roof == 0:
        painting.circle((middle, top), wide / 2, colour)
    elif roof == 1:
        painting.polygon([(x + wide * 0.25, top), (middle, top - wide * 1.3), (x + wide * 0.75, top)], colour)
    elif roof == 2:
        painting.oval((middle, top), wide * 0.85, 4, colour)
    for row in range(int(top) + 9, painting.height, 9) if distance < 0.8 else ():
        for column in range(int(x) + 5, int(x + wide) - 5, 7):
            if chance.random() < 0.25:
                painting.box((column, row), (column + 2, row + 3), palette.lamp(chance.uniform(0.4, 1)))


def camp(painting: Painting, palette: Palette) -> None:
    chance = painting.chance
    sky.dusk(painting, palette, 185)
    _ridge(painting, 160, 28, palette.at(0.9))
    _ridge(painting, 190, 12, palette.at(0.55), roughness=0.4)
    ground, colour = 205, palette.at(0.12)
    for x, radius in ((330, 30), (410, 52), (500, 26), (610, 38)):
        x += chance.randint(-14, 14)
        painting.circle((x, ground), radius, colour)
        painting.glow((x, ground - radius / 3), radius, palette.lamp(0.45))
        for window in (-0.45, 0, 0.45):
            painting.circle((x + window * radius, ground - radius * 0.38), radius * 0.1, palette.lamp())
    mast = chance.uniform(535, 565)
    painting.polygon([(mast - 7, ground), (mast, 85), (mast + 7, ground)], colour)
    painting.oval((mast, 112), 16, 3, colour)
    painting.glow((mast, 85), 14, "#ff5a5a")
    _ridge(painting, ground, 4, palette.at(0.05))


def wilds(painting: Painting, palette: Palette) -> None:
    chance, palette = painting.chance, Palette(painting.chance.uniform(135, 185))
    sky.dusk(painting, palette, 200)
    for distance, level, count, tallest in ((0.9, 180, 20, 55), (0.55, 205, 10, 105), (0.08, 235, 4, 200)):
        colour = palette.at(distance)
        for index in range(count):
            x, tall = (index + chance.random()) * painting.width / count, chance.uniform(0.55, 1) * tallest
            lean, cap = chance.uniform(-0.2, 0.2) * tall, tall * chance.uniform(0.3, 0.45)
            stem = [(x + lean * (step / 8) ** 2, level + 15 - (tall + 15) * step / 8) for step in range(9)]
            painting.line(stem, colour, tall * 0.06)
            painting.polygon(
                [
                    (
                        x + lean + cap * math.cos(step * math.pi / 16),
                        level - tall - cap * 0.4 * math.sin(step * math.pi / 16) + 2,
                    )
                    for step in range(17)
                ],
                colour,
            )
            for _ in range(5 * (distance < 0.6)):
                hang = x + lean + chance.uniform(-0.85, 0.85) * cap
                end = (hang, level - tall + chance.uniform(0.1, 0.3) * tall)
                painting.line([(hang, level - tall), end], colour, 1)
                painting.glow(end, 8, palette.lamp())
        _ridge(painting, level, 10, colour)
        painting.fade(palette.horizon(0.3 * distance), 140, painting.height)


def ice(painting: Painting, palette: Palette) -> None:
    chance, palette = painting.chance, Palette(painting.chance.uniform(195, 225))
    sky.starfield(painting, palette)
    wave = chance.uniform(0, 6)
    for x in range(0, painting.width, 7):
        y = 75 + 30 * math.sin(x / 95 + wave) + 10 * math.sin(x / 31)
        painting.glow((x, y), 13, hsl(150 + x / 14, 1, 0.62, chance.uniform(0.25, 0.6)), flatness=0.17)
    for level, tallest, light in ((200, 105, 0.5), (235, 95, 0.8)):
        for x in chance.sample(range(-20, painting.width + 60, 75), 11):
            tall = chance.uniform(0.45, 1) * tallest
            peak, foot = (x, level - tall), (x + chance.uniform(-0.2, 0.3) * tall, painting.height)
            painting.polygon([peak, (x - tall * 1.5, painting.height), foot], hsl(palette.hue, 0.55, light))
            painting.polygon(
                [peak, (x + tall * 1.5, painting.height), foot], hsl(palette.hue + 15, 0.5, light * 0.5)
            )
        painting.fade(hsl(palette.hue, 0.6, 0.25, 0.8), 150, painting.height)


def water(painting: Painting, palette: Palette) -> None:
    chance, shore = painting.chance, 165
    sky.dusk(painting, palette, shore)
    _ridge(painting, shore - 6, 16, palette.at(0.85))
    painting.box((0, shore), (painting.width, painting.height), palette.at(0.95))
    painting.fade(palette.night, shore, painting.height)
    for _ in range(150):
        x, y = chance.gauss(400, 130), chance.uniform(shore + 2, painting.height)
        painting.line(
            [(x, y), (x + chance.uniform(6, 12) * (y - shore + 15) / 25, y)],
            palette.lamp(chance.uniform(0.1, 0.5)),
            1,
        )
    colour, boat = palette.at(0.08), chance.uniform(370, 440)
    painting.polygon([(boat - 62, 172), (boat + 70, 166), (boat + 48, 188), (boat - 48, 188)], colour)
    painting.polygon([(boat + 4, 70), (boat + 52, 160), (boat + 4, 166)], colour)
    painting.polygon([(boat - 3, 88), (boat - 3, 166), (boat - 50, 164)], colour)
    painting.box((570, 186), (painting.width, 194), colour)
    for x in range(580, painting.width, 62):
        painting.line([(x, 225), (x, 140)], colour, 4)
        painting.glow((x, 138), 26, palette.lamp())


def ruins(painting: Painting, palette: Palette) -> None:
    chance, colour = painting.chance, palette.at(0.15)
    sky.dusk(painting, palette, 200)
    _ridge(painting, 180, 24, palette.at(0.9))
    for step in range(6):
        painting.box((70 + step * 18, 190 - step * 15), (290 - step * 18, 250), palette.at(0.62))
    gate = (420, 125)
    painting.glow(gate, 120, palette.neon(0.55))
    painting.circle(gate, 84, None, colour, 17)
    for degree in range(0, 360, 30):
        painting.glow(around(gate, 75, degree), 8, palette.neon())
    for x in (285, 555, 625, 700, 765):
        top, lean = chance.uniform(80, 170), chance.uniform(-7, 7)
        painting.polygon(
            [
                (x - 13, 230),
                (x - 10 + lean, top),
                (x + 10 + lean, top + chance.uniform(-12, 12)),
                (x + 13, 230),
            ],
            colour,
        )
    _ridge(painting, 212, 8, palette.at(0.05))
