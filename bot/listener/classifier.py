"""Scoring a text for each of some kinds, by weights that harness/training has fitted."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

import numpy as np

from bot.listener.model import Vector

FOLDER = Path(__file__).with_name("taught")
# How quickly likeness to an example falls away.
SHARPNESS = 2.0
STEM_LENGTH = 5
# An example's vector is stored as whole numbers, this many times too large.
SCALE, BLOCKS = 400, 64


def marks_in(text: str) -> list[str]:
    """Its words, pairs and stems. They catch the jargon and the turns of phrase that the model misses."""
    tokens = ["^", *re.findall(r"[\w']+|[^\w\s]", text), "$"]
    words = [each for each in tokens[1:] if each not in '"*']
    return [
        *tokens[1:-1],
        *map(" ".join, pairwise(tokens)),
        *(f"first:{each}" for each in words[:2]),
        *(f"stem:{each[:STEM_LENGTH]}" for each in words if len(each) > 3),
        f"length:{min(6, len(tokens) // 4)}",
    ]


def nearness(vectors: Vector, examples: Vector) -> Vector:
    near: Vector = np.exp(SHARPNESS * ((examples @ vectors.T).T - 1))
    return near


class Classifier:
    """A score is a sum over the text's marks, and over its meaning or its nearness to each example."""

    def __init__(self, name: str) -> None:
        with np.load(FOLDER / f"{name}.npz") as saved:
            self.kinds: list[str] = saved["kinds"].tolist()
            self._rows = {mark: row for row, mark in enumerate(saved["marks"].tobytes().decode().split("\n"))}
            self._rarity, self._by_mark, self._bias = saved["rarity"], saved["by_mark"], saved["bias"]
            self._by_meaning = saved["by_meaning"].astype(np.float32)
            self._examples = saved.get("examples")

    def scores(self, marks: Sequence[list[str]], vectors: Vector) -> Vector:
        """A row for each text, in the order of `kinds`."""
        by_marks = np.array([self._score_marks(each) for each in marks])
        scores: Vector = self._bias + by_marks + self._meanings(vectors) @ self._by_meaning
        return scores

    def _score_marks(self, marks: list[str]) -> Vector:
        counts = Counter(self._rows[mark] for mark in marks if mark in self._rows)
        shares = self._rarity[list(counts)] * [1 + math.log(count) for count in counts.values()]
        scores: Vector = shares @ self._by_mark[list(counts)] / (np.linalg.norm(shares) or 1)
        return scores

    def _meanings(self, vectors: Vector) -> Vector:
        if self._examples is None:
            return vectors
        # A few at a time, as all the examples together would take four times the memory as fractions.
        blocks = np.array_split(self._examples, BLOCKS)
        return np.hstack(
            [nearness(vectors / np.float32(SCALE), block.astype(np.float32)) for block in blocks]
        )
