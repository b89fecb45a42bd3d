"""The material that every story shares, so that a pack holds only what is its own."""

from functools import cache

from games.adventure.pack.fields import HeroProse, Name
from games.adventure.pack.story import ObstacleKind, Way
from games.data import Data, load


class Nuisance(Data):
    consequence: HeroProse
    comeback: HeroProse


class General(Data):
    waits: list[HeroProse]
    nothing_there: list[HeroProse]
    nobody_here: list[HeroProse]
    colour: list[HeroProse]
    prepared: list[HeroProse]
    unprepared: list[HeroProse]
    consequences: list[Nuisance]
    scars: dict[ObstacleKind, list[Name]]
    # One for each skill group.
    ways: dict[ObstacleKind, list[Way]]


@cache
def general() -> General:
    return load("games.adventure", "general.toml", General)
