"""House: the table as 18 × 18 squares, named as on a chessboard. A diagonal step is one square."""

import math
import re
from functools import lru_cache
from string import ascii_uppercase
from typing import Literal

from games.errors import Refusal
from games.text import fold, shorten

SIZE = 18
COLUMNS = ascii_uppercase[:SIZE]
# Clockwise. A facing is an index into these.
DIRECTIONS = ("north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west")
STEPS = ((0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1))
NORTH, SOUTH = 0, 4

Square = tuple[int, int]
Arc = Literal["front", "side", "behind"]

_FACINGS = {
    spelling: index
    for index, name in enumerate(DIRECTIONS)
    for spelling in (name.replace("-", ""), "".join(word[0] for word in name.split("-")))
} | {"up": 0, "right": 2, "down": 4, "left": 6}


def name_of(square: Square) -> str:
    return f"{COLUMNS[square[0]]}{square[1] + 1}"


def is_on_table(square: Square) -> bool:
    return 0 <= square[0] < SIZE and 0 <= square[1] < SIZE


def distance(first: Square, second: Square) -> int:
    return max(abs(first[0] - second[0]), abs(first[1] - second[1]))


@lru_cache(maxsize=128)
def within(centre: Square, radius: int) -> tuple[Square, ...]:
    columns, rows = (range(max(0, at - radius), min(SIZE, at + radius + 1)) for at in centre)
    return tuple((column, row) for column in columns for row in rows)


def bearing(start: Square, end: Square) -> int:
    return round(math.atan2(end[0] - start[0], end[1] - start[1]) / (math.pi / 4)) % 8


def arc_of(target: Square, facing: int, attacker: Square) -> Arc:
    """Of the eight squares round a unit, three are its front, two its sides and three behind it."""
    turn = (bearing(target, attacker) - facing) % 8
    if turn in (2, 6):
        return "side"
    return "behind" if 2 < turn < 6 else "front"


def read_place(text: str) -> tuple[Square, int | None]:
    """A square's name, and the facing after it if there is one."""
    found = re.fullmatch(r"([a-z]) ?([0-9]{1,3}) ?(?:fac(?:e|ing) )?([a-z ]*)", fold(text))
    if not found:
        raise Refusal(f"“{shorten(text, 30)}” isn't a square. Give a letter and a number, such as ⟦F7⟧.")
    square, facing = (ord(found[1]) - ord("a"), int(found[2]) - 1), found[3].replace(" ", "")
    if not is_on_table(square):
        raise Refusal(f"That square is off the table, which runs from A1 to {COLUMNS[-1]}{SIZE}.")
    if facing and facing not in _FACINGS:
        raise Refusal(f"“{shorten(found[3], 30)}” isn't a facing. Use a compass point, as in ⟦F7 NE⟧.")
    return square, _FACINGS.get(facing)
