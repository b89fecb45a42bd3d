"""A line in parts, each with what the listener takes it to be for."""

import re
from collections.abc import Collection, Iterator, Mapping
from functools import cache, cached_property
from itertools import pairwise
from typing import NamedTuple

from games.hearing import A_CREWMATE, DEEDS, IDLE, OF_THE_GAME, OF_THE_SCENE, PURPOSES, REPLIES, SPEECH, Ear

Chances = Mapping[str, float]
# A sentence is two parts if each half is this sure to be of a group of its own.
TWO_THINGS = 0.7
# A longer line is heard a sentence at a time, so that it takes no longer than it may.
MOST_WORDS_TO_HALVE = 30
_GROUPS = (DEEDS + SPEECH, OF_THE_SCENE + OF_THE_GAME, IDLE, REPLIES)
# A word or two in quotation marks, as on a label, is no speech.
_SPEECH = re.compile(r'(?:^|(?<=[,:.!?] ))"[^"]+"?|"[^"]*(?:[.,!?]|(?: [^" ]+){3})(?:"|$)(?!\w)')
_AFTER_A_SENTENCE = re.compile(r"(?<=[.!?;])(?<!\b[MD]r\.)(?<!\bMrs\.) |(?<=\S\*) (?=[A-Z])")
_A_JOIN = re.compile(r", | (?=(?:and|then|but) )")


class Part(NamedTuple):
    text: str
    chances: Chances

    @property
    def purpose(self) -> str:
        return self.likeliest(PURPOSES)

    def likeliest(self, among: Collection[str]) -> str:
        return max(among, key=self.chances.__getitem__)

    def chance(self, *purposes: str) -> float:
        return sum(self.chances[each] for each in purposes)


def _words_of(text: str) -> set[str]:
    return set(re.findall(r"\w+", text.lower()))


def _sure_group(part: Part) -> tuple[str, ...] | None:
    return next((group for group in _GROUPS if part.chance(*group) >= TWO_THINGS), None)


class Heard:
    def __init__(self, ear: Ear, text: str, crew: Collection[str] = ()) -> None:
        self._ear, self._text = ear, " ".join(text.split()) or "…"
        self._names = "|".join(sorted({re.escape(name.split()[0]) for name in crew} | {A_CREWMATE}))
        self._alone = cache(self._hear)

    def _hear(self, text: str, is_quoted: bool) -> Part:
        words = re.sub(rf"(?i)\b(?:{self._names})\b", A_CREWMATE, text.replace('"', ""))
        is_beside_speech = '"' in self._text and not is_quoted
        return Part(
            text, self._ear.purposes(f'"{words}"' if is_quoted else words, is_beside_speech=is_beside_speech)
        )

    def _sentences(self) -> Iterator[tuple[str, bool]]:
        """Each with whether it is in quotation marks."""
        edges = [0, *(edge for found in _SPEECH.finditer(self._text) for edge in found.span()), None]
        for number, (start, end) in enumerate(pairwise(edges)):
            sentences = _AFTER_A_SENTENCE.split(self._text[start:end].strip())
            yield from ((each, number % 2 == 1) for each in sentences if each)

    def _halved(self, text: str) -> list[Part]:
        """“Nah, what else is there” is an answer and a question."""
        for join in _A_JOIN.finditer(text):
            first, second = text[: join.end()].strip(), text[join.end() :]
            group = _sure_group(self._alone(first, False))
            if group and _sure_group(self._alone(second, False)) not in (None, group):
                return [self._alone(first, False), *self._halved(second)]
        return [self._alone(text, False)]

    @cached_property
    def _in_place(self) -> list[tuple[Part, bool]]:
        is_short = len(self._text.split()) <= MOST_WORDS_TO_HALVE
        return [
            (part, is_quoted)
            for text, is_quoted in self._sentences()
            for part in (self._halved(text) if is_short and not is_quoted else [self._alone(text, is_quoted)])
        ]

    @property
    def parts(self) -> list[Part]:
        return [part for part, _ in self._in_place]

    def of(self, text: str) -> Part:
        """Some of the line's words, as they were meant among the rest. They needn't be quite as typed."""
        words = _words_of(text)
        around, is_quoted = max(self._in_place, key=lambda each: len(words & _words_of(each[0].text)))
        if len(words ^ _words_of(around.text)) <= 1:
            return around._replace(text=text)
        own = self._alone(text, is_quoted)
        if len(words - _words_of(around.text)) > 2:  # It is more than one part.
            return own
        return Part(text, {each: (own.chances[each] + around.chances[each]) / 2 for each in PURPOSES})

    def most(self, *purposes: str) -> float:
        """The chance that some part has one of these."""
        return max(part.chance(*purposes) for part in self.parts)

    def has(self, *purposes: str) -> bool:
        return self.most(*purposes) >= 0.5
