"""Where faces come from. Every rule takes one of these and never rolls by itself."""

import random
from collections import deque
from collections.abc import Iterable, Sequence
from typing import TypeVar

from games.errors import Refusal

T = TypeVar("T")


class Dice:
    """Fair dice: the operating system's randomness, or a repeatable run if seeded.

    Scripted faces are rolled first. They never feed `pick`, so flavour text can't use them up.
    """

    def __init__(self, script: Iterable[int] = (), seed: int | None = None) -> None:
        self.script = deque(script)
        self._random = random.SystemRandom() if seed is None else random.Random(seed)

    def roll(self, sides: int = 6) -> int:
        if not self.script:
            return self._random.randint(1, sides)
        face = self.script.popleft()
        if not 1 <= face <= sides:
            raise Refusal(f"The next scripted face is {face}, which a d{sides} doesn't have. It was skipped.")
        return face

    def pick(self, options: Sequence[T]) -> T:
        """Choose at random. It is no roll, so it uses no scripted face and isn't counted by /luck."""
        return self._random.choice(options)

    def shuffled(self, options: Iterable[T]) -> list[T]:
        remaining = list(options)
        return [remaining.pop(self.pick(range(len(remaining)))) for _ in range(len(remaining))]


class WatchedDice(Dice):
    """Another source, with each face noted by die size for the table's statistics."""

    def __init__(self, source: Dice) -> None:
        self._source = source
        self._faces: dict[int, list[int]] = {}

    def roll(self, sides: int = 6) -> int:
        face = self._source.roll(sides)
        self._faces.setdefault(sides, []).append(face)
        return face

    def pick(self, options: Sequence[T]) -> T:
        return self._source.pick(options)

    def take_faces(self) -> dict[int, list[int]]:
        """By die size, the faces rolled since this was last called."""
        faces, self._faces = self._faces, {}
        return faces
