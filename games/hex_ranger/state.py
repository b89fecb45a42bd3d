"""A game in progress. It holds the present only, so its size is bounded by the map's."""

from typing import Literal, Self

from pydantic import Field, model_validator

from games.data import Model
from games.hex_ranger import grid
from games.hex_ranger.tables import (
    CHARACTER_ATTRIBUTES,
    EXTERMINATE,
    RUINS,
    SHIP_ATTRIBUTES,
    SPECIAL,
    STAR,
    TABLES,
    Place,
)
from games.references import naming

MISSIONS_IN_A_TOUR = 3
EXPERIENCE_A_LEVEL = 50
MAX_RANGERS = 6

Side = Literal["ship", "character"]
Fate = Literal["", "finished", "retired", "dead", "destroyed"]


class Unit(Model):
    """A character or a ship."""

    name: str
    side: Side
    values: list[int]
    maximums: list[int]
    boosts: list[int] = [0, 0, 0]
    experience: int = 0
    level: int = 1

    @property
    def attributes(self) -> tuple[str, ...]:
        return SHIP_ATTRIBUTES if self.side == "ship" else CHARACTER_ATTRIBUTES

    @property
    def losses(self) -> list[int]:
        return [most - now for most, now in zip(self.maximums, self.values, strict=True)]


class Choice(Model):
    """A decision that one ranger owes. It never holds up another."""

    kind: Literal["heal", "point", "restore", "raise", "level", "give"]
    side: Side = "ship"
    # For "give": the reward's table and die, and who may have it.
    table: str = ""
    face: int = 0
    among: list[int] = []


class Miss(Model):
    attribute: int
    bonus: int


class Ranger(Model):
    player: int
    character: Unit
    ship: Unit
    hex: str
    # Not yet on the map: assigning dice, at the start or after a rescue.
    preparing: bool = True
    ships_lost: int = 0
    mission: int | None = None
    room: str = ""
    choices: list[Choice] = []
    leader: int | None = None
    destination: str = ""
    # In this fight: who is doing the fighting, and the miss that an artifact could still answer.
    fighter: Side | None = None
    last_miss: Miss | None = None
    failed_mission: int | None = None
    artifacts: list[int] = []
    score: int = 0
    missions_done: int = 0
    fights_won: int = 0
    fate: Fate = ""
    # Whether their player has been gone a while. Whoever has the clock says so before each move.
    is_away: bool = Field(False, exclude=True)

    @model_validator(mode="after")
    def _refer_to_the_player(self) -> Self:
        for unit in (self.character, self.ship):
            unit.name = naming(self.player, unit.name)
        return self

    @property
    def name(self) -> str:
        return self.character.name

    @property
    def cell(self) -> str:
        return self.hex if self.mission is None else self.room

    @property
    def on_map(self) -> bool:
        return not self.preparing and not self.fate

    def unit(self, side: Side) -> Unit:
        return self.ship if side == "ship" else self.character


class Encounter(Model):
    """The dice rolled for a hex. While it has Strength, it is a fight."""

    table: str
    foes: str
    # Each ranger's adversary die.
    faces: dict[int, int]
    # These two are 0 in an explored hex.
    location_face: int = 0
    reward_face: int = 0
    adversary: str = ""
    strength: int = 0
    full_strength: int = 0
    adversary_experience: int = 0
    begun: bool = False
    # Who is owed the hex's station, and perhaps its ports, once it is over.
    visitors: list[int] = []
    returning: bool = False
    # Who is in it. Anyone else in the hex looks on, and may join. In an older game, everyone is in it.
    fighters: list[int] | None = None

    def involves(self, ranger: Ranger) -> bool:
        return self.fighters is None or ranger.player in self.fighters

    def let_in(self, rangers: list[Ranger]) -> None:
        if self.fighters is not None:
            self.fighters += [ranger.player for ranger in rangers if ranger.player not in self.fighters]


class Spot(Model):
    """A mapped hex: of space, or of a mission."""

    row: int
    cleared: bool = False
    encounter: Encounter | None = None
    # Each world's row on the World table, or 0 until it is explored.
    worlds: list[int] = []
    harbours: list[Literal["port", "station"]] = []
    doors: list[int] = []


