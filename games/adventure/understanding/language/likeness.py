"""How near a line is to each of the story's phrases: by meaning, by rare words, and by who is named."""

import math
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Generic, NamedTuple, TypeVar

from games.adventure.pack.lexicon import lexicon, stems
from games.adventure.pack.story import Story
from games.hearing import Ear

K = TypeVar("K")
# What sharing rare words adds to a likeness of meaning. It catches words that the model doesn't know.
WORTH_OF_WORDS = 0.12
# What it adds that two phrases name the same person, or different ones, or that only one names anybody.
SAME_PERSON, OTHER_PERSON, ONE_NAMES_NOBODY = 0.05, -0.3, -0.12
_PRONOUN = re.compile(r"(?i)\b(?:he|him|his|she|her|they|them|their)\b")
_BEFORE_A_SUBJECT = re.compile(r"(?i)(?:^|[.,“] ?|\b(?:is|was|does|did|has|had|can|could|will|would|if) )$")


class Match(NamedTuple, Generic[K]):
    score: float
    key: K
    shares_a_word: bool


class Unnamed(NamedTuple):
    text: str
    people: frozenset[int]


# Each word of a name, with the place of its owner among the story's people.
Names = tuple[tuple[str, int], ...]


def names_in(story: Story) -> Names:
    owners: dict[str, int] = {}
    for number, name in enumerate([*(each.name for each in story.people.values()), story.villain.name]):
        for word in re.findall(r"\b[A-Z]\w+", name.removeprefix("The ")):
            owners.setdefault(word.lower(), number)
    return tuple(owners.items())


@lru_cache(maxsize=8_192)
def _phrase_unnamed(phrase: str, names: Names) -> Unnamed:
    return unnamed(phrase, names)


def unnamed(text: str, names: Names) -> Unnamed:
    """To the model, any two phrases with the same name in them are alike. So it is shown “he” instead."""
    owners, people = dict(names), set()
    word = rf"(?:{'|'.join(owners)})"

    def as_a_pronoun(found: re.Match[str]) -> str:
        last = found[1].split()[-1]
        if last.islower() and last == found[1] and last in lexicon().nouns | lexicon().verbs:
            return found[0]
        people.add(owners[last.lower()])
        return "his" if found[2] else "he" if _BEFORE_A_SUBJECT.search(text[: found.start()]) else "him"

    pattern = rf"(?i)\b(?:the |this )?({word}(?: {word})*)\b('s)?"
    return Unnamed(re.sub(pattern, as_a_pronoun, text) if owners else text, frozenset(people))


def as_embedded(phrases: Sequence[str], names: Names) -> list[str]:
    return [_phrase_unnamed(phrase, names).text for phrase in phrases]


def _for_names(typed: Unnamed, phrase: Unnamed) -> float:
    if typed.people and phrase.people:
        return SAME_PERSON if typed.people & phrase.people else OTHER_PERSON
    nameless = phrase if typed.people else typed
    is_lopsided = (typed.people or phrase.people) and not _PRONOUN.search(nameless.text)
    return ONE_NAMES_NOBODY if is_lopsided else 0


def ranked(
    ear: Ear | None, texts: Sequence[str], cues: Mapping[K, Sequence[str]], names: Names = ()
) -> list[Match[K]]:
    """Best first. The first text counts for half, and the nearest of them all for the other half.

    With no ear, only shared words count.
    """
    typed = [unnamed(text, names) for text in dict.fromkeys(texts)]
    phrases = {cue: _phrase_unnamed(cue, names) for group in cues.values() for cue in group}
    wordings = [phrase.text for phrase in phrases.values()]
    rows = [ear.likeness(each.text, wordings) if ear else [0.0] * len(wordings) for each in typed]
    likeness: dict[str, float] = {
        cue: (each[0] + max(each)) / 2 + _for_names(typed[0], phrases[cue])
        for cue, *each in zip(phrases, *rows, strict=True)
    }
    shared = {
        key: stems(typed[0].text) & frozenset().union(*(stems(phrases[cue].text) for cue in group))
        for key, group in cues.items()
    }
    holders = Counter(stem for each in shared.values() for stem in each)

    def score(key: K) -> float:
        rarity = sum(1 / holders[stem] for stem in sorted(shared[key]))
        return max(likeness[cue] for cue in cues[key]) + WORTH_OF_WORDS * math.log1p(rarity)

    matches = [Match(score(key), key, bool(shared[key])) for key in cues if cues[key]]
    return sorted(matches, key=lambda match: -match.score)
