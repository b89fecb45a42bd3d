"""The form that a model fills in. data/improvising.toml tells it what each step is for."""

from typing import Annotated, Literal

from pydantic import Field

from games.adventure.intents import GameMatter
from games.adventure.pack.entities import Act, VerbName
from games.narration.consulting import Form
from games.operation_future.improvising import Difficulty

MOST_STEPS = 4


class NewThing(Form):
    name: str
    sort: Literal["carried", "loose", "fixed", "person", "place"]


class Tell(Form):
    do: Literal["tell"]
    words: str
    settles: str = ""
    adds: list[NewThing] = []


class Speak(Form):
    do: Literal["speak"]
    person: str
    act: Act
    words: str
    settles: str = ""


class Topic(Form):
    do: Literal["topic"]
    id: str


class Look(Form):
    do: Literal["look"]
    id: str


class Handle(Form):
    do: Literal["handle"]
    verb: VerbName
    thing: str
    other: str = ""
    deed: str
    words: str = ""


class Borrow(Form):
    do: Literal["borrow"]
    person: str
    thing: str


class Go(Form):
    do: Literal["go"]
    place: str
    alone: bool = False
    is_only_asked: bool = False


class Choose(Form):
    do: Literal["choose"]
    ids: list[str]


class Face(Form):
    do: Literal["face"]
    id: str


class Plan(Form):
    do: Literal["plan"]
    by: str = ""
    aim: str = ""
    way: int | None = None
    deed: str
    skills: list[str]
    stat: str = ""
    difficulty: Difficulty = "Standard"
    uses: list[str] = []
    stakes: str = ""
    works: str = ""
    fails: str = ""
    leaves: str = ""


class Game(Form):
    do: Literal["game"]
    about: GameMatter
    subject: str = ""


class Press(Form):
    do: Literal["press"]
    ids: list[str]


class Table(Form):
    do: Literal["table"]
    what: Literal["help", "take over", "hand over", "gather", "wait", "haggle", "leaving", "table talk"]
    hero: str = ""


Step = Tell | Speak | Topic | Look | Handle | Borrow | Go | Choose | Face | Plan | Game | Press | Table


class Steps(Form):
    steps: list[Annotated[Step, Field(discriminator="do")]]
    language: str = ""
