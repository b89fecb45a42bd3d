"""What is being shot at, and what it has suffered."""

from typing import Literal

from pydantic import BaseModel

from games.starguard.matrices import SIZES
from games.starguard.words import is_reserved
from games.text import MAX_NAME

ROBOT_PENETRATIONS = 3
MAX_FIGURES = 200

Kind = Literal["squad", "robots", "vehicle", "structure"]


class Unit(BaseModel):
    """Ruling: a unit has one screen and one armour class. Figures with their own are entered singly."""

    name: str
    kind: Kind
    size: str
    armour: str
    figures: int = 1
    is_screened: bool = False
    # A vehicle's special-damage matrix.
    special: str = ""
    lost: int = 0
    carried: int = 0
    # All that a structure takes.
    points: int = 0
    is_flared: bool = False
    # Each special-damage result, and how often it has come up.
    damage: dict[str, int] = {}

    @property
    def left(self) -> int:
        return self.figures - self.lost

    @property
    def is_sound(self) -> bool:
        is_named = len(self.name) <= MAX_NAME and not is_reserved(self.name) and self.armour.isalnum()
        is_counted = 0 <= self.lost <= self.figures <= MAX_FIGURES and 0 <= self.carried < ROBOT_PENETRATIONS
        return (
            is_named and is_counted and self.size in SIZES and len(self.armour + self.special) < 2 * MAX_NAME
        )

    @property
    def is_marked(self) -> bool:
        return bool(self.lost or self.carried or self.points or self.damage)

    def restore(self) -> None:
        self.lost, self.carried, self.points, self.is_flared, self.damage = 0, 0, 0, False, {}
