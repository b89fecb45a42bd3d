"""The model and its classifiers, as the rules ask for them."""

import json
from collections.abc import Collection, Sequence
from functools import cache
from pathlib import Path

import numpy as np

from bot.listener import files
from bot.listener.classifier import FOLDER, Classifier, marks_in
from bot.listener.model import Model, Vector
from bot.listener.pieces import clauses_of, last_deed
from bot.listener.spelling import Speller
from games.hearing import TALK
from games.text import plain

NOTES = FOLDER / "notes.json"
BESIDE_SPEECH = "beside speech"


def for_its_meaning(text: str) -> str:
    return plain(text).lower().strip('"* .,') or "…"


class Listening:
    """All that is loaded once."""

    def __init__(self, model: Model) -> None:
        self.model = model
        self.purposes, self.skills = Classifier("purposes"), Classifier("skills")
        self.speller = Speller(json.loads(NOTES.read_bytes())["words"], model.words())

    def expect(self, phrases: Sequence[str]) -> None:
        for phrase in phrases:
            self.model.embed_phrase(phrase)

    def ear(self) -> "LineEar":
        return LineEar(self)


class LineEar:
    """It lasts for one line, so that no piece of that is embedded twice, and none is kept."""

    def __init__(self, listening: Listening) -> None:
        self._listening = listening
        self._embed = cache(listening.model.embed)
        self._skills = cache(self._score_skills)

    def _meanings(self, texts: Sequence[str]) -> Vector:
        return np.array([self._embed(for_its_meaning(text)) for text in texts])

    def mend(self, word: str, local: Collection[str]) -> str:
        return self._listening.speller.mend(word, local)

    def purposes(self, text: str, *, is_beside_speech: bool = False) -> dict[str, float]:
        classifier, marks = self._listening.purposes, marks_in(plain(text).lower())
        marks += [BESIDE_SPEECH] * is_beside_speech
        odds = np.exp(classifier.scores([marks], self._meanings([text]))[0])
        return dict(zip(classifier.kinds, (odds / odds.sum()).tolist(), strict=True))

    def skills(self, text: str, *, by_clause: bool = False) -> dict[str, float]:
        return self._skills(plain(text).lower(), by_clause)

    def _score_skills(self, text: str, by_clause: bool) -> dict[str, float]:
        classifier, clauses = self._listening.skills, clauses_of(text) if by_clause else []
        pieces = [text, last_deed(text), *clauses] if clauses else [text]
        scores = classifier.scores([marks_in(each) for each in pieces], self._meanings(pieces))
        kinds = scores[0]
        if clauses:  # One skilful clause makes a deed, but one idle clause doesn't make it idle.
            is_idle = np.array([kind == TALK for kind in classifier.kinds])
            in_clauses = np.where(is_idle, scores[2:].mean(axis=0), scores[2:].max(axis=0))
            kinds = (2 * kinds + scores[1] + in_clauses) / 4
        return dict(zip(classifier.kinds, kinds.tolist(), strict=True))

    def likeness(self, text: str, phrases: Sequence[str]) -> list[float]:
        if not phrases:
            return []
        vectors = np.array([self._listening.model.embed_phrase(phrase) for phrase in phrases])
        return list((vectors @ self._embed(plain(text).lower())).tolist())


@cache
def load_listening(folder: Path | None = None) -> Listening:
    return Listening(Model(*files.find(folder)))
