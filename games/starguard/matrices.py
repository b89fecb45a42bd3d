"""The numbers that a table plays by: weapon matrices, the vehicle chart and special damage."""

from bisect import bisect_left
from dataclasses import dataclass, field
from typing import Final, Literal

from games.text import fold

SIZES = ("point", "man", "small", "medium", "large", "structure")
SCREEN = "screen"
EXPLODES: Final = "f"
MAX_MATRICES, MAX_DICE, MAX_RANGE = 100, 10, 9_999

# None is a blank. H hits, and F flares, without a roll.
Cell = int | Literal["H", "F"] | None
ChartCell = int | Literal["f"]


def armour_row(armour: str) -> str:
    return f"armor {armour}"


def key_of(name: str) -> str:
    """A line of fire takes plurals, so "Laser rifles" must replace "Laser rifle"."""
    return fold(name).removesuffix("s")


@dataclass
class Matrix:
    name: str
    dice: int
    # Where each range band ends, in inches.
    bands: list[int]
    # Keyed by a size, by `armour_row` or by SCREEN.
    rows: dict[str, list[Cell]] = field(default_factory=dict)

    @property
    def armours(self) -> list[str]:
        return [row.removeprefix(armour_row("")) for row in self.rows if row not in (*SIZES, SCREEN)]

    def band_at(self, inches: float) -> int | None:
        """Ruling: a range between two bands is in the further one."""
        return band if (band := bisect_left(self.bands, inches)) < len(self.bands) else None

    def band_name(self, band: int) -> str:
        low, high = self.bands[band - 1] + 1 if band else 0, self.bands[band]
        if high == MAX_RANGE:
            return f"{low}+"
        return f"{low}–{high}" if low < high else str(high)


@dataclass
class Damage:
    result: str
    destroys: bool = False


@dataclass
class Special:
    """A vehicle's special-damage matrix, with a result for each face of its die."""

    name: str
    faces: list[Damage]


@dataclass
class Rulebook:
    weapons: list[Matrix] = field(default_factory=list)
    # A row for each number of damage points from 1, and a column for each face of a d6.
    chart: list[list[ChartCell]] = field(default_factory=list)
    specials: list[Special] = field(default_factory=list)

    def over(self, base: "Rulebook") -> "Rulebook":
        """These, and whatever in the base they don't replace."""
        weapons, specials = ({key_of(each.name) for each in own} for own in (self.weapons, self.specials))
        return Rulebook(
            [*self.weapons, *(weapon for weapon in base.weapons if key_of(weapon.name) not in weapons)],
            self.chart or base.chart,
            [*self.specials, *(special for special in base.specials if key_of(special.name) not in specials)],
        )

    def chart_row(self, points: int) -> list[ChartCell]:
        """Ruling: the last row stands for any more."""
        return self.chart[min(points, len(self.chart)) - 1]
