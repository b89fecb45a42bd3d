"""The conditions and effects of stories and storylets: a small closed vocabulary over named facts.

Facts are only ever added, never taken away. That is what lets the loader prove a story sound.
"""

import re
from collections.abc import Container, Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from games.text import listed, shorten

ID = r"[a-z][a-z0-9_]{0,23}"
# True once the villain's clock is full.
LATE = "late"
OF_OBSTACLES, OF_PEOPLE = ("failed", "tried"), ("friendly", "hostile")

# What each effect is followed by: an id of that kind, a count that may be left out, some words, or nothing.
COUNT, WORDS = "count", "words"
_ANYWHERE = {"set": "flag", "delay": "", "edge": COUNT, "harm": COUNT, "mend": COUNT}
IN_AN_EPISODE = _ANYWHERE | {
    "learn": "clue", "go": "place", "warm": "person", "cool": "person", "time": "", "lull": "",
    "weakness": "", "end": "",
}  # fmt: skip
ON_A_JOURNEY = _ANYWHERE | {
    "earn": COUNT, "pay": COUNT, "dent": COUNT, "repair": COUNT, "point": "", "please": COUNT,
    "offend": COUNT,
    "hasten": "", "hinder": "", "befriend": WORDS, "wrong": WORDS, "catch": "", "lose": "", "stow": WORDS,
    "unload": "", "fit": WORDS, "give": WORDS, "settle": "result",
}  # fmt: skip
VERBS = IN_AN_EPISODE | ON_A_JOURNEY
_ARGUMENTS = {
    "": ("", "nothing"),
    COUNT: ("[1-4]?", "a number from 1 to 4, or nothing"),
    WORDS: (".+", "some words"),
}

_TERM = re.compile(rf"(not )?(?:({'|'.join(OF_OBSTACLES + OF_PEOPLE)}) )?({ID})")
_COUNTED = re.compile(r"([1-9]) of (.*)")


class Term(NamedTuple):
    wanted: bool
    # One of OF_OBSTACLES or OF_PEOPLE, or nothing.
    adjective: str
    id: str

    @property
    def fact(self) -> str:
        return f"{self.adjective} {self.id}".strip()


class Condition(NamedTuple):
    """It holds if at least so many of its terms do."""

    least: int
    terms: tuple[Term, ...]


class Effect(NamedTuple):
    verb: str
    # An id, a count or some words.
    id: str

    def amount(self, usual: int = 1) -> int:
        return int(self.id or usual)


@lru_cache(maxsize=4_096)
def read_condition(text: str) -> Condition:
    counted = _COUNTED.fullmatch(text)
    pieces = counted[2].split(",") if counted else text.split(" or ")
    found = [_TERM.fullmatch(piece.strip()) for piece in pieces]
    terms = tuple(Term(not term[1], term[2] or "", term[3]) for term in found if term)
    least = int(counted[1]) if counted else 1
    if len(terms) < len(pieces) or least > len(terms):
        raise ValueError(
            f"“{shorten(text, 60)}” isn't a condition. "
            "Write one like “key”, “not key”, “key or failed door” or “2 of key, map, friendly cook”"
        )
    return Condition(least, terms)


@lru_cache(maxsize=4_096)
def read_effect(text: str) -> Effect:
    verb, _, argument = text.partition(" ")
    return Effect(verb, argument)


def check_effect(text: str, verbs: Mapping[str, str]) -> str:
    verb, argument = read_effect(text)
    if verb not in verbs:
        raise ValueError(
            f"“{shorten(text, 60)}” isn't an effect. One begins with {listed(list(verbs), 'or')}"
        )
    pattern, following = _ARGUMENTS.get(verbs[verb], (ID, f"the id of a {verbs[verb]}"))
    if not re.fullmatch(pattern, argument):
        raise ValueError(f"in “{shorten(text, 60)}”, {verb} is followed by {following}")
    return text


def hold(conditions: Iterable[str], facts: Container[str]) -> bool:
    for least, terms in map(read_condition, conditions):
        if sum((term.fact in facts) == term.wanted for term in terms) < least:
            return False
    return True


def could_hold(conditions: Iterable[str], possible: Container[str]) -> bool:
    """Whether the conditions could hold, where each of these facts may or may not come true."""
    for least, terms in map(read_condition, conditions):
        if sum(not term.wanted or term.fact in possible for term in terms) < least:
            return False
    return True
