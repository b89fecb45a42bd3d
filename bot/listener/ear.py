"""The model and its classifiers, as the rules ask for them."""

from collections.abc import Collection, Sequence
from functools import cache
from pathlib import Path

import numpy as np

from bot.listener import files
from bot.listener.classifier import Classifier
from bot.listener.model import Model, Vector
from bot.listener.tidying import Speller, clauses_of, last_deed
from games.adventure.understanding.examples import examples
from games.hearing import Family
from games.operation_future.listening import TALK
from games.text import plain


class Listening:
    """All that is loaded once."""

    def __init__(self, model: Model) -> None:
        self.model = model
        self.classifiers = {family: Classifier(model, each) for family, each in examples().items()}
        texts = (text for family in examples().values() for group in family.values() for text in group)
        self.speller = Speller(texts, model.words())

    def expect(self, phrases: Sequence[str]) -> None:
        for phrase in phrases:
            self.model.embed_phrase(phrase)

    def ear(self) -> "LineEar":
        return LineEar(self)


class LineEar:
    """It lasts for one line, so that no piece of that is embedded twice, and none is kept."""

    def __init__(self, listening: Listening) -> None:
        self._listening = listening
        self._vectors: dict[str, Vector] = {}
        self._kinds: dict[tuple[str, Family], dict[str, float]] = {}

    def _vector(self, text: str) -> Vector:
        if text not in self._vectors:
            self._vectors[text] = self._listening.model.embed(text)
        return self._vectors[text]

    def mend(self, word: str, local: Collection[str]) -> str:
        return self._listening.speller.mend(word, local)

    def kinds(self, text: str, family: Family) -> dict[str, float]:
        if (text, family) not in self._kinds:
            self._kinds[text, family] = self._score(text, family)
        return self._kinds[text, family]

    def _score(self, text: str, family: Family) -> dict[str, float]:
        classifier, words = self._listening.classifiers[family], plain(text).lower()
        clauses = clauses_of(words) if family == "skills" else []
        pieces = [words, last_deed(words), *clauses] if clauses else [words]
        scores = np.array([classifier.scores(piece, self._vector(piece)) for piece in pieces])
        kinds = scores[0]
        if clauses:  # One skilful clause makes a deed, but one idle clause doesn't make it idle.
            is_idle = np.array([kind == TALK for kind in classifier.kinds])
            by_clause = np.where(is_idle, scores[2:].mean(axis=0), scores[2:].max(axis=0))
            kinds = (2 * kinds + scores[1] + by_clause) / 4
        return dict(zip(classifier.kinds, kinds.tolist(), strict=True))

    def likeness(self, text: str, phrases: Sequence[str]) -> list[float]:
        if not phrases:
            return []
        vectors = np.array([self._listening.model.embed_phrase(phrase) for phrase in phrases])
        return list((vectors @ self._vector(plain(text).lower())).tolist())


@cache
def load_listening(folder: Path | None = None) -> Listening:
    return Listening(Model(*files.find(folder)))
