"""What can happen through the oracle, and in a solo story."""

from typing import Literal

from games.facts import SCENE, Fact
from games.references import Words

ORACLE = "oracle"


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
