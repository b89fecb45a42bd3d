"""House: the practice set. The author's own matrices are missing from our copy of the rules."""

from functools import cache
from importlib import resources
from operator import eq

from games.starguard.matrices import Matrix, Rulebook, Special
from games.starguard.reading import read_rulebook

NOTICE = "Practice numbers are in use: ours, not the author's, apart from three for the laser rifle."
_USUAL_SPECIALS = {"small": "Light vehicle", "large": "Landing craft"}


@cache
def practice_set() -> Rulebook:
    return read_rulebook(resources.files(__package__).joinpath("data", "practice.csv").read_bytes())


def usual_special(size: str, is_robot: bool) -> str:
    """The special damage of a vehicle for which none is named."""
    return "Large robot" if is_robot else _USUAL_SPECIALS.get(size, "Tank")


def is_practice_row(weapon: Matrix, row: str) -> bool:
    cells = weapon.rows[row]
    return any(cells) and any(
        (ours.bands, ours.rows.get(row)) == (weapon.bands, cells) for ours in practice_set().weapons
    )


def is_practice(part: object) -> bool:
    """Whether any of it is ours. Judged by what it holds, as a template may be filled in bit by bit."""
    ours = practice_set()
    if isinstance(part, Matrix):
        return any(is_practice_row(part, row) for row in part.rows)
    if isinstance(part, Special):
        return any(damage in special.faces for special in ours.specials for damage in part.faces)
    # One row of small numbers could match by chance.
    return isinstance(part, list) and sum(map(eq, part, ours.chart)) >= len(ours.chart) / 2
