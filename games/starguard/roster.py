"""What is being shot at, and what it has suffered."""

from typing import Literal

from games.data import Model
from games.errors import Refusal
from games.starguard.matrices import SIZES
from games.starguard.vehicle_rows import MAX_RESULT
from games.starguard.words import is_reserved
from games.text import MAX_COUNT, MAX_NAME, is_name

ROBOT_PENETRATIONS = 3
MAX_FIGURES = 200

Kind = Literal["squad", "robots", "vehicle", "structure"]
Screen = Literal["up", "flared", "none"]

_USUAL_KINDS: dict[str, Kind] = {"man": "squad", "small": "vehicle", "medium": "vehicle", "large": "vehicle"}
_USUAL_SIZES = {"vehicle": "medium", "structure": "structure"}
_SINGLE = ("vehicle", "structure")


def kind_of(said: Kind | None, size: str) -> Kind | None:
    """Ruling: a robot that is larger than a man is a vehicle."""
    return "vehicle" if said == "robots" and size in SIZES[2:] else said or _USUAL_KINDS.get(size)


def kind_and_size(said: Kind | None, size: str | None, figures: int, has_special: bool) -> tuple[Kind, str]:
    """A new unit's, with each filled in from the other."""
    kind = kind_of(said or ("vehicle" if has_special else None), size or "man") or "structure"
    if has_special and kind != "vehicle":
        raise Refusal("Only a vehicle has a ⟦matrix⟧. Leave it out, or say ⟦kind:vehicle⟧.")
    if kind in _SINGLE and figures > 1:
        what = "A robot larger than a man" if said == "robots" else f"Each {kind}"
        raise Refusal(f"{what} takes its own damage, so add them one at a time.")
    return kind, size or _USUAL_SIZES.get(kind, "man")


class Unit(Model):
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
        counts = [self.points, len(self.damage), *self.damage.values()]
        return (
            is_name(self.name)
            and not is_reserved(self.name)
            and self.size in SIZES
            and self.armour.isalnum()
            and max(len(self.armour), len(self.special)) <= MAX_NAME
            and 0 <= self.lost <= self.figures <= MAX_FIGURES
            and 0 <= self.carried < ROBOT_PENETRATIONS
            and all(0 <= count <= MAX_COUNT for count in counts)
            and all(len(result) <= MAX_RESULT for result in self.damage)
        )

    @property
    def is_marked(self) -> bool:
        return bool(self.lost or self.carried or self.points or self.damage)

    def begin_turn(self) -> None:
        self.is_flared = False

    def repair(self) -> None:
        self.points, self.damage = 0, {}

    def restore(self) -> None:
        self.lost, self.carried = 0, 0
        self.repair()

    def resize(self, figures: int, left: int | None = None) -> None:
        """Its losses stand, so `left` must be given too if they would be all of it."""
        if left is None and self.left and figures <= self.lost:
            raise Refusal(
                f"{self.name} has lost {self.lost}. Say how many still stand too, as in ⟦left:{figures}⟧."
            )
        if self.kind in _SINGLE and figures > 1:
            raise Refusal(f"Each {self.kind} takes its own damage, so add another with ⟦/starguard add⟧.")
        self.figures, self.lost = figures, min(self.lost, figures)

    def correct(self, left: int | None, carried: int | None, screen: Screen | None, special: str) -> None:
        if (carried and self.kind != "robots") or (special and self.kind != "vehicle"):
            raise Refusal("⟦carried⟧ is only for robots, and ⟦matrix⟧ only for a vehicle.")
        if self.kind in _SINGLE and (left or 0) > 1:
            raise Refusal(f"A {self.kind}'s ⟦left⟧ is 1, or 0 if it is destroyed.")
        if left is not None and left > self.figures:
            raise Refusal(
                f"{self.name} has {self.figures} at full strength, so {left} can't be left. "
                f"If it really is that large, say ⟦figures:{left}⟧."
            )
        if left is not None:
            self.lost = self.figures - left
        if carried is not None:
            self.carried = carried
        if screen:
            self.is_screened, self.is_flared = screen != "none", screen == "flared"
        self.special = special or self.special
