"""The places found so far, drawn as medallions with the ways between them."""

import math
from itertools import combinations
from random import Random
from typing import NamedTuple

from cogs.art import banners, sky
from cogs.art.banners import Place
from cogs.art.lettering import FAINT, SMALLEST, WIDTH, drawable, wrapped
from cogs.art.painting import Painting
from cogs.common.drawing import GOLD, INK, PANEL, SPACE, Point

COLUMNS, ROW_HEIGHT, RADIUS, TITLE_HEIGHT = 3, 196, 50, 76
_SWAPS_TRIED = 4_000

Cell = tuple[int, int]


class Stop(NamedTuple):
    place: Place
    is_visited: bool
    is_here: bool


class Link(NamedTuple):
    """Between two stops, by their places in the list."""

    start: int
    end: int
    is_open: bool


def _tangle(cells: list[Cell], links: tuple[Link, ...]) -> float:
    """Long ways are hard to follow, and one that passes behind another place seems to stop there."""
    lines = [(cells[link.start], cells[link.end]) for link in links]
    steps = [(end[0] - start[0], end[1] - start[1]) for start, end in lines]
    middles = [(start[0] + end[0], start[1] + end[1]) for start, end in lines]
    crossings = sum(one == other for one, other in combinations(middles, 2))
    return (
        sum(across**2 + down**2 + 12 * (math.gcd(across, down) > 1) for across, down in steps) + 2 * crossings
    )


def _arranged(count: int, links: tuple[Link, ...]) -> list[Cell]:
    """A cell of the grid for each stop, found by trying swaps and at first allowing some for the worse."""
    cells = [(column, row) for row in range(math.ceil(count / COLUMNS)) for column in range(COLUMNS)]
    chance, tangle = Random(0), _tangle(cells, links)
    for tries_left in range(_SWAPS_TRIED, 0, -1):
        one, other = chance.sample(range(len(cells)), 2)
        swapped = cells.copy()
        swapped[one], swapped[other] = cells[other], cells[one]
        if (new := _tangle(swapped, links)) < tangle + 8 * chance.random() * tries_left / _SWAPS_TRIED:
            cells, tangle = swapped, new
    return cells[:count]


def draw(title: str, stops: tuple[Stop, ...], links: tuple[Link, ...]) -> bytes:
    cells = _arranged(len(stops), links)
    painting = Painting(WIDTH, TITLE_HEIGHT + ROW_HEIGHT * math.ceil(len(stops) / COLUMNS) + 10, title)
    sky.starfield(painting, banners.palette_of(title))
    painting.box((0, 0), (WIDTH, painting.height), f"{SPACE}a8")
    heading = wrapped(painting, drawable(title, "The map"), 36, WIDTH - 60, 1, "Black")[0]
    painting.text((30, TITLE_HEIGHT / 2 + 4), heading, 36, INK, "lm", "Black")
    points = [
        ((column + 0.5) * WIDTH / COLUMNS, TITLE_HEIGHT + RADIUS + 14 + row * ROW_HEIGHT)
        for column, row in cells
    ]
    for link in links:
        _draw_link(painting, points[link.start], points[link.end], link.is_open)
    for stop, at in zip(stops, points, strict=True):
        _draw_stop(painting, stop, at)
    return painting.jpeg()


def _draw_link(painting: Painting, start: Point, end: Point, is_open: bool) -> None:
    if is_open:
        return painting.line([start, end], "#8fa2e8", 5)
    dots = int(math.dist(start, end) / 16)
    for dot in range(dots):
        along = dot / dots
        painting.circle(
            (start[0] + along * (end[0] - start[0]), start[1] + along * (end[1] - start[1])), 4, "#ff8585"
        )
    return None


def _draw_stop(painting: Painting, stop: Stop, at: Point) -> None:
    if stop.is_here:
        painting.glow(at, 2.4 * RADIUS, GOLD)
    painting.circle(at, RADIUS + (9 if stop.is_here else 4), GOLD if stop.is_here else FAINT)
    if stop.is_visited:
        painting.inlay(banners.view_of(stop.place).image, at, RADIUS)
    else:
        painting.circle(at, RADIUS, PANEL)
        painting.text(at, "?", 56, FAINT, weight="Black")
    name = drawable(stop.place.name).removeprefix("The ")
    for index, line in enumerate(wrapped(painting, name, SMALLEST, WIDTH / COLUMNS - 22, 2, "Bold")):
        x, y, half = at[0], at[1] + RADIUS + 27 + 32 * index, painting.width_of(line, SMALLEST) / 2 + 8
        painting.slab((x - half, y - 17), (x + half, y + 17), 8, GOLD if stop.is_here else SPACE)
        painting.text((x, y), line, SMALLEST, SPACE if stop.is_here else INK)
