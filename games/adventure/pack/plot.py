"""Pack format 1: a plot whose scenes come in a row. linear.py turns one into a story, to be played."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from games.adventure.pack.fields import KEYWORD, Gain, HeroProse, Name, Prose, Risk, Stat, Style, text_of
from games.data import Data

FIGHT_KINDS = ("fight", "space battle")

SceneKind = Literal[
    "investigation", "talk", "hazard", "chase", "infiltration", "fight", "space battle", "climax"
]


class Approach(Data):
    label: Annotated[str, text_of(36)]
    stat: Stat
    skill: Annotated[str, text_of(30)]
    style: Annotated[Style, KEYWORD]
    tn: int | None = Field(None, ge=3, le=20)
    gain: Annotated[Gain, KEYWORD] = ""
    risk: Annotated[Risk, KEYWORD] = ""
    success: HeroProse
    failure: HeroProse
    # For the epilogue: it follows the hero's name, in the past tense.
    deed: Annotated[str, text_of(120, "ship")]


class Beat(Data):
    prompt: Prose
    approaches: list[Approach] = Field(min_length=2, max_length=4)
    # The outcome of an action that a player made up. In a fight, how the whole fight ends.
    success: HeroProse
    failure: HeroProse
    consequence: HeroProse
    comeback: Annotated[str, text_of(400, "hero", "ship")] | None = None


class Fight(Beat):
    foe: Name
    attacks: list[HeroProse] = Field(min_length=1, max_length=4)


class Scene(Data):
    title: Name
    kind: Annotated[SceneKind, KEYWORD]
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
