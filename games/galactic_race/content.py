"""The race's prices, board and events."""

from typing import Literal, Self

from pydantic import Field, model_validator

from games.data import Data, load

Region = Literal["starpolice", "nebula", "brvxese", "core", "malusian"]
REGION_NAMES: dict[Region, str] = {
    "starpolice": "Starpolice Patrol Area",
    "nebula": "Nebula",
    "brvxese": "Brvxese Trade Dominion",
    "core": "Galactic Core Area",
    "malusian": "Malusian Hegemony",
}


class Funder(Data):
    credits: int
    ships: list[str]
    goal: str
    target: int = 0


class Hull(Data):
    title: str
    hp: int
    fuel: int
    cargo: int
    engine: int
    weapon: str
    quarters: int
    slots: int


class Gun(Data):
    dice: int
    sides: int
    plus: int

    def __str__(self) -> str:
        return f"{self.dice}d{self.sides}" + (f"{self.plus:+}" if self.plus else "")

    @property
    def average(self) -> float:
        return self.dice * (self.sides + 1) / 2 + self.plus


class Weapon(Gun):
    cost: int
    resale: int


class Extra(Data):
    cost: int
    effect: str


class _Outfitting(Data):
    funders: dict[str, Funder]
    hulls: dict[str, Hull]
    weapons: dict[str, Weapon]
    modules: dict[str, Extra]
    specialists: dict[str, Extra]


class Stretch(Data):
    region: Region
    tiles: int


class Stranger(Gun):
    side: str
    hp: int


class Board(Data):
    round_limit: int
    starbases: list[int]
    biodata_yield: int
    resource_yield: int
    stretches: list[Stretch]
    interceptor_repairs: int
    interceptor_salvage: int
    ships: dict[str, Stranger]


_OUTFITTING = load(__package__, "outfitting.toml", _Outfitting)
FUNDERS, HULLS, WEAPONS = _OUTFITTING.funders, _OUTFITTING.hulls, _OUTFITTING.weapons
MODULES, SPECIALISTS = _OUTFITTING.modules, _OUTFITTING.specialists
TANKS, CLOAK, DRONES, SHIELDING, CARGO_BAY, THRUSTERS, NANOBOTS, CHAMBER, TITANIUM = MODULES
DIPLOMAT, GEOLOGIST, TACTICIAN, TECHNICIAN, XENOBIOLOGIST = SPECIALISTS
BOARD = load(__package__, "board.toml", Board)
TRACK = [stretch.region for stretch in BOARD.stretches for _ in range(stretch.tiles)]
FINISH = len(TRACK) - 1


class Outcome(Data):
    text: str = Field(max_length=300)
    credits: int = 0
    resources: int = 0
    biodata: int = 0
    fuel: int = 0
    tiles: int = Field(0, ge=0, le=4)
    repairs: int = Field(0, ge=0, le=3)
    item: str = ""


class Way(Data):
    """One answer to an event: it is sure, or takes a d6 that reaches `check`, or takes a fight."""

    label: str = Field(max_length=36)
    price: int = Field(0, ge=0)
    check: int = Field(0, ge=0, le=6)
    # This specialist adds 2 to the die.
    helper: str = ""
    fight: str = ""
    good: Outcome
    bad: Outcome | None = None

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        if bool(self.check or self.fight) != bool(self.bad) or (self.check and self.fight):
            raise ValueError("a check or a fight, never both, needs a bad outcome, and nothing else has one")
        if (
            self.helper not in ("", *SPECIALISTS)
            or (self.helper and not self.check)
            or self.fight not in ("", *BOARD.ships)
        ):
            raise ValueError("a helper is a specialist at a check, and a fight is with a ship on the board")
        if any(outcome and outcome.item not in ("", *WEAPONS, *MODULES) for outcome in (self.good, self.bad)):
            raise ValueError("an item is a weapon or a module")
        return self


class Happening(Data):
    title: str = Field(max_length=40)
    kind: Literal["survey", "mining", "derelict", "trader", "anomaly", "fight"]
    regions: list[Region] = Field(min_length=1)
    text: str = Field(max_length=300)
    ways: list[Way] = Field(min_length=1, max_length=3)

    @model_validator(mode="after")
    def _can_be_answered(self) -> Self:
        if all(way.price for way in self.ways) or (self.kind == "fight") != any(
            way.fight for way in self.ways
        ):
            raise ValueError("one way is free, and exactly the fight events have a way that is a fight")
        return self


class Happenings(Data):
    events: list[Happening]
