"""What the log's entries add to a campaign's story. Each game registers the lines of its own facts."""

import json
from collections.abc import Callable, Mapping, Sequence
from enum import Enum, auto
from functools import singledispatch
from typing import Any, NamedTuple

from cogs.common.sentences import sentence
from db.games import MOVE, Moved
from db.kinds import Kinds
from db.log import Entry
from db.privacy.erasure import ERASED
from games.facts import Fact, Sentence
from games.turns import Event


class Style(Enum):
    CHAPTER = auto()
    SCENE = auto()
    PROSE = auto()
    SPEECH = auto()
    # A clue, a roll, a clock: what the game did, rather than what anyone wrote.
    EVENT = auto()


class Line(NamedTuple):
    """Its text is plain."""

    style: Style
    text: str
    icon: str = ""
    # Who said it or, for prose that isn't the GM's, who wrote it.
    speaker: str = ""
    # Whether a recap leaves it out.
    is_detail: bool = False


@singledispatch
def lines_of(fact: Fact) -> list[Line]:
    """Most facts are bookkeeping, and have none."""
    return []


def worded_by(
    facts: Sequence[type[Fact]], log: Callable[[Any], str], journal: Callable[[Any], list[Line]]
) -> Sequence[type[Fact]]:
    """Register one `sentence` and one `lines_of` for many facts, and return those for a declaration."""
    for fact in facts:
        sentence.register(fact, log)
        lines_of.register(fact, journal)
    return facts


class Teller:
    """Words the facts of some declared games.

    It holds each fact's wording itself, so a worker that is sent a teller loads the modules that have them.
    """

    def __init__(self, kinds: Kinds, frames: Mapping[str, Line | None]) -> None:
        self.kinds = kinds
        # For an entry or a move's event that has only a sentence: by its kind, the line to put that in.
        # None leaves out a kind of event, even if it has a fact.
        self.frames = frames
        self._sentences: dict[type, Callable[[Fact], str]] = _registered(sentence, kinds)
        self._story_lines: dict[type, Callable[[Fact], list[Line]]] = _registered(lines_of, kinds)

    def lines(self, entry: Entry) -> list[Line]:
        return self._lines(entry.kind, entry.summary, entry.data)

    def words_of(self, kind: str, summary: str, data: str) -> str | None:
        """What a search looks through. None for an entry that is no part of the story."""
        return words_in(self._lines(kind, summary, data))

    def summary_of(self, fact: Fact) -> str:
        """Its line in the log."""
        if isinstance(fact, Moved):
            return fact.events[0].text if fact.events else f"A move {ERASED}"
        if isinstance(fact, Sentence):
            return fact.text
        wording = self._sentences.get(type(fact))
        return wording(fact) if wording else fact.TAG

    def is_shared(self, event: Event) -> bool:
        """Whether it is part of the table's story, and so outlasts the player who made the move."""
        if fact := self._fact_of(event):
            return fact.IS_SHARED
        frame = self.frames.get(f"{MOVE} {event.kind}")
        return frame is not None and frame.style in (Style.SCENE, Style.PROSE)

    def _lines(self, kind: str, summary: str, data: str) -> list[Line]:
        fact = self.kinds.fact_of(kind, json.loads(data))
        if fact and not isinstance(fact, Sentence):
            return self.lines_of(fact)
        return [] if summary.endswith(ERASED) else self._framed(kind, summary)

    def lines_of(self, fact: Fact) -> list[Line]:
        if isinstance(fact, Moved):
            return [line for event in fact.events for line in self._of_event(event)]
        wording = self._story_lines.get(type(fact))
        return wording(fact) if wording else []

    def _fact_of(self, event: Event) -> Fact | None:
        return self.kinds.fact_of("", event.fact) if event.fact else None

    def _of_event(self, event: Event) -> list[Line]:
        kind = f"{MOVE} {event.kind}"
        if kind in self.frames and self.frames[kind] is None:
            return []
        fact = self._fact_of(event)
        return self.lines_of(fact) if fact else self._framed(kind, event.text)

    def _framed(self, kind: str, text: str) -> list[Line]:
        frame = self.frames.get(kind)
        return [frame._replace(text=text)] if frame else []


def _registered(wording: Any, kinds: Kinds) -> dict[type, Any]:
    """The function that each fact has registered with `sentence` or `lines_of`, if it has."""
    functions = {model: wording.dispatch(model) for model in kinds.facts.values()}
    return {model: each for model, each in functions.items() if each is not wording.dispatch(Fact)}


def words_in(lines: list[Line]) -> str | None:
    """The text that a search looks through. None if there are no lines."""
    return "\n".join(f"{line.speaker}: {line.text}" if line.speaker else line.text for line in lines) or None


def event(icon: str, text: str, *, is_detail: bool = False) -> list[Line]:
    """One line of the journal for something that the game did."""
    return [Line(Style.EVENT, text, icon, is_detail=is_detail)]


def as_logged(icon: str, fact: Fact, *, is_detail: bool = False) -> list[Line]:
    """For a fact that the journal words as the log does."""
    return event(icon, f"{sentence(fact)}.", is_detail=is_detail)
