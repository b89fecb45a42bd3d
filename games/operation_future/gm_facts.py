"""What can happen through a GM's tools: sessions, checks, clocks, the oracle and tables."""

from typing import Literal

from games.facts import Fact
from games.operation_future.facts import SCENE, SESSION
from games.references import Name, Words

ORACLE = "oracle"


class SessionBegan(Fact):
    TAG, KIND = "session began", SESSION
    IS_SHARED = True

    number: int
    hero_points: int


class SceneOpened(Fact):
    TAG, KIND = "scene opened", SCENE

    title: str


class SessionEnded(Fact):
    TAG, KIND = "session ended", "session end"
    IS_SHARED = True

    number: int


class CheckCalled(Fact):
    """It has no TN, which may be hidden."""

    TAG, KIND = "check called", "check"

    by: str
    heroes: list[Name]
    stat: str
    skill: str
    label: str


class ClockChanged(Fact):
    TAG, KIND = "clock changed", "clock"
    IS_SHARED = True

    how: Literal["started", "ticked", "removed"]
    name: str
    filled: int
    size: int
    is_threat: bool


class OracleAnswered(Fact):
    TAG, KIND = "oracle answered", ORACLE

    question: str
    odds: str
    face: int
    is_yes: bool
    twist: Words


class OraclePrompted(Fact):
    """The answer to an open question."""

    TAG, KIND = "oracle prompted", ORACLE

    question: str
    answer: str


class SceneTested(Fact):
    TAG, KIND = "scene tested", SCENE

    how: Literal["expected", "altered", "interrupted"]
    title: str
    turn: Words
    face: int
    tension: int


class StoryOpened(Fact):
    TAG, KIND = "story opened", SCENE
    IS_SHARED = True

    scene: str
    thread: str


class StoryEnded(Fact):
    TAG, KIND = "story ended", SCENE

    title: str
    epilogue: str


class ThreadChanged(Fact):
    TAG, KIND = "thread changed", "thread"

    how: Literal["opened", "closed"]
    text: Words


class TableRolled(Fact):
    TAG, KIND = "table rolled", "table"

    table: str
    number: int
    result: str


class Filed(Fact):
    how: Literal["saved", "deleted"]
    by: str
    names: list[str]


class TablesFiled(Filed):
    TAG, KIND = "tables filed", "table"


class MacroFiled(Filed):
    TAG, KIND = "macro filed", "macro"


class PackFiled(Filed):
    TAG, KIND = "pack filed", "pack"
