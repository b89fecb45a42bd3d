"""Mending slips of the thumb."""

import re
from collections.abc import Collection, Sequence

from rapidfuzz import process
from rapidfuzz.distance import OSA

# A slip is mended only to a word that is fairly common.
COMMON_WORDS = 11_000


class Speller:
    def __init__(self, players_words: Sequence[str], english: Sequence[str]) -> None:
        """Each list has its commonest first."""
        self._own, self._common = players_words, english[:COMMON_WORDS]
        self._known = {*self._own, *english}

    def mend(self, word: str, local: Collection[str]) -> str:
        """A word of the scene is preferred, then one that players use, then any."""
        forms = (word, re.sub("(e?s|ed|ing|ly)$", "", word), re.sub("(ed|ing)$", "e", word))
        if len(word) < 4 or word in local or not self._known.isdisjoint(forms):
            return word
        for words, slips in ((sorted(local), 2 if len(word) > 7 else 1), (self._own, 1), (self._common, 1)):
            alike = [each for each in words if each[0] in word[:2]]  # A thumb seldom misses the first letter.
            if near := process.extractOne(word, alike, scorer=OSA.distance, score_cutoff=slips):
                return near[0]
        return word