class Mission(Model):
    id: int
    hex: str
    objective: str
    location: str
    foes: str
    sought: str = ""
    rooms: dict[str, Spot] = {}
    attained: bool = False
    # Who was there when it was attained. One of them must bring it back.
    carriers: list[int] = []
    signal: bool = False
    complete: bool = False
    # The artifacts that each ranger has used here.
    spent: dict[int, list[int]] = {}

    @property
    def exterminate(self) -> bool:
        return self.objective in (EXTERMINATE, SPECIAL)

    @property
    def in_ruins(self) -> bool:
        return self.location == RUINS

    @property
    def goal(self) -> str:
        return f"{self.objective} {self.sought}".strip()

    @property
    def title(self) -> str:
        foes = f", held by foes from the {TABLES[self.foes].title}" if self.foes != self.location else ""
        return f"{self.goal} ({TABLES[self.location].title}{foes})"

    @property
    def unexplored(self) -> set[str]:
        doors = {grid.step(cell, door) for cell, room in self.rooms.items() for door in room.doors}
        return {cell for cell in doors if cell not in self.rooms or not self.rooms[cell].cleared}

    def place(self, cell: str) -> Place:
        return TABLES[self.location].places[self.rooms[cell].row - 1]

    def rooms_with(self, *features: str) -> list[str]:
        return [
            cell for cell, room in self.rooms.items() if room.cleared and self.place(cell).feature in features
        ]


class Voyage(Model):
    endless: bool = False
    start: str
    hexes: dict[str, Spot] = {}
    missions: dict[int, Mission] = {}
    missions_opened: int = 0
    rangers: dict[int, Ranger] = {}

    def mission_of(self, ranger: Ranger) -> Mission | None:
        return None if ranger.mission is None else self.missions[ranger.mission]

    def map_of(self, ranger: Ranger) -> dict[str, Spot]:
        return self.hexes if ranger.mission is None else self.missions[ranger.mission].rooms

    def spot_of(self, ranger: Ranger) -> Spot:
        return self.map_of(ranger)[ranger.cell]

    def fight_of(self, ranger: Ranger) -> Encounter | None:
        fight = self.spot_of(ranger).encounter if ranger.on_map else None
        return fight if fight and fight.involves(ranger) else None

    def fight_watched_by(self, ranger: Ranger) -> Encounter | None:
        fight = self.spot_of(ranger).encounter if ranger.on_map else None
        return fight if fight and not fight.involves(ranger) else None

    def fighting_beside(self, ranger: Ranger) -> list[Ranger]:
        """Everyone in the ranger's encounter, the ranger first."""
        return [other for other in self.beside(ranger) if other is ranger or self.fight_of(other)]

    def team_of(self, ranger: Ranger) -> list[Ranger]:
        """Those in the hex who have chosen to keep the ranger company, and are there to do it."""
        head = ranger.leader or ranger.player
        return [
            other
            for other in self.beside(ranger)
            if other is ranger or (head in (other.player, other.leader) and not other.is_away)
        ]

    def beside(self, ranger: Ranger) -> list[Ranger]:
        """Everyone in the ranger's hex, the ranger first."""
        place = (ranger.mission, ranger.cell)
        others = [other for other in self.rangers.values() if other is not ranger and other.on_map]
        return [ranger, *(other for other in others if (other.mission, other.cell) == place)]

    def star_place(self, cell: str) -> Place:
        return TABLES[STAR].places[self.hexes[cell].row - 1]

    def has_station(self, cell: str) -> bool:
        return self.star_place(cell).feature == "station" or "station" in self.hexes[cell].harbours

    def has_harbour(self, cell: str) -> bool:
        return self.has_station(cell) or bool(self.hexes[cell].harbours)

    def missions_at(self, cell: str) -> list[Mission]:
        return [mission for mission in self.missions.values() if mission.hex == cell and not mission.complete]

    def is_due_home(self, ranger: Ranger) -> bool:
        return not self.endless and ranger.missions_done >= MISSIONS_IN_A_TOUR
