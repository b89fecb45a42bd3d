"""What each verb does to a thing, unless a pack says otherwise. verbs.toml explains its keys."""

from functools import cache
from typing import Literal

from games.adventure.pack.entities import Trait, VerbName
from games.adventure.pack.fields import Skill
from games.data import Data, load


class Verb(Data):
    says: list[str]
    needs: list[Trait] = []
    cannot: str = ""
    at_any_distance: bool = False
    in_hand: bool = False
    moves: Literal["", "to hand", "to floor", "to other", "away"] = ""
    sets: str = ""
    clears: list[str] = []
    done: str = ""
    then: str = ""
    skills: list[Skill] = []
    easy: list[Trait] = []
    is_rough: bool = False


class State(Data):
    says: list[str]
    now: str
    otherwise: str
    cause: str


class Verbs(Data):
    verbs: dict[VerbName, Verb]
    states: dict[str, State]
    unmoved: dict[Trait, str]


@cache
def verbs() -> Verbs:
    return load("games.adventure", "verbs.toml", Verbs)
