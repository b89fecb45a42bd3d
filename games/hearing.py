"""What rules may ask of a listener. They take a `Listen` function as they take dice, and hold no model."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple


class Utterance(NamedTuple):
    """A question for the listener: a player's text, and the phrases to compare it with."""

    text: str
    phrases: Sequence[str]


class Heard(NamedTuple):
    # The text in small letters, with its slips mended and its subject taken off.
    words: str
    # For each kind of deed that it has examples of: about 1 if the text is of that kind, and 0 if not.
    kinds: Mapping[str, float]
    # For each phrase that was asked about, how near it is in meaning, up to 1.
    likeness: Mapping[str, float]

    def nearest(self, phrases: Sequence[str]) -> float:
        return max((self.likeness[phrase] for phrase in phrases), default=0)


# Given a text and some phrases to compare it with. None if there is no listener to be had.
Listen = Callable[[str, Sequence[str]], Heard | None]
