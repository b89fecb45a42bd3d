"""Storylets: the short scenes of a journey. docs/season-writing.md is their manual."""

from functools import cached_property
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from games.adventure.pack import logic
from games.adventure.pack.fields import ONE_OR_MORE, Conditions, text_of
from games.data import Data
from games.operation_future.rules.skills import STARTER_SKILLS
from games.season.writing.roles import roles_in, texts_in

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

# The facts that a journey has, besides the flags that outcomes set.
CIRCUMSTANCES = (
    "damaged", "hurt", "poor", "rich", "won", "lost", "early", "late", "alone",
    "empty", "station", "system", "nebula", "jump",
    "desolate", "water", "jungle", "ice", "volcanic", "garden",
    "smugglers", "raiders", "pirates", "aliens", "bounty_hunter",
)  # fmt: skip
BondKind = Literal["debt", "rival", "lost", "secret"]


def _starter(skill: str) -> str:
    if skill not in STARTER_SKILLS:
        raise ValueError(f"{skill} isn't a starter skill")
    return skill


Skill = Annotated[str, AfterValidator(_starter)]
Passage = Annotated[str, text_of(560, *ROLES)]
Line = Annotated[str, text_of(170, *ROLES)]
_MOST_WORDS = {"befriend": 80, "wrong": 80, "stow": 40, "fit": 40, "give": 40}


def _effect(text: str) -> str:
    verb, words = logic.read_effect(logic.check_effect(text, logic.ON_A_JOURNEY))
    if len(words) > _MOST_WORDS.get(verb, 24) or not roles_in(words) <= {"hero", "ship", "place"}:
        raise ValueError(f"what follows {verb} is too long, or has a role other than hero, ship and place")
    if verb == "settle" and words not in ("well", "badly"):
        raise ValueError("a bond is settled well or badly")
    return text


class Outcome(Data):
    text: Passage
    then: Annotated[list[Annotated[str, AfterValidator(_effect)]], ONE_OR_MORE] = []
    # For the chronicle, in the past tense.
    memory: Line | None = None

    @property
    def effects(self) -> list[logic.Effect]:
        return [logic.read_effect(text) for text in self.then]

    def has(self, *verbs: str) -> bool:
        return any(effect.verb in verbs for effect in self.effects)


class Choice(Data):
    """With skills it is a roll, and has a failure. Without, its success simply happens."""

    label: Annotated[str, text_of(44, *ROLES)]
    skills: list[Skill] = Field([], max_length=5)
    tn: int = Field(8, ge=3, le=20)
    success: Outcome
    failure: Outcome | None = None

    @property
    def outcomes(self) -> list[Outcome]:
        return [self.success, self.failure] if self.failure else [self.success]

    @property
    def cost(self) -> int:
        payments = [effect.amount() for effect in self.success.effects if effect.verb == "pay"]
        return 0 if self.skills else sum(payments)

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        if bool(self.skills) != bool(self.failure):
            raise ValueError("a choice has both skills and a failure, or neither")
        return self


class Recall(Data):
    """Words that are added while a condition holds."""

    when: Conditions
    text: Line


class Storylet(Data):
    title: Annotated[str, text_of(40)]
    when: Conditions = []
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
            "{agent}, please, offend, hasten and hinder need a faction": not self.faction
            and (
                "agent" in roles or any(each.has("please", "offend", "hasten", "hinder") for each in outcomes)
            ),
            "befriend, wrong and lose need a person": not self.subject
            and any(each.has("befriend", "wrong", "lose") for each in outcomes),
            "catch needs {villain}": self.subject != "villain"
            and any(each.has("catch") for each in outcomes),
            "unload needs {cargo}": "cargo" not in roles and any(each.has("unload") for each in outcomes),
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
                each.has("settle") for scene in earlier for each in scene.outcomes
            )
            or not all(each.has("settle") for each in last.outcomes),
        }
        if found := [fault for fault, is_so in faults.items() if is_so]:
            raise ValueError(found[0])
        return self


class Shelf(Data):
    """One file of them."""

    scenes: dict[str, Storylet] = {}
    arcs: dict[str, Arc] = {}
