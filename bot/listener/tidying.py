"""Making typed text more like the examples, before the model reads it."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence

from rapidfuzz import process
from rapidfuzz.distance import OSA

from games.text import plain

# A slip is mended only to a word that is fairly common.
COMMON_WORDS = 11_000
LONG_TEXT = 14
_NAME_FIRST = re.compile(
    r"^(?!(?:What|Where|Who|Why|How|When|Which)\b)(?:[A-Z][\w-]+ ){1,3}(?=(?:[a-z]+ly )?[a-z]{2,}s\b)"
)
_SUBJECT = re.compile(
    r"^(?:(?:ok|okay|then|so|now|well|right),? )?"
    r"(?:(?:can|could) (?:i|we) |(?:i|we)(?:'ll|'d like to| will)? |let'?s )?"
    r"(?:(?:want|wants|try|tries|attempt|attempts|am going|going) to )?"
)
_CLAUSE_END = re.compile(r'[.!?;"]+|, (?:and |then )?| and then ')


def words_in(text: str) -> list[str]:
    return re.findall("[a-z]+", text.lower())


def without_subject(text: str) -> str:
    lowered = _NAME_FIRST.sub("", plain(text).strip("*_ ")).lower()
    return _SUBJECT.sub("", lowered) or lowered


def clauses_of(text: str) -> list[str]:
    """In a long text the deed is often one clause, among scenery and speech."""
    if len(text.split()) < LONG_TEXT:
        return []
    return [without_subject(piece.strip()) for piece in _CLAUSE_END.split(text) if len(piece.split()) > 2][:8]


def last_deed(text: str) -> str:
    """The last sentence that isn't speech, which is where people tend to put what they do."""
    sentences = re.split(r"[.!?]+", re.sub(r'"[^"]*"', " ", text))
    return next(
        (without_subject(each.strip(" ,")) for each in sentences[::-1] if len(each.split()) > 2), text
    )


class Speller:
    def __init__(self, examples: Iterable[str], english: Sequence[str]) -> None:
        counts = Counter(word for example in examples for word in words_in(example))
        self._own, self._common = [word for word, _ in counts.most_common()], english[:COMMON_WORDS]
        self._known = {*self._own, *english}

    def mend(self, word: str, local: Collection[str]) -> str:
        """A word of the scene is preferred, then one of the examples, then any."""
        forms = (word, re.sub("(e?s|ed|ing|ly)$", "", word), re.sub("(ed|ing)$", "e", word))
        if len(word) < 4 or word in local or not self._known.isdisjoint(forms):
            return word
        for words, slips in ((sorted(local), 2 if len(word) > 7 else 1), (self._own, 1), (self._common, 1)):
            alike = [each for each in words if each[0] in word[:2]]  # A thumb seldom misses the first letter.
            if near := process.extractOne(word, alike, scorer=OSA.distance, score_cutoff=slips):
                return near[0]
        return word
