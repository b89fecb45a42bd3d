"""A season's writing: factions, names, jobs, finales and storylets. Each is read on first need."""

import tomllib
from functools import cache
from importlib import resources
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import Field

from games.adventure.pack.fields import text_of
from games.adventure.pack.story import Story
from games.data import Data, load
from games.season.writing import roles
from games.season.writing.roles import MAX_FACTION, MAX_PERSON, MAX_PLACE, Cast
from games.season.writing.storylets import Arc, Shelf, Skill, Storylet

JOB_ROLES = ("patron", "rival", "faction", "place", "ship")
# What a cast story may ask of the campaign. Each is a flag, that is set or not before it begins.
JOB_FLAGS = ("old_friend", "old_foe", "welcome", "unwelcome")
FINALE_FLAGS = ("villain_1", "villain_2", "ally_1", "ally_2", "ally_3", "fleet", "betrayal")

Site = Literal["empty", "station", "system", "nebula", "jump"]
PersonName = Annotated[str, text_of(MAX_PERSON)]
_JobLine = Annotated[str, text_of(220, *JOB_ROLES)]
_JobClause = Annotated[str, text_of(80, "place", "ship")]
_News = Annotated[str, text_of(200, "faction", "leader", "agent", "place", "scheme")]


class Brief(Data):
    """What the season says of a job, before and after its episode."""

    sites: list[Site] = []
    pitch: _JobLine
    ignored: _JobLine
    won: _JobLine
    mixed: _JobLine
    lost: _JobLine
    kindness: _JobClause
    grudge: _JobClause
    prize: Annotated[str, text_of(40)]


class PlotBrief(Brief):
    """For a bundled plot. Its own villain and ally join the season under these names."""

    villain: PersonName
    ally: PersonName


class Power(Data):
    """A faction, as it is written."""

    name: Annotated[str, text_of(MAX_FACTION)]
    about: Annotated[str, text_of(160)]
    aim: Annotated[str, text_of(70)]
    leader: PersonName
    agent: PersonName
    finale: str
    # The proper name of what its finale is about.
    scheme: Annotated[str, text_of(22)]
    moves: list[_News] = Field(min_length=8)
    omens: list[_News] = Field(min_length=3, max_length=3)
    triumph: _News
    downfall: _News


class Feature(Data):
    name: Annotated[str, text_of(30)]
    about: Annotated[str, text_of(90)]
    skills: list[Skill] = Field(min_length=2, max_length=4)


class Setting(Data):
    sectors: list[Annotated[str, text_of(24)]] = Field(min_length=12)
    places: list[Annotated[str, text_of(MAX_PLACE)]] = Field(min_length=80)
    people: list[PersonName] = Field(min_length=120)
    ships: list[Annotated[str, text_of(24)]] = Field(min_length=20)
    features: list[Feature] = Field(min_length=10, max_length=20)
    factions: dict[str, Power]
    plots: dict[str, PlotBrief]


class Script(NamedTuple):
    """A story in pack format 2, with roles still to cast."""

    title: str
    tables: dict[str, Any]
    flags: tuple[str, ...]

    def cast(self, cast: Cast) -> Story:
        # The engine leaves a draw alone if one of its flags is already set.
        draws = [*self.tables.get("draws", ()), *([flag, f"no_{flag}"] for flag in self.flags)]
        return Story.model_validate(roles.fill_all(self.tables, cast) | {"draws": draws})


@cache
def setting() -> Setting:
    return load("games.season", "setting.toml", Setting)


def _files_in(folder: str) -> dict[str, dict[str, Any]]:
    files = sorted(
        resources.files("games.season").joinpath("data", folder).iterdir(), key=lambda file: file.name
    )
    return {
        file.name.removesuffix(".toml"): tomllib.loads(file.read_text(encoding="utf-8")) for file in files
    }


def job_in(tables: dict[str, Any]) -> tuple[Brief, Script]:
    story = {key: value for key, value in tables.items() if key != "job"}
    return Brief.model_validate(tables["job"]), Script(story["title"], story, JOB_FLAGS)


@cache
def side_jobs() -> dict[str, tuple[Brief, Script]]:
    return {tables["title"]: job_in(tables) for tables in _files_in("jobs").values()}


@cache
def finales() -> dict[str, Script]:
    return {
        name: Script(tables["title"], tables, FINALE_FLAGS) for name, tables in _files_in("finales").items()
    }


@cache
def _shelves() -> list[Shelf]:
    return [Shelf.model_validate(tables) for tables in _files_in("storylets").values()]


@cache
def storylets() -> dict[str, Storylet]:
    return {id: storylet for shelf in _shelves() for id, storylet in shelf.scenes.items()}


@cache
def arcs() -> dict[str, Arc]:
    return {id: arc for shelf in _shelves() for id, arc in shelf.arcs.items()}
