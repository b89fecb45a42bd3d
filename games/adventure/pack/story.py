"""Pack format 2: a story, told as a situation. docs/adventure-packs.md is its manual."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from games.adventure.pack.entities import Details, Person, Place, Remark, Thing
from games.adventure.pack.fields import (
    ANYWHERE,
    KEYWORD,
    Conditions,
    Effects,
    Gain,
    HeroProse,
    Id,
    Label,
    Line,
    Name,
    Passage,
    Phrases,
    Places,
    Prose,
    Risk,
    Skills,
    Stat,
    Style,
    text_of,
)
from games.adventure.pack.plot import Ally
from games.data import Data

FIGHTS = ("fight", "space battle")
ATTACK_SKILLS = ("Blasters", "Brawling", "Blades", "Ship Weapons", "Demolitions")


ObstacleKind = Literal[
    "barrier", "machine", "search", "person", "crowd", "sneak", "hazard", "creature", "patient", "chase",
    "flight", "fight", "space battle",
]  # fmt: skip


class Way(Data):
    """One way through an obstacle. It is rolled with whichever of its skills the hero is best at."""

    label: Label
    skills: Skills
    stat: Stat | None = None
    style: Annotated[Style, KEYWORD] = "careful"
    tn: int | None = Field(None, ge=3, le=20)
    gain: Annotated[Gain, KEYWORD] = ""
    risk: Annotated[Risk, KEYWORD] = ""
    tries: Phrases = []
    when: Conditions = []
    success: HeroProse
    failure: HeroProse
    on_success: Effects = []
    # For the epilogue: it follows the hero's name, in the past tense.
    deed: Annotated[str, text_of(120, "ship")] | None = None
    # Whether its own words are the whole outcome, so that the obstacle's aren't added.
    tells_all: bool = False

    @property
    def is_attack(self) -> bool:
        return self.skills[0] in ATTACK_SKILLS


class Shift(Data):
    """A change to an obstacle's TN, for something that the crew did or failed to do."""

    when: Conditions
    by: int = Field(ge=-3, le=3)
    why: Annotated[str, text_of(60)]


class Obstacle(Data):
    name: Label
    kind: Annotated[ObstacleKind, KEYWORD]
    at: Places = [ANYWHERE]
    when: Conditions = []
    urgent: bool = False
    # Whether it takes no time, unless the roll is missed.
    quick: bool = False
    stage: Annotated[Literal["", "finale", "last chance"], KEYWORD] = ""
    words: Phrases = []
    prompt: Passage
    # It follows "If it fails,".
    at_stake: Line | None = None
    ways: list[Way] = Field([], max_length=9)
    shifts: list[Shift] = Field([], max_length=6)
    success: Passage
    on_success: Effects = []
    great: Passage | None = None
    on_great: Effects = []
    failure: Passage
    on_failure: Effects = []
    consequence: HeroProse | None = None
    comeback: HeroProse | None = None
    keepsake: Name | None = None
    scar: Name | None = None
    foe: Name | None = None
    attacks: list[HeroProse] = Field([], max_length=4)
    # How a fight ends, in place of `success`, if what ended it was no attack.
    peace: Passage | None = None
    on_peace: Effects = []

    @property
    def is_fight(self) -> bool:
        return self.kind in FIGHTS

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        if self.is_fight != bool(self.foe) or self.is_fight != bool(self.attacks):
            raise ValueError(
                "a fight or space battle needs a foe and attacks, and nothing else may have them"
            )
        if self.comeback and not self.consequence:
            raise ValueError("a comeback needs the consequence that it follows from")
        return self


class Choice(Data):
    """Something that the crew can simply do, which changes the story."""

    label: Label
    tries: Phrases = []
    at: Places
    when: Conditions = []
    urgent: bool = False
    # To make one choice of a group is to give up the others.
    group: Id | None = None
    # Whether it plainly gives up a good ending, as taking the villain's money does.
    rash: bool = False
    # What the crew are told before they commit.
    means: Line
    text: Passage
    then: Effects = []


class Aim(Data):
    text: Line
    until: Conditions = []


class Step(Data):
    """What the villain does when the clock gets this far. The last one fills it."""

    at: int = Field(ge=1, le=20)
    text: Passage
    then: Effects = []


class Ending(Data):
    title: Name
    kind: Annotated[Literal["good", "mixed", "bad"], KEYWORD]
    when: Conditions = []
    text: Passage
    # With neither, the ending's own text says what becomes of them, and they don't return.
    villain: Annotated[Literal["", "caught", "escapes"], KEYWORD] = ""


class Interlude(Data):
    """A short scene that opens a later episode, whichever story that is."""

    title: Name
    setup: Prose
    obstacles: list[Obstacle] = Field(min_length=1, max_length=5)


class Villain(Data):
    name: Name
    caught: Prose
    escapes: Prose
    returns: Interlude | None = None


class Debt(Data):
    name: Name
    incurred: Prose
    returns: Interlude


class Story(Data):
    format: Literal["space-opera-plot"]
    version: Literal[2]
    title: Name
    shape: Annotated[str, text_of(20)] = "adventure"
    place: Name
    hook: Prose
    stakes: Prose
    haggle: Passage | None = None
    on_haggle: Effects = []
    walk_away: Passage
    keepsake: Name | None = None
    start: Id
    # One flag of each list is set at random as the episode begins.
    draws: list[Annotated[list[Id], Field(min_length=2, max_length=6)]] = Field([], max_length=12)
    villain: Villain
    ally: Ally | None = None
    debt: Debt | None = None
    aims: list[Aim] = Field([], max_length=10)
    front: list[Step] = Field(min_length=1, max_length=8)
    clues: dict[Id, Line] = Field({}, max_length=20)
    places: dict[Id, Place] = Field(min_length=1, max_length=30)
    people: dict[Id, Person] = Field({}, max_length=30)
    things: dict[Id, Thing] = Field({}, max_length=250)
    obstacles: dict[Id, Obstacle] = Field({}, max_length=60)
    choices: dict[Id, Choice] = Field({}, max_length=40)
    # Answers that hold in any place.
    details: Details = []
    # The first whose conditions hold is the one that is told.
    endings: dict[Id, Ending] = Field(min_length=1, max_length=12)
    epilogues: list[Remark] = Field([], max_length=12)

    @property
    def clock_size(self) -> int:
        return self.front[-1].at
