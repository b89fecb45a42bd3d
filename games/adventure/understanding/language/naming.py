"""Finding the things, people and places that some words name."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from games.adventure.pack.lexicon import singular
from games.text import fold

_SMALL = frozenset(("the", "a", "an", "of", "s", "your", "our", "my", "and", "to", "at", "in", "can"))
_TITLES = frozenset(("mr", "mrs", "miss", "old", "young", "little", "big", "great"))


class Nameable(NamedTuple):
    id: str
    name: str
    words: tuple[str, ...] = ()
    # Whether any word of its name will do, as for a person, and not only the last.
    is_proper: bool = False


class Mention(NamedTuple):
    id: str
    start: int
    end: int
    # Above 1 for a whole name.
    strength: float
    # As Sallow is, in “Sallow's cardigan”.
    is_owner: bool = False


@lru_cache(maxsize=8_192)
def _key_words(name: str) -> tuple[str, ...]:
    return tuple(singular(word) for word in re.findall(r"[^\W_]+", fold(name)) if word not in _SMALL)


@lru_cache(maxsize=1_024)
def _forms_by_first_word(named: Nameable) -> tuple[frozenset[str], list[tuple[tuple[str, ...], float]]]:
    forms = [(form, strength) for form, strength in _forms_of(named) if form]
    return frozenset(form[0] for form, _ in forms), forms


def _forms_of(named: Nameable) -> Iterable[tuple[tuple[str, ...], float]]:
    name = _key_words(named.name)
    yield name, 1.3
    for words in named.words:
        yield _key_words(words), 1.1
    before_of = _key_words(re.split(r" (?:of|in|on|with) ", named.name)[0])
    yield before_of[-1:], 1.15
    for word in name if named.is_proper else ():
        if word not in _TITLES and len(word) > 1:
            yield (word,), 1.0
    for words in named.words:
        yield _key_words(words)[-1:], 0.5


def mentions(text: str, candidates: Iterable[Nameable], least: float = 0.6) -> list[Mention]:
    """In the order of the text.

    Where two overlap, the longer stands, then the surer, then the first given.
    """
    found_words = [each for each in re.finditer(r"[^\W_]+", text) if fold(each[0]) not in _SMALL]
    typed = [singular(fold(each[0])) for each in found_words]
    present, found = set(typed), []
    for named in candidates:
        first_words, forms = _forms_by_first_word(named)
        for form, strength in () if first_words.isdisjoint(present) else forms:
            if form[0] not in present or strength < least:
                continue
            for at in range(len(typed) - len(form) + 1):
                if tuple(typed[at : at + len(form)]) == form:
                    start, end = found_words[at].start(), found_words[at + len(form) - 1].end()
                    found.append(Mention(named.id, start, end, strength, text[end : end + 3] == "'s "))
    kept: list[Mention] = []
    for mention in sorted(found, key=lambda each: (each.start - each.end, -each.strength)):
        if all(mention.end <= other.start or other.end <= mention.start for other in kept):
            kept.append(mention)
    return sorted(kept, key=lambda each: each.start)


def is_only_a_name(text: str, mention: Mention) -> bool:
    return not _key_words(text[: mention.start] + " " + text[mention.end :])
