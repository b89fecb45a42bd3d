"""Places with a roof. Each is painted on a banner, with its interest in the middle and to the right."""

from cogs.art import sky
from cogs.art.painting import Painting, Palette, hsl
from cogs.common.drawing import Point, around, corners


def _view_outside(painting: Painting, palette: Palette) -> Painting:
    view = Painting(painting.width, painting.height, f"{painting.chance.random()}")
    sky.starfield(view, palette)
    sky.planet(view, (view.chance.uniform(400, 520), view.chance.uniform(105, 150)), 85, palette.hue + 70)
    return view


def _figure(painting: Painting, feet: Point, tall: float, colour: str) -> None:
    """For scale."""
    x, y = feet
    outline = [
        (-0.09, 0),
        (-0.14, -0.45),
        (-0.15, -0.76),
        (-0.04, -0.83),
        (0.04, -0.83),
        (0.15, -0.76),
        (0.14, -0.45),
        (0.09, 0),
        (0.02, 0),
        (0, -0.35),
        (-0.02, 0),
    ]
    painting.polygon([(x + across * tall, y + up * tall) for across, up in outline], colour)
    painting.circle((x, y - 0.91 * tall), 0.085 * tall, colour)


def hall(painting: Painting, palette: Palette) -> None:
    floor, chance = 200, painting.chance
    painting.box((0, 0), (painting.width, painting.height), palette.at(0.2))
    painting.glow((400, 150), 520, hsl(30, 0.9, 0.5, 0.65), flatness=2)
    middles = range(10, painting.width + 60, 130)
    arches = [
        [
            (x - 46, floor - 14),
            *(around((x, 72), 46, degree) for degree in range(180, 361, 10)),
            (x + 46, floor - 14),
        ]
        for x in middles
    ]
    painting.show_through(_view_outside(painting, palette), arches)
    painting.box((0, floor), (painting.width, painting.height), palette.at(0.08))
    for x, arch in zip(middles, arches, strict=True):
        painting.polygon(arch, None, hsl(42, 0.7, 0.55), 2)
        spread = (x - 400) * 0.3
        painting.polygon(
            [(x - 46, floor), (x + 46, floor), (x + 62 + spread, 250), (x - 62 + spread, 250)],
            palette.horizon(0.22),
        )
        painting.line([(x + 65, 0), (x + 65, 70)], palette.at(0), 1.5)
        painting.glow((x + 65, 76), 42, palette.lamp())
        painting.circle((x + 65, 76), 5, "#fff6dc")
    for x in chance.sample(range(300, 760, 34), 5):
        _figure(painting, (x, floor + chance.uniform(4, 14)), chance.uniform(50, 62), palette.at(0))


def deck(painting: Painting, palette: Palette) -> None:
    chance, sill = painting.chance, 178
    painting.box((0, 0), (painting.width, painting.height), palette.at(0.12))
    panes: list[list[Point]] = [
        [(20, 52), (205, 20), (245, sill), (60, sill - 12)],
        [(225, 18), (575, 18), (537, sill), (263, sill)],
        [(595, 20), (780, 52), (740, sill - 12), (555, sill)],
    ]
    painting.show_through(_view_outside(painting, palette), panes)
    for pane in panes:
        painting.polygon(pane, None, palette.at(0.7), 3)
    painting.glow((400, 200), 420, palette.neon(0.35), flatness=7)
    for left in (90, 290, 420, 620):
        painting.polygon(
            [(left, 186), (left + 90, 186), (left + 104, 216), (left - 14, 216)], palette.at(0.03)
        )
        for light in range(14):
            at = left + 4 + light % 7 * 12, 193 + light // 7 * 10
            colour = chance.choice((palette.neon(), palette.neon(0.4), palette.lamp(), "#ff6b6b"))
            painting.box(at, (at[0] + 7, at[1] + 3), colour)
    _figure(painting, (chance.choice((400, 560)), 240), 118, palette.at(0))


def works(painting: Painting, palette: Palette) -> None:
    chance, core = painting.chance, painting.chance.uniform(390, 470)
    fire = chance.choice((22, 22, 175))
    painting.box((0, 0), (painting.width, painting.height), palette.at(0.25))
    painting.haze(hsl(fire, 0.8, 0.5, 0.5))
    painting.glow((core, 130), 420, hsl(fire, 1, 0.58), flatness=1.5)
    for distance, count, thickness in ((0.5, 12, 7), (0.22, 6, 15)):
        for _ in range(count):
            x, y = chance.uniform(0, painting.width), chance.uniform(20, 190)
            elbow = x + chance.choice((-1, 1)) * chance.uniform(50, 170)
            painting.line([(x, 260), (x, y), (elbow, y), (elbow, -10)], palette.at(distance), thickness)
    dark = palette.at(0.04)
    painting.slab((core - 34, 30), (core + 34, 215), 16, hsl(fire + 15, 1, 0.7))
    painting.glow((core, 120), 130, "#ffffffd0")
    for y in range(20, 230, 38):
        painting.slab((core - 44, y), (core + 44, y + 10), 4, dark)
    painting.box((0, 205), (painting.width, painting.height), dark)
    painting.line([(0, 182), (painting.width, 182)], dark, 2.5)
    for x in range(8, painting.width, 36):
        painting.line([(x, 182), (x, 205)], dark, 2.5)
    _figure(painting, (core + 110, 206), 62, dark)


