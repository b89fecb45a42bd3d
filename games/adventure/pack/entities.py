"""The places, things and people of a story."""

from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from games.adventure.pack.fields import (
    KEYWORD,
    ONE_OR_MORE,
    Conditions,
    Effects,
    Id,
    Label,
    Name,
    Passage,
    Phrases,
    Places,
    Skills,
    text_of,
)
from games.data import Data


def _exit(value: Any) -> Any:
    return {"to": value} if isinstance(value, str) else value


class Exit(Data):
    to: Id
    label: Label | None = None
    words: Phrases = []
    # It can't be seen until `when` holds, nor taken until `needs` does.
    when: Conditions = []
    needs: Conditions = []
    shut: Passage | None = None
    text: Passage | None = None
    then: Effects = []


class Remark(Data):
    """Words that are added while a condition holds."""

    when: Conditions
    text: Passage


class Detail(Data):
    """An answer that changes nothing, told only to whoever asks."""

    asks: Annotated[Phrases, Field(min_length=1)]
    answer: Passage
    when: Conditions = []


def _text_alone(value: Any) -> Any:
    return {"text": value} if isinstance(value, str) else value


class Aside(Data):
    """A line that is told once at most, and only while its conditions hold."""

    text: Passage
    when: Conditions = []


Details = Annotated[list[Detail], Field(max_length=40)]
Asides = Annotated[list[Annotated[Aside, BeforeValidator(_text_alone)]], Field(max_length=8), ONE_OR_MORE]

Sight = Literal[
    "space", "station", "city", "camp", "wilds", "ice", "water", "ruins",
    "hall", "deck", "works", "vault", "hold", "room", "cave",
]  # fmt: skip


class Place(Data):
    name: Name
    picture: Annotated[Sight, KEYWORD] | None = None
    words: Phrases = []
    first: Passage
    again: Passage | None = None
    changes: list[Remark] = Field([], max_length=6)
    exits: list[Annotated[Exit, BeforeValidator(_exit)]] = Field([], max_length=8)
    then: Effects = []
    details: Details = []
    # What goes on here, for when a hero does something idle.
    moments: Asides = []


class Closer(Data):
    """What a roll adds to a free look."""

    label: Label
    skills: Skills
    tries: Phrases = []
    success: Passage
    on_success: Effects = []
    failure: Passage
    on_failure: Effects = []


Trait = Literal[
    "portable", "heavy", "fixed", "distant", "intangible", "wearable", "flammable", "fragile", "edible",
    "openable", "device", "living", "folk", "weapon", "issued",
]  # fmt: skip
VerbName = Literal[
    "take", "steal", "drop", "put", "give", "show", "throw", "wear", "remove", "use", "open", "close",
    "break", "burn", "douse", "hide", "cover", "cut", "tie", "push", "climb", "enter", "start", "stop",
    "repair", "eat", "touch", "smell", "listen", "knock", "search", "address",
]  # fmt: skip


class Handling(Data):
    """What a verb does to one thing. With skills it takes a roll, and this is its success."""

    text: Passage
    skills: Skills | None = None
    then: Effects = []


class Thing(Data):
    name: Annotated[str, text_of(32)]
    words: Phrases = []
    at: Places
    when: Conditions = []
    # It answers to a look, but has no button.
    scenery: bool = False
    look: Passage
    then: Effects = []
    closer: Closer | None = None
    # With none, the lexicon's for its name.
    traits: Annotated[list[Annotated[Trait, KEYWORD]], Field(max_length=8), ONE_OR_MORE] = []
    # The person who has it.
    holder: Id | None = None
    # These three take the place of a verb's default. `starts` names an obstacle or a choice.
    does: dict[VerbName, Annotated[Handling, BeforeValidator(_text_alone)]] = {}
    refuses: dict[VerbName, Passage] = {}
    starts: dict[VerbName, Id] = {}
    details: Details = []


class Topic(Data):
    label: Label
    asks: Phrases = []
    # It can't be raised until `when` holds, and is met with `refuses` until `needs` does.
    when: Conditions = []
    needs: Conditions = []
    refuses: Passage | None = None
    answer: Passage
    then: Effects = []


# What a hero's words or deed may amount to, for whoever they are aimed at.
Act = Literal[
    "greet", "farewell", "thanks", "apology", "praise", "comfort", "promise", "wellbeing", "identity",
    "insult", "threat", "accusation", "lie", "bribe", "favour", "invite", "order", "plea", "agree",
    "disagree", "joke", "flirt", "remark", "question", "gift", "shown", "touch", "blow", "watch", "alarm",
]  # fmt: skip


class Person(Data):
    name: Annotated[str, text_of(32)]
    words: Phrases = []
    at: Places
    when: Conditions = []
    attitude: Annotated[Literal["hostile", "wary", "friendly"], KEYWORD] = "wary"
    look: Passage
    greeting: Passage
    want: Passage
    unknown: Annotated[list[Passage], Field(min_length=1, max_length=4), ONE_OR_MORE]
    # With both, a roll can make a friend of them.
    won_over: Passage | None = None
    put_off: Passage | None = None
    topics: dict[Id, Topic] = Field({}, max_length=10)
    pronoun: Annotated[Literal["", "he", "she", "it", "they"], KEYWORD] = ""
    reactions: dict[Act, Asides] = {}
    # Small talk, which has no button and teaches no clue.
    chat: Details = []
    # By a thing's id: what they say on being shown it, or given it.
    shown: dict[Id, Passage] = Field({}, max_length=20)
