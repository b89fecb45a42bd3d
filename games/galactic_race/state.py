"""A race in progress."""

from typing import Literal, Self

from pydantic import model_validator

from games.data import Model
from games.galactic_race import content
from games.galactic_race.content import FINISH, FUNDERS, HULLS, TRACK, Happening, Hull, Region
from games.references import naming
from games.turns import Referee

MAX_CAPTAINS = 6
COLOURS = ("Red", "Blue", "Green", "Gold", "Violet", "White")
ITEM_BULK = 50
CREDITS_FOR = {"resources": 5, "biodata": 2}


class Captain(Model):
    player: int
    name: str
    ship_name: str
    colour: str
    computer: bool = False
    funder: str = "Government"
    ship: str = "Knight"
    weapon: str = ""
    modules: list[str] = []
    hold: list[str] = []
    specialists: list[str] = []
    tile: int = 0
    fuel: int = 0
    credits: int = 0
    resources: int = 0
    biodata: int = 0
    kills: int = 0
    repairs: int = 0
    # Turns lost for an unpaid toll, which spare parts can't buy back.
    detained: int = 0
    docked: bool = False
    cloaked: bool = False
    lying_in_wait: bool = False
    beaten: bool = False
    toll_settled: bool = False
    searched: int = 0
    # Whose specialists this captain may still take, after beating them.
    prize: int | None = None
    finished: bool = False

    @model_validator(mode="after")
    def _refer_to_the_player(self) -> Self:
        self.name = naming(self.player, self.name)
        return self

    @property
    def hull(self) -> Hull:
        return HULLS[self.ship]

    @property
    def region(self) -> Region:
        return TRACK[self.tile]

    @property
    def hp(self) -> int:
        return self.hull.hp + 3 * (content.TITANIUM in self.modules)

    @property
    def tank(self) -> int:
        return self.hull.fuel + 10 * (content.TANKS in self.modules)

    @property
    def room(self) -> int:
        capacity = self.hull.cargo + 250 * (content.CARGO_BAY in self.modules)
        return capacity - self.resources - ITEM_BULK * len(self.hold)

    @property
    def engine(self) -> int:
        return self.hull.engine + (content.CHAMBER in self.modules)

    @property
    def pulse(self) -> int:
        return 1 + (content.THRUSTERS in self.modules)

    @property
    def burn(self) -> int:
        return 2 if self.region == "core" else 1

    @property
    def is_invisible(self) -> bool:
        return self.cloaked and self.region != "core"

    @property
    def has_quarters(self) -> bool:
        return len(self.specialists) < self.hull.quarters

    @property
    def worth(self) -> int:
        return (
            self.credits + CREDITS_FOR["resources"] * self.resources + CREDITS_FOR["biodata"] * self.biodata
        )

    @property
    def goal_progress(self) -> float:
        """How much of the funder's goal is in hand. The Government's is all in the finishing."""
        held = {"Academy": self.biodata, "CredCorp": self.worth, "Spacefleet": self.kills}
        return min(1, held[self.funder] / FUNDERS[self.funder].target) if self.funder in held else 1


class Race(Model):
    seats: int
    captains: list[Captain] = []
    phase: Literal["lobby", "start", "toll", "arrived", "event", "over"] = "lobby"
    round: int = 1
    turn: int = 0
    # Counts turns, so that a new one can be told from the next step of the same one.
    turns_begun: int = 0
    happening: Happening | None = None
    recent_events: list[str] = []
    first_home: int | None = None
    winner: int | None = None

    @property
    def mover(self) -> Captain:
        return self.captains[self.turn]

    def captain(self, player: int | None) -> Captain | None:
        return next((captain for captain in self.captains if captain.player == player), None)

    def rivals_of(self, captain: Captain) -> list[Captain]:
        return [other for other in self.captains if other is not captain and not other.finished]

    def nearness(self, captain: Captain) -> float:
        beaten_home = captain.funder == "Government" and self.first_home not in (None, captain.player)
        return (captain.tile / FINISH + (0 if beaten_home else captain.goal_progress)) / 2


def whisper(referee: Referee[Race], captain: Captain, kind: str, text: str) -> None:
    """Tell one captain alone. The computer needs no telling."""
    if not captain.computer:
        referee.tell(kind, text, captain)
