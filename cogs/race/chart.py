"""The track, drawn as a spiral arm that is read from the outside in."""

import math
import random
from functools import cache

from cogs.common.drawing import GOLD, INK, PANEL, SPACE, Canvas, Point, around, corners
from cogs.common.reply import File
from cogs.common.worker import Job
from games.galactic_race.content import BOARD, FINISH, REGION_NAMES, TRACK
from games.galactic_race.state import Captain, Race
from games.text import fold

SIZE, LEGEND = 800, 150
REGION_COLOURS = {
    "starpolice": "#2f6fd0",
    "nebula": "#9a55c9",
    "brvxese": "#2e9e73",
    "core": "#d9902f",
    "malusian": "#c9414b",
}
TOKEN_COLOURS = {
    "Red": "#ff7070",
    "Blue": "#8fc4ff",
    "Green": "#8af0a8",
    "Gold": "#ffd84d",
    "Violet": "#dcaaff",
    "White": "#ffffff",
}
_OUTER, _INNER, _TURNS = 352, 92, 2.75


def standings(race: Race) -> list[Captain]:
    if race.phase == "over":
        return sorted(
            race.captains, key=lambda captain: (captain.player != race.winner, -race.nearness(captain))
        )
    return sorted(race.captains, key=lambda captain: -captain.tile)


def chart(race: Race) -> File:
    places = "; ".join(f"{c.name} on tile {c.tile}, in the {REGION_NAMES[c.region]}" for c in standings(race))
    starbases = ", ".join(map(str, BOARD.starbases))
    return File(
        "race.png", Job(_draw, (race,)), f"The track, of {FINISH} tiles. {places}. Starbases: {starbases}."
    )


@cache
def _place(tile: float, outward: float = 0) -> Point:
    # Tiles are the same length when the square of the radius falls evenly.
    radius = math.sqrt(_OUTER**2 - (_OUTER**2 - _INNER**2) * tile / FINISH)
    return around(
        (SIZE / 2, SIZE / 2 + 12), radius + outward, 360 * _TURNS * (_OUTER - radius) / (_OUTER - _INNER) - 90
    )


def _draw(race: Race) -> bytes:
    canvas, sky = Canvas(SIZE, SIZE + LEGEND, SPACE), random.Random(0)
    for _ in range(200):
        canvas.circle((sky.uniform(0, SIZE), sky.uniform(0, SIZE)), sky.choice((0.7, 1, 1.4)), "#59659b")
    for tile, region in enumerate(TRACK):
        edges = ((-0.44, -24), (0.44, -24), (0.44, 24), (-0.44, 24))
        canvas.polygon([_place(tile + along, outward) for along, outward in edges], REGION_COLOURS[region])
        if tile in BOARD.starbases:
            _starbase(canvas, _place(tile))
    for tile in range(10, FINISH, 10):
        canvas.text(_place(tile, 40), str(tile), 28, INK)
    canvas.text(_place(-2.8), "START", 28, INK)
    canvas.text((SIZE / 2, SIZE / 2 + 12), "HOME", 30, GOLD)
    for tile in {captain.tile for captain in race.captains}:
        here = [captain for captain in race.captains if captain.tile == tile]
        for index, captain in enumerate(here):
            row, column = divmod(index, 3)
            at = _place(tile + row * 1.5, (column - (min(3, len(here)) - 1) / 2) * 30)
            initial = fold(captain.name)[:1].upper()
            canvas.circle(at, 22, TOKEN_COLOURS[captain.colour], SPACE, 4)
            canvas.text(at, initial if initial.isascii() else captain.colour[0], 28, SPACE, weight="Black")
    canvas.box((0, SIZE), (SIZE, SIZE + LEGEND), PANEL)
    for index, (key, name) in enumerate([*REGION_NAMES.items(), ("", "Starbase")]):
        x, y = 30 + index % 2 * 390, SIZE + 30 + index // 2 * 45
        if key:
            canvas.box((x - 14, y - 14), (x + 14, y + 14), REGION_COLOURS[key])
        else:
            _starbase(canvas, (x, y))
        canvas.text((x + 26, y), name, 29, INK, "lm", "Medium")
    return canvas.png()


def _starbase(canvas: Canvas, at: Point) -> None:
    canvas.polygon(corners(at, 19, 4), INK, SPACE, 2)
    canvas.circle(at, 5, SPACE)
