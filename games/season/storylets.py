"""Storylets: the short scenes of a journey. docs/season-writing.md is their manual."""

from functools import cached_property
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from games.adventure.pack.fields import text_of
from games.data import Data
from games.operation_future.rules.skills import STARTER_SKILLS
from games.season.roles import roles_in, texts_in

# The first of these that a storylet has is whom it is about.
PEOPLE = ("tie", "stranger", "villain", "foe", "friend")
FACTIONS = ("friends", "enemies", "holder", "rising")
ROLES = (
    *PEOPLE,
    *FACTIONS,
    "agent",
    "kindness",
    "grudge",
    "hero",
    "mate",
    "ship",
    "place",
    "feature",
    "cargo",
    "bond",
)

Condition = Literal[
    "damaged", "hurt", "poor", "rich", "won", "lost", "early", "late", "alone",
    "empty", "station", "system", "nebula", "jump",
    "desolate", "water", "jungle", "ice", "volcanic", "garden",
    "smugglers", "raiders", "pirates", "aliens", "bounty hunter",
]  # fmt: skip
BondKind = Literal["debt", "rival", "lost", "secret"]


def _starter(skill: str) -> str:
    if skill not in STARTER_SKILLS:
        raise ValueError(f"{skill} isn't a starter skill")
    return skill


Skill = Annotated[str, AfterValidator(_starter)]
Passage = Annotated[str, text_of(560, *ROLES)]
Line = Annotated[str, text_of(170, *ROLES)]
Clause = Annotated[str, text_of(80, "hero", "ship", "place")]
Thing = Annotated[str, text_of(40)]


class Outcome(Data):
    text: Passage
    # For the chronicle, in the past tense.
    memory: Line | None = None
    credits: int = Field(0, ge=-4, le=4)
    # Ranks of Damage. A minus repairs, or heals.
    ship: int = Field(0, ge=-3, le=2)
    hurt: int = Field(0, ge=-3, le=2)
    points: int = Field(0, ge=0, le=1)
    # For the job that they are flying to: extra dice, and a step of its villain's clock.
    edges: int = Field(0, ge=0, le=2)
    delay: bool = False
    # With the storylet's faction.
    standing: int = Field(0, ge=-2, le=2)
    clock: int = Field(0, ge=-1, le=1)
    # What the person that it is about will remember.
    befriends: Clause | None = None
    wrongs: Clause | None = None
    catches: bool = False
    cargo: Thing | None = None
    loses_cargo: bool = False
    feature: Thing | None = None
    gear: Thing | None = None
    sets: str | None = None
    settles: Literal["well", "badly"] | None = None


class Choice(Data):
    """With skills it is a roll, and has a failure. Without, its success simply happens."""

    label: Annotated[str, text_of(44, *ROLES)]
    skills: list[Skill] = Field([], max_length=5)
    hard: bool = False
    success: Outcome
    failure: Outcome | None = None

    @property
    def outcomes(self) -> list[Outcome]:
        return [self.success, self.failure] if self.failure else [self.success]

    @property
    def cost(self) -> int:
        return 0 if self.skills else max(0, -self.success.credits)

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        if bool(self.skills) != bool(self.failure):
            raise ValueError("a choice has both skills and a failure, or neither")
        return self


class Recall(Data):
    """Words that are added if an earlier outcome set a flag."""

    after: str
    text: Line


class Storylet(Data):
    title: Annotated[str, text_of(40)]
    when: list[Condition] = []
    # It is for a hero who has one of these at rank 2 or more.
    expert: list[Skill] = []
    # A flag that must have been set. Its {stranger} is that scene's.
    follows: str | None = None
    text: Passage
    recalls: list[Recall] = Field([], max_length=4)
    choices: list[Choice] = Field(min_length=2, max_length=4)

    @cached_property
    def roles(self) -> set[str]:
        return {role for text in texts_in(self.model_dump()) for role in roles_in(text)}

    @property
    def outcomes(self) -> list[Outcome]:
        return [outcome for choice in self.choices for outcome in choice.outcomes]

    @property
    def subject(self) -> str | None:
        return next((role for role in PEOPLE if role in self.roles), None)

    @property
    def faction(self) -> str | None:
        return next((role for role in FACTIONS if role in self.roles), None)

    @model_validator(mode="after")
    def _has_what_it_changes(self) -> Self:
        roles, outcomes = self.roles, self.outcomes
        faults = {
            "it has two factions": len(roles & {*FACTIONS}) > 1,
            "{agent}, standing and clock need a faction": not self.faction
            and ("agent" in roles or any(each.standing or each.clock for each in outcomes)),
            "befriends and wrongs need a person": not self.subject
            and any(each.befriends or each.wrongs for each in outcomes),
            "catches needs {villain}": self.subject != "villain" and any(each.catches for each in outcomes),
            "loses_cargo needs {cargo}": "cargo" not in roles and any(each.loses_cargo for each in outcomes),
            "{kindness} needs {friend}": "kindness" in roles and "friend" not in roles,
            "{grudge} needs {foe} or {villain}": "grudge" in roles and not roles & {"foe", "villain"},
            "it needs two choices that cost nothing": sum(not choice.cost for choice in self.choices) < 2,
        }
        if found := [fault for fault, is_so in faults.items() if is_so]:
            raise ValueError(found[0])
        return self


class Epilogues(Data):
    well: Passage
    badly: Passage
    unsettled: Passage


class Arc(Data):
    """A bond's three scenes: it comes up, it deepens, and it is settled."""

    # With neither a kind nor a quirk, it suits any bond that a player writes.
    kind: BondKind | None = None
    quirk: str | None = None
    premise: Line | None = None
    scenes: list[Storylet] = Field(min_length=3, max_length=3)
    epilogues: Epilogues

    @model_validator(mode="after")
    def _is_for_any_crew(self) -> Self:
        roles = {role for text in texts_in(self.model_dump()) for role in roles_in(text)}
        *earlier, last = self.scenes
        faults = {
            "an arc may use only {hero}, {tie}, {bond}, {ship} and {place}": roles
            - {"hero", "tie", "bond", "ship", "place"},
            "its scenes take no conditions": any(
                each.when or each.expert or each.follows for each in self.scenes
            ),
            "a kind needs a premise": self.kind and not self.premise,
            "every outcome needs a memory": not all(
                each.memory for scene in self.scenes for each in scene.outcomes
            ),
            "every outcome of the last scene settles it, and no other does": any(
                each.settles for scene in earlier for each in scene.outcomes
            )
            or not all(each.settles for each in last.outcomes),
        }
        if found := [fault for fault, is_so in faults.items() if is_so]:
            raise ValueError(found[0])
        return self


class Shelf(Data):
    """One file of them."""

    scenes: dict[str, Storylet] = {}
    arcs: dict[str, Arc] = {}
