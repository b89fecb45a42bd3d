"""Taking a passage apart, so that a question can be given the one sentence that bears on it."""

import re
import zlib
from functools import lru_cache

from games.adventure.pack.lexicon import stems

_SENTENCE_END = re.compile(
    r"(?<!\bMr)(?<!\bMrs)(?<!\bDr)(?<!\bSt)(?<!\bNo)(?<!\b[A-Z])[.!?]+[”’]? (?=[“A-Z{])"
)
# A shorter one makes no sense alone, so it stays with the one before.
SHORTEST = 32


def mark_of(text: str) -> str:
    """A short name for a passage, which a saved game can keep."""
    return f"{zlib.crc32(text.encode()):x}"


@lru_cache(maxsize=4_096)
def sentences_of(passage: str) -> tuple[str, ...]:
    """Each with its own quotation marks, if it is part of a speech."""
    ends = [found.end() for found in _SENTENCE_END.finditer(passage)]
    spans: list[tuple[int, int]] = []
    for start, end in zip([0, *ends], [*ends, len(passage)], strict=True):
        if spans and min(end - start, spans[-1][1] - spans[-1][0]) < SHORTEST:
            start = spans.pop()[0]
        spans.append((start, end))
    return tuple(
        "“" * _is_in_speech(passage, start) + passage[start:end].strip() + "”" * _is_in_speech(passage, end)
        for start, end in spans
        if passage[start:end].strip()
    )


def _is_in_speech(passage: str, at: int) -> bool:
    return passage.count("“", 0, at) > passage.count("”", 0, at)


def gist_of(passage: str, question: str = "") -> str:
    """The sentence that shares most with the question, or else the longest."""
    return max(sentences_of(passage), key=lambda each: (len(stems(each) & stems(question)), len(each)))