def vault(painting: Painting, palette: Palette) -> None:
    chance, door = painting.chance, (420, 116)
    painting.box((0, 0), (painting.width, painting.height), palette.at(0.12))
    for x in range(4, painting.width, 44):
        for y in range(6, 200, 29):
            painting.slab((x, y), (x + 38, y + 23), 3, palette.at(chance.uniform(0.22, 0.42)))
            painting.circle((x + 19, y + 12), 1.8, palette.lamp(chance.choice((0.15, 0.15, 1))))
    painting.glow(door, 300, palette.lamp(0.85))
    for radius, fill in (
        (108, palette.at(0.05)),
        (97, palette.lamp()),
        (94, palette.at(0.6)),
        (68, palette.at(0.35)),
    ):
        painting.circle(door, radius, fill)
    for degree in range(0, 360, 20):
        painting.circle(around(door, 81, degree), 4, palette.at(1))
    turn = chance.uniform(0, 60)
    for degree in range(0, 360, 60):
        painting.line([door, around(door, 54, degree + turn)], hsl(42, 0.7, 0.6), 5)
    painting.circle(door, 40, None, hsl(42, 0.7, 0.6), 6)
    painting.circle(door, 13, palette.lamp())
    painting.box((0, 212), (painting.width, painting.height), palette.at(0.03))
    _figure(painting, (560, 220), 78, palette.at(0))


def cave(painting: Painting, palette: Palette) -> None:
    chance = painting.chance
    painting.box((0, 0), (painting.width, painting.height), palette.at(0.7))
    painting.haze(palette.horizon(0.6))
    painting.glow((420, 135), 330, palette.neon(), flatness=1.8)
    for distance, reach in ((0.6, 85), (0.32, 65), (0.04, 42)):
        for edge, inward in ((0, 1), (painting.height, -1)):
            line: list[Point] = []
            for index, x in enumerate(range(-20, painting.width + 40, 16)):
                closing = 0.45 + abs(x - 420) / 420
                spike = chance.uniform(0.6, 1.7) if index % 2 and chance.random() < 0.5 else 0.5
                line.append((x + chance.uniform(-4, 4), edge + inward * reach * closing * spike))
            painting.polygon([(-20, edge), *line, (painting.width + 40, edge)], palette.at(distance))
    for x in (330, 520, 660):
        foot = (x + chance.uniform(-25, 25), 238)
        painting.glow((foot[0], 205), 70, palette.horizon(0.8))
        for degree in (-125, -58, -92):
            tip, wide = around(foot, chance.uniform(40, 78), degree), 9
            for side, light in ((-1, 0.82), (1, 0.6)):
                painting.polygon(
                    [foot, around(around(tip, 15, degree + 180), wide, degree + 90 * side), tip],
                    hsl(palette.hue + 45, 0.9, light),
                )
    _figure(painting, (425, 230), 58, palette.at(0))


def hold(painting: Painting, palette: Palette) -> None:
    chance, floor = painting.chance, 208
    painting.box((0, 0), (painting.width, painting.height), palette.at(0.22))
    door: list[Point] = [(350, floor), (350, 70), (378, 42), (472, 42), (500, 70), (500, floor)]
    painting.show_through(_view_outside(painting, palette), [door])
    painting.polygon(door, None, palette.lamp(), 3)
    for x in (150, 660):
        painting.polygon([(x - 10, 14), (x + 10, 14), (x + 120, floor), (x - 120, floor)], palette.lamp(0.13))
        painting.glow((x, 14), 50, palette.lamp())
    painting.box((0, floor), (painting.width, painting.height), palette.at(0.05))
    for left in (*range(-10, 300, 64), *range(530, painting.width, 64)):
        for level in range(chance.randint(1, 3)):
            x, y, hue = (
                left + chance.uniform(-4, 4),
                floor + 4 - 46 * (level + 1),
                chance.choice((20, 195, palette.hue)),
            )
            painting.slab(
                (x, y), (x + 58, y + 44), 3, hsl(hue, 0.45, chance.uniform(0.22, 0.36)), palette.at(0.03)
            )
            for rib in range(12, 50, 11):
                painting.line([(x + rib, y + 8), (x + rib, y + 36)], palette.at(0, 0.45), 2)
    _figure(painting, (chance.uniform(390, 460), floor + 10), 78, palette.at(0))


def room(painting: Painting, palette: Palette) -> None:
    chance, floor, porthole, dark = painting.chance, 210, (440, 98), palette.at(0.04)
    painting.box((0, 0), (painting.width, painting.height), palette.at(0.24))
    for x in range(30, painting.width, 92):
        painting.line([(x, 0), (x, floor)], palette.at(0.14), 2)
    painting.glow((640, 125), 300, hsl(32, 1, 0.58, 0.85), flatness=1.3)
    painting.show_through(_view_outside(painting, palette), [corners(porthole, 76, 48)])
    painting.circle(porthole, 82, None, hsl(40, 0.55, 0.45), 8)
    for shelf in (62, 112):
        painting.box((90, shelf), (290, shelf + 5), dark)
        for x in range(98, 280, 12):
            if chance.random() < 0.75:
                painting.box(
                    (x, shelf - chance.uniform(18, 36)),
                    (x + 10, shelf),
                    hsl(chance.uniform(0, 360), 0.35, 0.34),
                )
    for corner, opposite in (
        ((560, 165), (750, 173)),
        ((572, 173), (579, floor)),
        ((731, 173), (738, floor)),
        ((0, floor), (800, 250)),
    ):
        painting.box(corner, opposite, dark)
    painting.line([(640, 165), (640, 130)], dark, 3)
    painting.polygon([(628, 104), (652, 104), (664, 132), (616, 132)], palette.lamp())
    _figure(painting, (chance.choice((335, 525)), floor + 8), 120, palette.at(0))
