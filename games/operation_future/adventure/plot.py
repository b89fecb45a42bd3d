"""A plot: the written material for an episode. Bundled plots and a campaign's packs share this format."""

import re
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from games.data import Data
from games.operation_future.house_rules import STATS
from games.text import clean, find_exact, fold, listed

PLACEHOLDER = re.compile(r"\{(\w*)\}")
FIGHT_KINDS = ("fight", "space battle")


def _text(limit: int, *placeholders: str) -> AfterValidator:
    def check(value: str) -> str:
        text = clean(value)
        if not 0 < len(text) <= limit:
            raise ValueError(f"it needs from 1 to {limit} characters, and has {len(text)}")
        if re.search(
            "[{}]", PLACEHOLDER.sub(lambda found: "" if found[1] in placeholders else found[0], text)
        ):
            allowed = listed([f"{{{name}}}" for name in placeholders]) or "no placeholders"
            raise ValueError(f"it may use {allowed}, and no other braces")
        return text

    return AfterValidator(check)


def _stat(value: str) -> str:
    if stat := find_exact(value, STATS):
        return stat
    raise ValueError(f"it should be {listed(STATS, 'or')}")


_KEYWORD = BeforeValidator(lambda value: fold(value) if isinstance(value, str) else value)
Name = Annotated[str, _text(50)]
Prose = Annotated[str, _text(480, "ship")]
HeroProse = Annotated[str, _text(400, "hero", "ship")]
Style = Literal["careful", "bold", "daring"]
Gain = Literal["", "time", "edge", "weakness"]
Risk = Literal["", "harm", "alarm", "trouble"]
SceneKind = Literal[
    "investigation", "talk", "hazard", "chase", "infiltration", "fight", "space battle", "climax"
]


class Approach(Data):
    label: Annotated[str, _text(36)]
    stat: Annotated[str, AfterValidator(_stat)]
    skill: Annotated[str, _text(30)]
    style: Annotated[Style, _KEYWORD]
    tn: int | None = Field(None, ge=3, le=20)
    gain: Annotated[Gain, _KEYWORD] = ""
    risk: Annotated[Risk, _KEYWORD] = ""
    success: HeroProse
    failure: HeroProse
    # For the epilogue: it follows the hero's name, in the past tense.
    deed: Annotated[str, _text(120, "ship")]


class Beat(Data):
    prompt: Prose
    approaches: list[Approach] = Field(min_length=2, max_length=4)
    # The outcome of an action that a player made up. In a fight, how the whole fight ends.
    success: HeroProse
    failure: HeroProse
    consequence: HeroProse
    comeback: Annotated[str, _text(400, "hero", "ship")] | None = None


class Fight(Beat):
    foe: Name
    attacks: list[HeroProse] = Field(min_length=1, max_length=4)


class Scene(Data):
    title: Name
    kind: Annotated[SceneKind, _KEYWORD]
    setup: Prose
    beats: list[Beat] = Field(min_length=1, max_length=4)
    fight: Fight | None = None

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        if (self.kind in FIGHT_KINDS) != (self.fight is not None):
            raise ValueError("a fight or space battle needs a fight table, and no other scene may have one")
        if self.kind != "climax" and not all(beat.comeback for beat in self.steps):
            raise ValueError("each beat before the climax needs a comeback for its consequence")
        return self

    @property
    def steps(self) -> list[Beat]:
        return [*self.beats, self.fight] if self.fight else self.beats


class Act(Data):
    opening: Prose
    scenes: list[Scene] = Field(min_length=1, max_length=8)
    # For scenes that are other ways through the same moment.
    pick_one: bool = False


class Villain(Data):
    name: Name
    plan: Prose
    caught: Prose
    escapes: Prose
    returns: Scene | None = None


class Ally(Data):
    name: Name
    farewell: Prose
    returns: Prose


class Debt(Data):
    name: Name
    incurred: Prose
    returns: Scene


class Plot(Data):
    format: Literal["space-opera-plot"]
    version: Literal[1]
    title: Name
    place: Name
    hook: Prose
    stakes: Prose
    # Told as the villain's clock fills.
    omens: list[Prose] = Field(min_length=3, max_length=3)
    won: Prose
    lost: Prose
    villain: Villain
    ally: Ally | None = None
    debt: Debt | None = None
    acts: list[Act] = Field(min_length=1, max_length=3)
    climax: Scene

    @model_validator(mode="after")
    def _ends_in_its_climax(self) -> Self:
        returns = [part.returns for part in (self.villain, self.debt) if part and part.returns]
        if self.climax.kind != "climax" or any(scene.kind == "climax" for scene in (*self.scenes, *returns)):
            raise ValueError('the climax, and only the climax, has kind = "climax"')
        return self

    @property
    def scenes(self) -> list[Scene]:
        return [scene for act in self.acts for scene in act.scenes]
