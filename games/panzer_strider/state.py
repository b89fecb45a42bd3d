"""A battle as it stands."""

from dataclasses import dataclass, field
from typing import Literal

from pydantic import Field

from games.data import Model
from games.panzer_strider import grid
from games.panzer_strider.content import ABDOMEN, HEAD, HULL, LIMBS, LIVE_FOREVER
from games.panzer_strider.crew import Crew, Held
from games.panzer_strider.grid import Square

# The player of a side that the computer commands.
COMPUTER = 0
COLOURS = ("Blue", "Red")
# House: call signs, whose initials mark the tokens. A unit's id is its place here, and captains come first.
NAMES = ("Atlas", "Brand", "Comet", "Blue carrier", "Xiphos", "Yonder", "Zephyr", "Red carrier")
UNITS_A_SIDE = 4

Phase = Literal["challenge", "terrain", "initiative", "movement", "combat", "over"]


@dataclass
class Unit:
    id: int
    at: Square
    facing: int
    # In squares.
    speed: int
    attack: list[int]
    defence: list[int]
    hp: dict[str, int]
    full_hp: dict[str, int]
    weapons: list[Held] = field(default_factory=list)
    is_lost: bool = False
    # How far it has gone this turn, if it has had its move.
    moved: int | None = None
    has_acted: bool = False
    misses_movement: bool = False
    art: str = ""
    art_due: int = 0

    @property
    def name(self) -> str:
        return NAMES[self.id]

    @property
    def side(self) -> int:
        return self.id // UNITS_A_SIDE

    @property
    def is_captain(self) -> bool:
        return self.id % UNITS_A_SIDE == 0

    @property
    def is_carrier(self) -> bool:
        return HULL in self.hp

    @property
    def parts_left(self) -> list[str]:
        return [part for part, hp in self.hp.items() if hp]

    @property
    def wounds(self) -> dict[str, int]:
        return {part: self.full_hp[part] - hp for part, hp in self.hp.items() if hp < self.full_hp[part]}

    def is_vital(self, part: str) -> bool:
        """Whether to lose this part is to be lost."""
        return part in (HEAD, ABDOMEN, HULL) or any(not self.hp[limb] for limb in LIMBS if limb != part)


@dataclass
class Side:
    player: int
    name: str = "The computer"
    crew: str = ""
    faction: str = ""
    trait: str = ""
    trait_used_on: int | None = None
    # Dice that arts add this turn.
    attack_bonus: list[int] = field(default_factory=list)
    defence_bonus: list[int] = field(default_factory=list)


@dataclass(frozen=True)
class Strike:
    """One way for a strider to attack."""

    key: str
    title: str
    die: int | None
    damage: int
    reach: int = 1
    is_shot: bool = False
    is_push: bool = False
    always_aimed: bool = False
    # Which of the strider's weapons it uses, and how much ammunition.
    weapon: int | None = None
    shots: int = 0


@dataclass
class Hand:
    """One side's part in an attack."""

    dice: list[int] = field(default_factory=list)
    faces: list[int] = field(default_factory=list)
    has_cry: bool = False


@dataclass
class Attack:
    attacker: int
    target: int
    strike: Strike
    is_aimed: bool
    from_behind: bool
    decider: int
    part: str = ""
    stage: Literal["aim", "defend", "madness", "endure"] = "aim"
    offence: Hand = field(default_factory=Hand)
    defence: Hand = field(default_factory=Hand)


@dataclass
class Ask:
    """A choice that holds up the battle: where to push, what to heal, or which strider a failed art costs."""

    kind: Literal["push", "mend", "renew", "forfeit"]
    side: int
    unit: int


class Battle(Model):
    sides: list[Side]
    units: list[Unit] = []
    phase: Phase = "challenge"
    # Each cloud's middle square.
    clouds: list[Square] = []
    turn: int = 0
    # The side whose go it is, and the one that moves and attacks first this turn.
    up: int = 1
    first: int = 0
    # Which third of the movement phase it is.
    stint: int = 0
    chosen: int | None = None
    # An art that the chosen strider has picked, but not yet begun.
    pondering: str = ""
    locks: list[tuple[int, int]] = []
    attack: Attack | None = None
    asks: list[Ask] = []
    last_damage_on: int = 0
    winner: int | None = None
    ending: Literal["", "declined", "conceded", "destroyed", "disabled", "stalled"] = ""
    # Counts every move, and every change of the human who must decide.
    moves_made: int = 0
    handovers: int = 0
    # The saved crews that a challenged player may answer with. They are looked up afresh each time.
    on_offer: dict[str, Crew] = Field(default={}, exclude=True)

    @property
    def decider(self) -> int:
        if self.asks:
            return self.asks[0].side
        return self.attack.decider if self.attack else self.up

    @property
    def is_picking_an_order(self) -> bool:
        """Whether a unit is to be moved or to act, with nothing half chosen."""
        return self.phase in ("movement", "combat") and not (self.asks or self.attack or self.pondering)

    @property
    def standing(self) -> list[Unit]:
        return [unit for unit in self.units if not unit.is_lost]

    def units_of(self, side: int) -> list[Unit]:
        return [unit for unit in self.units[side * UNITS_A_SIDE :][:UNITS_A_SIDE] if not unit.is_lost]

    def striders_of(self, side: int) -> list[Unit]:
        return [unit for unit in self.units_of(side) if not unit.is_carrier]

    def enemies_of(self, unit: Unit) -> list[Unit]:
        return self.units_of(1 - unit.side)

    def side_of(self, player: int) -> int:
        return [side.player for side in self.sides].index(player)

    def has_trait(self, side: int, trait: str) -> bool:
        """A trait is lost with its captain."""
        return self.sides[side].trait == trait and not self.units[side * UNITS_A_SIDE].is_lost

    def is_immortal(self, unit: Unit) -> bool:
        side = self.sides[unit.side]
        return unit.is_captain and side.trait == LIVE_FOREVER and side.trait_used_on == self.turn

    def in_cloud(self, square: Square) -> bool:
        return any(grid.distance(square, middle) <= 1 for middle in self.clouds)

    def is_locked(self, unit: Unit) -> bool:
        return any(unit.id in pair for pair in self.locks)

    def unlock(self, unit: Unit) -> None:
        self.locks = [pair for pair in self.locks if unit.id not in pair]
