"""The game's tables, and reading dice on them."""

from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from games.data import Data, load
from games.dice.source import Dice

STAR, WORLD, RUINS = "star", "world", "ruins"
EXTERMINATE, SPECIAL = "Exterminate", "Special"
CHARACTER_ATTRIBUTES = ("Body", "Mind", "Spirit")
SHIP_ATTRIBUTES = ("Combat", "Shields", "Engines")
STATION_ROW, ENTRANCE_ROW = 2, 6
AURA, CRYSTAL, BELT, TELEPORTER, STUNNER, SHIELD_POD = range(1, 7)

_SIX = Field(min_length=6, max_length=6)


class Place(Data):
    name: str
    # How many worlds or exits: "1-2", "1-3" or "1-6", and perhaps "+1" or "-1".
    count: str = Field("", pattern=r"^(1-[236]( [+-]1)?)?$")
    feature: Literal["", "station", "nebula", "jump", "corridor", "entrance", "vault", "temple"] = ""

    def count_for(self, face: int) -> int:
        highest, adjustment = int(self.count[2]), int(self.count[3:] or 0)
        return {2: 2 - face % 2, 3: (face + 1) // 2, 6: face}[highest] + adjustment


class Reward(Data):
    name: str
    effect: Literal[
        "", "mission", "heal", "plus", "boost", "raise", "port", "station", "objective", "signal"
    ] = ""
    attribute: str = ""

    def __str__(self) -> str:
        meaning = {
            "heal": "heal",
            "port": "heal",
            "station": "one attribute restored",
            "plus": f"{self.attribute} +1",
            "boost": f"{self.attribute} boost".strip(),
            "raise": f"{self.attribute or 'any attribute'} +1 for good",
        }.get(self.effect)
        return f"{self.name} ({meaning})" if meaning else self.name


class Table(Data):
    title: str
    strength_bonus: int = 0
    places: Annotated[list[Place], _SIX]
    adversaries: Annotated[list[str], _SIX]
    rewards: Annotated[list[Reward], _SIX]

    def strength(self, face: int) -> int:
        return face + self.strength_bonus if self.adversaries[face - 1] else 0


class Artifact(Data):
    name: str
    power: str


class _Tables(Data):
    objectives: Annotated[list[str], _SIX]
    locations: Annotated[list[str], _SIX]
    artifacts: Annotated[list[Artifact], _SIX]
    sought: dict[str, Annotated[list[str], _SIX]]
    tables: dict[str, Table]


_ALL = load(__package__, "tables.toml", _Tables)
TABLES, OBJECTIVES, LOCATIONS, SOUGHT = _ALL.tables, _ALL.objectives, _ALL.locations, _ALL.sought
ARTIFACTS = dict(enumerate(_ALL.artifacts, 1))


class Briefing(NamedTuple):
    objective: str
    location: str
    # Where the adversaries come from: another location only on a Special mission.
    foes: str
    sought: str
    faces: list[int]


def roll_briefing(dice: Dice) -> Briefing:
    faces = [dice.roll(), dice.roll()]
    objective, location = OBJECTIVES[faces[0] - 1], LOCATIONS[faces[1] - 1]
    if objective == SPECIAL or objective in SOUGHT:
        faces.append(dice.roll())
    foes = LOCATIONS[faces[2] - 1] if objective == SPECIAL else location
    sought = SOUGHT[objective][faces[2] - 1] if objective in SOUGHT else ""
    return Briefing(objective, location, foes, sought, faces)


def boosted_by(face: int) -> int:
    """Which of the ship's attributes Emergency Power goes to."""
    return (face - 1) // 2
