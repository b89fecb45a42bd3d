"""What can happen to heroes and their sheets."""

from typing import Literal

from pydantic import Field

from games.facts import SCENE, Fact
from games.references import Name, Prose, Words

# Kinds of log entry.
SHEET, SPEND, POINTS, DAMAGE, SESSION = "sheet", "spend", "points", "damage", "session"

SheetChange = Literal[
    "created",
    "imported",
    "brought in",
    "handed",
    "took role",
    "gained",
    "lost",
    "improved",
    "renamed",
    "edited",
    "portrait",
    "given",
    "playing",
    "deleted",
]


class SheetChanged(Fact):
    TAG, KIND = "sheet changed", SHEET

    how: SheetChange
    name: Name
    by: Name
    # What it gained, lost or became.
    details: list[Name] = Field(default_factory=list)


class RanksSet(Fact):
    TAG, KIND = "ranks set", SHEET

    name: Name
    # Each stat, skill or counter, with its value before and after.
    changes: list[tuple[str, int, int]]
    changes_points: bool = False

    @property
    def log_kind(self) -> str:
        return POINTS if self.changes_points else SHEET


class GearMoved(Fact):
    TAG, KIND = "gear moved", SHEET

    how: Literal["gave", "stowed", "took"]
    hero: Name
    items: list[str]
    # The other hero, or the starship.
    other: Name


class AdvancesAwarded(Fact):
    TAG, KIND = "advances awarded", SHEET

    heroes: list[Name]


class PointsAwarded(Fact):
    TAG, KIND = "points awarded", POINTS
    IS_SHARED = True

    heroes: list[Name]
    points: int
    # What each hero really gained or lost, which a limit may have cut short.
    changes: list[int]
    reason: Words = ""


class PointsRestored(Fact):
    TAG, KIND = "points restored", POINTS

    heroes: list[Name]
    from_campaign: str


class Rescued(Fact):
    """A Hero Point made a failure a Success with a Consequence."""

    TAG, KIND = "rescued", SPEND
    IS_SHARED = True

    hero: Name
    attempt: Words
    consequence: Prose
    # The roll's log entry, whose secrecy this shares.
    roll: int | None = None


class HitAnswered(Fact):
    TAG, KIND = "hit answered", SPEND
    IS_SHARED = True

    how: Literal["dodge", "reduce", "protect"]
    hero: Name
    struck: Name
    # The Damage Rank of each, afterwards.
    hero_rank: str
    struck_rank: str


class ItemFound(Fact):
    TAG, KIND = "item found", SPEND

    hero: Name
    item: str


class SkillGained(Fact):
    TAG, KIND = "skill gained", SPEND

    hero: Name
    skill: str
    related_to: str


class Wounded(Fact):
    TAG, KIND = "wounded", DAMAGE
    IS_SHARED = True

    name: Name
    damage: int
    rank: str
    is_down: bool


class Recovered(Fact):
    TAG, KIND = "recovered", DAMAGE

    names: list[Name]
    ranks: int


class SessionBegan(Fact):
    TAG, KIND = "session began", SESSION
    IS_SHARED = True

    number: int
    hero_points: int


class SceneOpened(Fact):
    TAG, KIND = "scene opened", SCENE

    title: str


class SessionEnded(Fact):
    TAG, KIND = "session ended", "session end"
    IS_SHARED = True

    number: int


class CheckCalled(Fact):
    """It has no TN, which may be hidden."""

    TAG, KIND = "check called", "check"

    by: str
    heroes: list[Name]
    stat: str
    skill: str
    label: str
