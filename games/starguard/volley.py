"""An order turned into the numbers that it needs, with the reason for each."""

from dataclasses import dataclass
from typing import NamedTuple, cast

from games.errors import Refusal
from games.starguard.matrices import SCREEN, SIZES, Cell, Matrix, Rulebook, Special, armour_row, key_of
from games.starguard.order import EXAMPLE, Order
from games.starguard.practice import is_practice, usual_special
from games.starguard.roster import MAX_FIGURES, Kind, Unit, kind_of
from games.text import fold, listed, shorten

MAX_WEAPONS = 200
POINT_BONUS = 2
_MODIFIERS = {
    ("covering", "yes"): ("covering fire", 2),
    ("firer", "moved"): ("firer moved", -1),
    ("motion", "moved"): ("target moved", -2),
    ("motion", "fast"): ("target moving over 40 inches", -4),
}


class Need(NamedTuple):
    """A d10 succeeds at or under the number."""

    cell: Cell
    row: str
    modifiers: tuple[tuple[str, int], ...] = ()

    @property
    def is_rolled(self) -> bool:
        return isinstance(self.cell, int)

    @property
    def number(self) -> int:
        """H, F and a blank ignore modifiers."""
        if isinstance(self.cell, int):
            return self.cell + sum(change for _, change in self.modifiers)
        return 10 if self.cell else 0

    @property
    def faces(self) -> int:
        """How many of the ten succeed."""
        return max(0, min(10, self.number))


@dataclass
class Volley:
    count: int
    weapon: Matrix
    inches: float
    band: int
    to_hit: Need
    to_penetrate: Need
    # Only while a screen is up.
    to_flare: Need | None
    # None for a building or a weak spot that isn't said to be anything, which only takes damage points.
    kind: Kind | None
    # How many figures can fall, if that is known, and the penetrations that a robot already carries.
    figures: int | None
    carried: int
    special: Special | None
    book: Rulebook

    @property
    def uses_practice(self) -> bool:
        return any(
            map(is_practice, (self.weapon, *((self.special, self.book.chart) if self.special else ())))
        )


def take_aim(order: Order, book: Rulebook, unit: Unit | None) -> Volley:
    """What the line says of a unit's size or armour overrides the roster, for a weak spot or a thin flank."""
    if unit:
        order = {"size": unit.size, "armour": unit.armour} | order
        if not unit.left:
            raise Refusal(f"{unit.name} is already out of the battle. ⟦/starguard set⟧ corrects the roster.")
    # In “large robot”, the name of a special-damage matrix has said the size too.
    if (first_word := fold(order.get("special", "")).partition(" ")[0]) in SIZES:
        order = {"size": first_word} | order
    wanted = {
        "weapon": "the weapon",
        "range": "the range",
        "size": "the target's size",
        "armour": "its armor",
    }
    if missing := [words for part, words in wanted.items() if part not in order]:
        sizes = f" The sizes are {listed(SIZES)}, or name a unit on the roster." * ("size" not in order)
        raise Refusal(f"I need {listed(missing)} too, as in ⟦{EXAMPLE}⟧.{sizes}")
    weapon = next(weapon for weapon in book.weapons if weapon.name == order["weapon"])
    inches, size, kind = float(order["range"]), order["size"], _kind(order, unit)
    if (band := weapon.band_at(inches)) is None:
        raise Refusal(f"{weapon.name} reaches {weapon.bands[-1]} inches, so that is out of range.")

    def need(row: str, *modifiers: tuple[str, int]) -> Need:
        if row not in weapon.rows:
            raise Refusal(
                f"{weapon.name}'s matrix has no row for {shorten(row, 20)}. It has {listed([*weapon.rows])}."
            )
        return Need(weapon.rows[row][band], row, modifiers)

    is_screened = (SCREEN in order or bool(unit and unit.is_screened)) and not (unit and unit.is_flared)
    limits = [_whole(order, "figures", MAX_FIGURES)] if "figures" in order else []
    return Volley(
        _whole(order, "count", MAX_WEAPONS),
        weapon,
        inches,
        band,
        need(size, *(modifier for said, modifier in _MODIFIERS.items() if said in order.items())),
        need(armour_row(order["armour"]), *[("weak spot", POINT_BONUS)] * (size == "point")),
        need(SCREEN) if is_screened else None,
        kind,
        min([*limits, *([unit.left] if unit else ())], default=None),
        unit.carried if unit else 0,
        _special(order, book, unit) if kind == "vehicle" else None,
        book,
    )


def require_in_reach(volley: Volley) -> None:
    """A blank always misses, so a volley at one is a slip of the tape or the thumb."""
    if volley.to_hit.cell or (volley.to_flare and volley.to_flare.cell):
        return
    weapon, size = volley.weapon, volley.to_hit.row
    bands = [band for band, cell in enumerate(weapon.rows[size]) if cell]
    if not bands:
        reach = "It can't at any range"
    elif volley.band > bands[-1]:
        reach = f"It reaches {weapon.bands[bands[-1]]} inches against that size"
    else:
        reach = f"It can at {listed([weapon.band_name(band) for band in bands])} inches"
    raise Refusal(
        f"{weapon.name} can't hit size {size} at {volley.inches:g} inches. {reach}. No dice were rolled."
    )


def _whole(order: Order, part: str, most: int) -> int:
    text = order.get(part, "1")
    if not text.isdecimal() or not 0 < int(text) <= most:
        raise Refusal(f"Give 1 to {most} {'weapons' if part == 'count' else part}, not {text}.")
    return int(text)


def _kind(order: Order, unit: Unit | None) -> Kind | None:
    named = cast(Kind | None, order.get("kind"))
    # A robot larger than a man is a vehicle, so either word fits it.
    if named == "robots":
        named = kind_of(named, unit.size if unit else order["size"])
    said = {kind for kind in (named, unit and unit.kind, "special" in order and "vehicle") if kind}
    if len(said) > 1:
        raise Refusal(f"The target can't be both {listed(sorted(said))}. Leave one out.")
    return unit.kind if unit else kind_of(next(iter(said), None), order["size"])


def _special(order: Order, book: Rulebook, unit: Unit | None) -> Special:
    usual = usual_special(order["size"], is_robot=order.get("kind") == "robots")
    name = order.get("special") or (unit and unit.special) or usual
    for special in book.specials:
        if key_of(special.name) == key_of(name):
            return special
    raise Refusal(
        f"The special-damage matrix {name} is gone. Load it again, or pick another with ⟦/starguard set⟧."
    )
