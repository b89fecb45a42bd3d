"""What a player means to do, as data. A button makes one, and a typed line up to three.

Whoever makes an intent, the rules in answering/ check it against the world before they act on it.
"""

from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from games.adventure.pack.entities import Act, VerbName
from games.data import Model
from games.references import Words

MOST_IN_A_LINE = 3

GameMatter = Literal[
    "gear", "points", "health", "skills", "odds", "clock", "company", "crew", "exits", "whereabouts", "aim",
    "clues", "options", "turn", "ship", "surroundings", "jobs", "money", "factions", "rule",
]  # fmt: skip


class Answer(Model):
    """To what is waiting, by the keys of its moves."""

    kind: Literal["answer"] = "answer"
    keys: list[str]


class AskGame(Model):
    kind: Literal["ask game"] = "ask game"
    about: GameMatter
    # A rule's name, or another hero's entity.
    subject: str = ""


class AskScene(Model):
    kind: Literal["ask scene"] = "ask scene"
    # known: `subject` is a key of knowledge.within_reach. where, state: it is an entity, and `aspect` a
    # state. progress: it is an obstacle or a choice. which: `aspect` is a trait. is there: `aspect` is a
    # noun phrase. yes or no: `aspect` is the question as a statement. secret: `subject` is who might know.
    # the rest: a second question has no answer. ahead: `subject` is an open obstacle.
    how: Literal[
        "known", "where", "state", "progress", "which", "is there", "yes or no", "might", "open", "secret",
        "the rest", "ahead",
    ]  # fmt: skip
    words: Words = ""
    subject: str = ""
    aspect: Words = ""
    # Whether what is known is only near to what was asked, which the GM then owns up to.
    is_near: bool = False


class Look(Model):
    kind: Literal["look"] = "look"
    # An entity, or nothing for the whole place.
    at: str = ""
    # Whether they want what they have yet to notice, and not the description again.
    is_search: bool = False
    # A test that the story has no result for, as the GM would tell it back.
    test: Words = ""
    # Whether it is in place of an answer to a question.
    is_near: bool = False


class Ask(Model):
    """To raise one of a person's topics."""

    kind: Literal["ask"] = "ask"
    topic: str
    words: Words = ""
    # Or else it is news that the hero brings.
    is_a_question: bool = True
    # Whether it is only near to what was asked.
    is_near: bool = False


class Say(Model):
    kind: Literal["say"] = "say"
    to: str
    words: Words = ""
    act: Act | Literal["want"] = "greet"
    # The piece of their small talk that answers it.
    chat: int | None = None
    # For a question that they have no answer to: the topic that comes nearest.
    near: str = ""
    # A model's words for their answer.
    told: Words = ""
    # Whether the small talk is only near to what was asked.
    is_near: bool = False


class Borrow(Model):
    kind: Literal["borrow"] = "borrow"
    owner: str
    # An entity, if there is such a thing.
    thing: str = ""
    wanted: Words


class Handle(Model):
    kind: Literal["handle"] = "handle"
    verb: VerbName
    # Entities. If there is no such thing, `wanted` is what it was called.
    thing: str = ""
    other: str = ""
    wanted: Words = ""
    # As the GM would tell it back, after “You”.
    deed: Words = ""
    # A model's words for it, in place of the verb's.
    told: Words = ""


class Go(Model):
    kind: Literal["go"] = "go"
    # With none, the GM asks where.
    to: str = ""
    alone: bool = False
    # Whether it was all that was typed, with the place named, so that it needs no “are you sure?”
    is_plain: bool = False


class Face(Model):
    """To turn to an obstacle, with no means in mind yet."""

    kind: Literal["face"] = "face"
    obstacle: str


class HandOver(Model):
    """To leave one's roll, or whatever is being faced, to a friend."""

    kind: Literal["hand over"] = "hand over"
    # An entity.
    to: str


class Choose(Model):
    kind: Literal["choose"] = "choose"
    choice: str


class Framing(Model):
    """A model's ruling on a plan. Both results are written beforehand, so that the roll needs no model."""

    stat: str = ""
    tn: int = Field(ge=1, le=20)
    stakes: Words = ""
    works: Words = ""
    fails: Words = ""
    # The truth that a side roll leaves.
    leaves: Words = ""


class Plan(Model):
    """Something that might fail."""

    kind: Literal["plan"] = "plan"
    words: Words
    deed: Words = ""
    # Those that fit, likeliest first.
    skills: list[Words]
    # One that the player named outright.
    named: Words = ""
    # For a skill of the player's own invention.
    stat: str = ""
    # What it is aimed at, if anything, and the way that it amounts to.
    obstacle: str = ""
    way: int | None = None
    # Other ways that the words may have meant.
    near: list[int] = []
    # The entities, clues and truths that it makes use of.
    uses: list[str] = []
    # What its success does to a thing.
    handling: Handle | None = None
    # Whether the skills are no more than the listener's best guess.
    is_a_guess: bool = False
    # Whether it amounts to something that the story has a later scene for.
    is_too_soon: bool = False
    framing: Framing | None = None


class Produce(Model):
    """To spend a Hero Point on having just the thing."""

    kind: Literal["produce"] = "produce"
    name: Words


class Colour(Model):
    """What can't fail, and changes nothing that the rules know of."""

    kind: Literal["colour"] = "colour"
    how: Literal["gesture", "deed", "musing", "refrain", "permission", "telling", "unanswered"]
    words: Words = ""


class Assist(Model):
    """To help one friend, where several may be about to roll."""

    kind: Literal["assist"] = "assist"
    # An entity.
    friend: str


class Addition(Model):
    name: Words
    sort: Literal["carried", "loose", "fixed", "person", "place"]


class Tell(Model):
    """A model's own answer, with anything minor that it brings into the world."""

    kind: Literal["tell"] = "tell"
    told: Words = ""
    truth: Words = ""
    adds: list[Addition] = []


class Plain(Model):
    kind: Literal["plain"] = "plain"
    what: Literal[
        "wait",
        "review",
        "haggle",
        "leaving",
        "quit",
        "gather",
        "help",
        "take over",
        "no more dice",
        "how",
        "protest",
        "table talk",
        "unclear",
    ]


Deed = Annotated[
    Handle | Borrow | Go | Say | Produce | Choose | Face | Ask | Look | Plain, Field(discriminator="kind")
]


class Consider(Model):
    """A deed that was only asked about, or that the GM wants to be sure of. It waits for a yes."""

    kind: Literal["consider"] = "consider"
    deeds: list[Deed]


Intent = (
    Answer | AskGame | AskScene | Look | Ask | Say | Borrow | Handle | Go | Face | Choose | Plan | Produce
    | HandOver | Assist | Tell | Colour | Plain | Consider
)  # fmt: skip


class Improvised(NamedTuple):
    """A model's reading of a line, which its player may take back."""

    intents: list[Intent]
    # What the line was in, if not English.
    language: str = ""
    was_retried: bool = False
