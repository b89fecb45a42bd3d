"""A story's conditions and effects: a small closed vocabulary over named facts.

Facts are only ever added, never taken away. That is what lets the loader prove a story sound.
"""

import re
from collections.abc import Container, Iterable
from functools import lru_cache
from typing import NamedTuple

from games.text import listed, shorten

ID = r"[a-z][a-z0-9_]{0,23}"
# True once the villain's clock is full.
LATE = "late"
OF_OBSTACLES, OF_PEOPLE = ("failed", "tried"), ("friendly", "hostile")

# What each effect is followed by.
VERBS = {
    "set": "flag",
    "learn": "clue",
    "go": "place",
    "warm": "person",
    "cool": "person",
    "delay": "",
    "time": "",
    "lull": "",
    "edge": "",
    "weakness": "",
    "harm": "",
    "mend": "",
    "end": "",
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
    id: str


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
    verb, _, id = text.partition(" ")
    if verb not in VERBS:
        raise ValueError(
            f"“{shorten(text, 60)}” isn't an effect. One begins with {listed(list(VERBS), 'or')}"
        )
    if not re.fullmatch(ID if VERBS[verb] else "", id):
        following = f"the id of a {VERBS[verb]}" if VERBS[verb] else "nothing"
        raise ValueError(f"in “{shorten(text, 60)}”, {verb} is followed by {following}")
    return Effect(verb, id)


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
