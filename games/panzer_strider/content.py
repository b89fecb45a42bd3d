"""The game's fixed figures."""

from games.data import Data, load

INCHES_A_SQUARE = 2
SQUARES_A_POINT = 6 // INCHES_A_SQUARE
MAX_MOVEMENT = 6
DIE_SIZES = (4, 6, 8, 10, 12)
FACTIONS = ("Royals", "Air Pirates")

HEAD, ABDOMEN, LEFT_ARM, RIGHT_ARM, HULL = "head", "abdomen", "left arm", "right arm", "hull"
# In the order of the d6 that finds where a hit lands.
PART_HP = {ABDOMEN: 15, LEFT_ARM: 10, RIGHT_ARM: 10, "left leg": 8, "right leg": 8, HEAD: 12}
PARTS = tuple(PART_HP)
LIMBS = tuple(part for part in PARTS if part not in (HEAD, ABDOMEN))
CARRIER_HP, CARRIER_SQUARES, CARRIER_DIE = 20, 10 // INCHES_A_SQUARE, 6

WAR_CRY, SHADOWS, CURSED = "cry", "shadows", "cursed"
MADNESS, LIVE_FOREVER, TELEPORT = "madness", "forever", "teleport"
RENEWAL, AEGIS, FURY = "renewal", "aegis", "fury"


class RapidFire(Data):
    shots: int
    die: int
    damage: int


class Weapon(Data):
    name: str
    hands: int
    cost: int
    die: int
    damage: int
    # A melee weapon has no range, and most weapons need no ammunition.
    inches: int | None = None
    shots: int | None = None
    shot_cost: int = 0
    rapid: RapidFire | None = None
    always_aimed: bool = False
    cools: int = 0

    @property
    def reach(self) -> int:
        return self.inches // INCHES_A_SQUARE if self.inches else 1


class Trait(Data):
    name: str
    about: str


class Art(Trait):
    wait: int


class _Armoury(Data):
    weapons: dict[str, Weapon]
    traits: dict[str, Trait]
    arts: dict[str, Art]


class _Crews(Data):
    crews: dict[str, list[str]]


_ARMOURY = load(__package__, "armoury.toml", _Armoury)
WEAPONS, TRAITS, ARTS = _ARMOURY.weapons, _ARMOURY.traits, _ARMOURY.arts
READY_MADE = load(__package__, "crews.toml", _Crews).crews


def resized(die: int, steps: int) -> int:
    return DIE_SIZES[max(0, min(len(DIE_SIZES) - 1, DIE_SIZES.index(die) + steps))]
