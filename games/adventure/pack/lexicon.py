"""What ordinary words stand for, where a story doesn't say."""

import re
from functools import cache, lru_cache

from games.adventure.pack.entities import Trait
from games.data import Data, load
from games.text import fold

_AFTER_THE_HEAD = re.compile(r" (?:of|in|on|with|from|for|to|at|by|that|which) .*")
_NO_PLURAL = ("ss", "us", "is", "ics", "lens", "gas", "news", "canvas", "atlas")
_IRREGULAR = {
    "men": "man", "women": "woman", "children": "child", "people": "person", "feet": "foot",
    "teeth": "tooth", "mice": "mouse", "knives": "knife", "leaves": "leaf", "shelves": "shelf",
}  # fmt: skip


class _File(Data):
    verbs: str
    gestures: str
    traits: dict[Trait, str]
    at_hand: dict[str, str]


class Lexicon:
    def __init__(self, file: _File) -> None:
        self.gestures = frozenset(file.gestures.split())
        self.verbs = frozenset(file.verbs.split()) | self.gestures
        self.traits = {trait: frozenset(nouns.split()) for trait, nouns in file.traits.items()}
        # By a place's picture. There are also "pocket", for what any hero has, and "unlikely".
        self.at_hand = {where: frozenset(nouns.split()) for where, nouns in file.at_hand.items()}
        self.nouns = frozenset().union(*self.traits.values(), *self.at_hand.values())


@cache
def lexicon() -> Lexicon:
    return Lexicon(load("games.adventure", "lexicon.toml", _File))


def singular(word: str) -> str:
    if word in _IRREGULAR or len(word) < 4 or word.endswith(_NO_PLURAL) or not word.endswith("s"):
        return _IRREGULAR.get(word, word)
    if word.endswith("ies") and len(word) > 4:
        return f"{word[:-3]}y"
    return word[:-2] if word.endswith(("sses", "xes", "ches", "shes", "lenses")) else word[:-1]


def head_of(name: str) -> str:
    """The word that says what a thing is: “flask”, of “a flask of cold tea”."""
    words = re.findall(r"[^\W_]+", _AFTER_THE_HEAD.sub("", name.lower()))
    return words[-1] if words else ""


def is_plural(name: str) -> bool:
    return singular(head_of(name)) != head_of(name)


def traits_of(name: str) -> frozenset[Trait]:
    forms = {head_of(name), singular(head_of(name))}
    return frozenset(trait for trait, nouns in lexicon().traits.items() if not nouns.isdisjoint(forms))


_COMMON = frozenset(
    "a about all an and any anything are as at be been but by can could did do does for from get go "
    "going had has have he her here hero him his how i if in into is it its just me my no not of on one "
    "or our out s she ship so some something t tell that the their them then there these they thing "
    "this those to up us very was we were what when where which who why will with would you your".split()
)


@lru_cache(maxsize=16_384)
def stems(text: str) -> frozenset[str]:
    """The beginnings of its telling words, by which two texts can be seen to share a subject."""
    words = (singular(word) for word in re.findall(r"[^\W_]+", fold(text)) if word not in _COMMON)
    return frozenset(re.sub(r"(?<=\w{3})(?:ing|ed|e)$", "", word)[:6] for word in words if len(word) > 2)
