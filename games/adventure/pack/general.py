"""The material that every story shares, so that a pack holds only what is its own."""

from functools import cache

from games.adventure.pack.entities import Act
from games.adventure.pack.fields import HeroProse, Name
from games.adventure.pack.story import ObstacleKind, Way
from games.data import Data, load


class Nuisance(Data):
    consequence: HeroProse
    comeback: HeroProse


class General(Data):
    waits: list[HeroProse]
    evasions: list[str]
    guesses: list[str]
    sidesteps: list[str]
    fumbles: list[HeroProse]
    reactions: dict[Act, list[str]]
    # What each term of the rules means, for whoever asks.
    rules: dict[str, str]
    consequences: list[Nuisance]
    scars: dict[ObstacleKind, list[Name]]
    # One for each skill group.
    ways: dict[ObstacleKind, list[Way]]


@cache
def general() -> General:
    return load("games.adventure", "general.toml", General)
