"""Hearing what kind of thing a text is, by kernel ridge regression over the examples."""

import json
import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from hashlib import sha256
from zipfile import BadZipFile

import numpy as np
from numpy.typing import NDArray
from platformdirs import user_cache_path

from bot.listener.model import Model, Vector
from bot.listener.tidying import words_in

# How quickly likeness of meaning falls away, how much shared words count beside it, and the ridge.
SHARPNESS, WORDS_WEIGHT, RIDGE = 2.0, 0.3, 1.0
STEM_LENGTH = 5
SOLVING_STEPS = 200
ROWS_AT_ONCE = 256


def _stems(text: str) -> set[str]:
    return {word[:STEM_LENGTH] for word in words_in(text)}


class _Stems:
    """Likeness by shared words, rare ones counting most. It catches jargon that the model doesn't know."""

    def __init__(self, texts: Sequence[str]) -> None:
        self._holders: dict[str, list[int]] = defaultdict(list)
        for index, text in enumerate(texts):
            for stem in _stems(text):
                self._holders[stem].append(index)
        self._weights = {
            stem: math.log(len(texts) / len(holders)) ** 2 for stem, holders in self._holders.items()
        }
        self._lengths = np.array([self._length(text) for text in texts], dtype=np.float32)

    def _length(self, text: str) -> float:
        return math.sqrt(sum(self._weights.get(stem, 0) for stem in _stems(text))) or 1

    def likeness(self, text: str) -> Vector:
        shared = np.zeros_like(self._lengths)
        for stem in sorted(_stems(text) & self._weights.keys()):
            shared[self._holders[stem]] += self._weights[stem]
        return shared / (self._lengths * np.float32(self._length(text)))


def _solve(kernel: NDArray[np.float16], answers: Vector) -> Vector:
    """By conjugate gradients, as numpy's own solver would make two copies of the kernel at four
    times its size.
    """
    weights, residue, direction = np.zeros_like(answers), answers.copy(), answers.copy()
    for _ in range(SOLVING_STEPS):
        error = (residue**2).sum(axis=0)
        if error.max() < 1e-3:
            break
        blocks = (
            kernel[at : at + ROWS_AT_ONCE].astype(np.float32) for at in range(0, len(kernel), ROWS_AT_ONCE)
        )
        pushed = np.concatenate([block @ direction for block in blocks])
        step = error / ((direction * pushed).sum(axis=0) + 1e-20)
        weights += step * direction
        residue -= step * pushed
        direction = residue + (residue**2).sum(axis=0) / (error + 1e-20) * direction
    return weights


class Classifier:
    def __init__(self, model: Model, examples: Mapping[str, Sequence[str]]) -> None:
        texts = [text for group in examples.values() for text in group]
        self._model, self.kinds = model, list(examples)
        self._stems = _Stems(texts)
        recipe = json.dumps(
            [examples, SHARPNESS, WORDS_WEIGHT, RIDGE, STEM_LENGTH, model.embed("a").tolist()]
        )
        # Fitting takes seconds, so it is kept for the next start. If it can't be, it is only done again.
        kept = (
            user_cache_path("space-opera", appauthor=False)
            / f"{sha256(recipe.encode()).hexdigest()[:16]}.npz"
        )
        try:
            with np.load(kept) as arrays:
                self._vectors, self._weights = arrays["vectors"], arrays["weights"]
        except (OSError, EOFError, ValueError, BadZipFile):
            self._fit(texts, [len(group) for group in examples.values()])
            with suppress(OSError):
                kept.parent.mkdir(parents=True, exist_ok=True)
                np.savez(kept, vectors=self._vectors, weights=self._weights)

    def _fit(self, texts: Sequence[str], sizes: Sequence[int]) -> None:
        self._vectors = np.array([self._model.embed(text) for text in texts])
        answers = np.repeat(np.eye(len(sizes), dtype=np.float32), sizes, axis=0)
        kernel = np.empty((len(texts), len(texts)), dtype=np.float16)
        for index, text in enumerate(texts):
            kernel[index] = self._kernel(text, self._vectors[index])
            kernel[index, index] += RIDGE
        self._weights = _solve(kernel, answers)

    def _kernel(self, text: str, vector: Vector) -> Vector:
        by_meaning: Vector = np.exp(SHARPNESS * (self._vectors @ vector - 1))
        return by_meaning + np.float32(WORDS_WEIGHT) * self._stems.likeness(text)

    def scores(self, text: str, vector: Vector) -> Vector:
        """In the order of `kinds`."""
        scores: Vector = self._kernel(text, vector) @ self._weights
        return scores
