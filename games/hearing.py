"""What rules may ask of a listener. They take an `Ear` as they take dice, and hold no model."""

from collections.abc import Collection, Mapping, Sequence
from typing import Literal, Protocol

# Each is a set of examples, by kind: the skill that a deed takes, what speech amounts to, what a question
# is about, and what sort of line it is.
Family = Literal["skills", "speech", "questions", "lines", "waiting"]


class Ear(Protocol):
    """It hears one line, and keeps nothing of it afterwards."""

    def mend(self, word: str, local: Collection[str]) -> str:
        """The word that a slip of the thumb was meant for. One of the scene's own is preferred."""

    def kinds(self, text: str, family: Family) -> Mapping[str, float]:
        """For each kind in the family: about 1 if the text is of that kind, and 0 if not."""

    def likeness(self, text: str, phrases: Sequence[str]) -> list[float]:
        """For each phrase, how near the text is to it in meaning, up to 1."""
