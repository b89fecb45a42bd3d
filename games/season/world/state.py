"""A season in progress. Ids of factions, storylets and arcs are stored in it, so never remove one."""

from typing import Literal, Self

from pydantic import model_validator

from games.adventure.intents import Plan
from games.adventure.world.state import Comeback
from games.data import Model
from games.operation_future.rules.house_rules import HouseRules
from games.operation_future.rules.judgement import Judgement
from games.operation_future.sheets.sheet import Sheet
from games.references import Name, Prose, naming

FEWEST_EPISODES, MOST_EPISODES = 5, 8
CLOCK_SIZE = 8
# Standing runs from minus this to plus it. A faction is a friend, or an enemy, from FIRMLY.
MOST_STANDING, FIRMLY = 3, 2
MAX_PEOPLE, MAX_CREDITS, MAX_JOBS = 60, 99, 5
MAX_TITLE, MAX_PITCH, MAX_AIM, MAX_PRICE = 50, 400, 100, 20
ABSTAINED = -1

Phase = Literal["lobby", "port", "scene", "failed", "arrived", "away", "over"]
Status = Literal["friend", "foe", "villain", "caught"]


class Star(Model):
    name: str
    # Rows of Hex Ranger's tables: its own on the star table, and each of its worlds'.
    row: int
    worlds: list[int]
    menace: str
    # A faction, by its place in the list.
    holder: int | None = None


class Faction(Model):
    key: str
    name: str
    aim: str
    home: str
    clock: int = 0
    standing: int = 0
    omens_told: int = 0
    moves_told: int = 0

    @property
    def is_friendly(self) -> bool:
        return self.standing >= FIRMLY

    @property
    def is_hostile(self) -> bool:
        return self.standing <= -FIRMLY


class Person(Model):
    name: str
    status: Status
    # What they remember: "you towed them home from Vesper".
    text: Prose
    # The journey on which they last came up.
    seen: int = 0


class Bond(Model):
    arc: str
    text: Prose
    tie: str
    # How many of its scenes have been played.
    step: int = 0
    settled: Literal["", "well", "badly"] = ""


class Crewmate(Model):
    player: int
    sheet: Sheet
    sheet_id: int | None = None
    present: bool = False
    bond: Bond | None = None
    # For a job, by its place in the list, or ABSTAINED.
    vote: int | None = None
    scenes: int = 0

    @model_validator(mode="after")
    def _refer_to_the_player(self) -> Self:
        """For when this copy of the sheet is all that there is."""
        self.sheet.name = naming(self.player, self.sheet.name)
        return self

    @property
    def name(self) -> str:
        return naming(self.player, self.sheet.name)


class HumanGm(Model):
    """A human GM who runs the jobs."""

    player: int


class Job(Model):
    source: Literal["plot", "side", "own", "finale"]
    # Its story's, and what the crew know it as, which a GM may change.
    story: str
    title: str
    text: str
    patron: str
    rival: str
    # Factions: the patron's, if they have one, and the rival's.
    backer: int | None
    against: int
    cell: str
    price: int


class Scene(Model):
    """A storylet that is being played."""

    # For a bond's, empty: it is the hero's next.
    id: str
    player: int
    cast: dict[str, Prose]
    faction: int | None = None
    mate: int | None = None
    helpers: list[Name] = []
    chosen: int = 0
    judgement: Judgement | None = None
    # A plan that its hero has typed, and the choice that the GM last took their words for.
    plan: Plan | None = None
    meant: int | None = None


class Journey(Model):
    job: Job
    passed_over: list[Job]
    # Who is owed a scene of their bond, with 0 for a scene of any other kind.
    to_come: list[int] = []
    # What the crew bring to the job from the way there.
    edges: int = 0
    is_delayed: bool = False
    comebacks: list[Comeback] = []
    # The saved game of its episode, once there is one.
    episode: int | None = None


class Flag(Model):
    set_on: int
    stranger: str = ""


class Memory(Model):
    """One sentence of the chronicle."""

    text: Prose
    episode: int
    # Whose bond or deed it is about.
    player: int = 0
    title: str = ""


class Season(Model):
    number: int = 1
    sector: str
    stars: dict[str, Star]
    factions: list[Faction]
    people: list[Person] = []
    rules: HouseRules
    ship: Sheet
    ship_id: int | None = None
    # The Special Feature that was picked in the lobby, which can be swapped there for another.
    picked_feature: str = ""
    credits: int = 3
    at: str
    crew: dict[int, Crewmate] = {}
    referee: HumanGm | None = None
    phase: Phase = "lobby"
    decision: int = 0
    # How many have been played.
    episodes: int = 0
    last_result: Literal["", "won", "lost"] = ""
    jobs: list[Job] = []
    journey: Journey | None = None
    scene: Scene | None = None
    # Bought in port, for the next job.
    edges: int = 0
    # The storylets, arcs and jobs that have come up: in this season, and in those before it.
    met: list[str] = []
    met_before: list[str] = []
    # The jobs among `met` that were only offered.
    passed_over: list[str] = []
    names_used: list[str] = []
    flags: dict[str, Flag] = {}
    annals: list[Memory] = []
    outcome: Literal["", "won", "lost", "abandoned"] = ""
    # The faction that the finale was against.
    enemy: int | None = None
    # Those from the first job, until one of them has come back.
    owed: list[str] = []
    # Those who are dead, or otherwise out of the story for good.
    lost: list[str] = []

    @property
    def aboard(self) -> list[Crewmate]:
        return [mate for mate in self.crew.values() if mate.present]

    @property
    def rising(self) -> int:
        """The faction that has got furthest: by its clock, and then by its hexes."""
        return max(range(len(self.factions)), key=lambda at: (self.factions[at].clock, len(self.held_by(at))))

    def held_by(self, faction: int) -> list[str]:
        return [cell for cell, star in self.stars.items() if star.holder == faction]

    def holder_of(self, cell: str) -> Faction | None:
        holder = self.stars[cell].holder
        return None if holder is None else self.factions[holder]

    def people_who_are(self, *statuses: Status) -> list[Person]:
        """Those who came up longest ago first."""
        return sorted((each for each in self.people if each.status in statuses), key=lambda each: each.seen)

    def person(self, name: str) -> Person | None:
        return next((each for each in self.people if each.name == name), None)

    def lose(self, name: str) -> None:
        self.people = [each for each in self.people if each.name != name]
        self.lost = [*self.lost[1 - MAX_PEOPLE :], name]

    def bring_back(self, person: Person) -> None:
        person.seen = self.episodes
        self.owed = [] if person.name in self.owed else self.owed

    def is_referee(self, player: int) -> bool:
        return self.referee is not None and self.referee.player == player

    def ask(self, phase: Phase) -> None:
        """Put a new decision to the players, which makes the last one's buttons stale."""
        self.phase = phase
        self.decision += 1
