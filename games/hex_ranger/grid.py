"""Hex geometry. Hexes have flat tops and names such as C4, and every second column sits half a hex lower."""

from collections import deque
from collections.abc import Callable, Iterable
from functools import cache

DIRECTIONS = ("N", "NE", "SE", "S", "SW", "NW")
_AXIAL_STEPS = ((0, -1), (1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0))


def name_of(column: int, row: int) -> str:
    return f"{chr(ord('A') + column)}{row + 1}"


def position(name: str) -> tuple[int, int]:
    return ord(name[0]) - ord("A"), int(name[1:]) - 1


def opposite(direction: int) -> int:
    return (direction + 3) % 6


@cache
def step(name: str, direction: int) -> str:
    column, row = position(name)
    across, down = _AXIAL_STEPS[direction]
    return name_of(column + across, row - column // 2 + down + (column + across) // 2)


def routes(start: str, onward: Callable[[str], Iterable[str]]) -> dict[str, list[str]]:
    """The shortest way to every hex that can be reached, nearest first."""
    found: dict[str, list[str]] = {start: []}
    queue = deque([start])
    while queue:
        here = queue.popleft()
        for there in onward(here):
            if there not in found:
                found[there] = [*found[here], there]
                queue.append(there)
    return found


def _within(centre: str, radius: int) -> frozenset[str]:
    cells = {centre}
    for _ in range(radius):
        cells |= {step(cell, direction) for cell in cells for direction in range(6)}
    return frozenset(cells)


# House: the sizes of both maps.
STAR_COLUMNS, STAR_ROWS = 12, 10
STAR_MAP = frozenset(name_of(column, row) for column in range(STAR_COLUMNS) for row in range(STAR_ROWS))
STAR_EDGE = sorted(cell for cell in STAR_MAP if any(step(cell, way) not in STAR_MAP for way in range(6)))
FIRST_ROOM = "D4"
MISSION_MAP = _within(FIRST_ROOM, 3)
STAR_NEIGHBOURS = {
    cell: {way: step(cell, way) for way in range(6) if step(cell, way) in STAR_MAP} for cell in STAR_MAP
}
