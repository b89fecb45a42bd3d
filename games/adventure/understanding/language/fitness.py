"""The chance that a written passage answers a question, and isn't merely about the same thing.

Likeness alone can't tell those apart, so it is weighed with other signs. harness/training fits the weights.
"""

import math
import re
from collections.abc import Mapping, Sequence
from functools import cache
from statistics import fmean
from typing import Generic, Literal, NamedTuple, TypeVar

from games.adventure.pack.lexicon import stems
from games.adventure.understanding.language import likeness
from games.adventure.understanding.language.likeness import Match, Names
from games.data import Data, load
from games.hearing import Ear

K = TypeVar("K")
# From the first chance, a passage is given as the answer. From the second, as the next best thing.
ANSWERS, IS_NEAR = 0.6, 0.24
SHORTLIST = 4
Sort = Literal["topic", "chat", "detail", "look", "sight", "hearsay"]
_WH = re.compile(
    r"(?i).{0,24}?\b(whose|who|what|why|where|when|which|how (?:many|much|long|old|far|big)|how)\b"
)
_YES_OR_NO = re.compile(r"(?i)is|are|do|did|can|could|would|will|has|have|was|were|any")


class Passage(NamedTuple):
    sort: Sort
    # The questions that its author had in mind. For mere prose, its own words.
    asks: Sequence[str]
    text: str

    @property
    def cues(self) -> list[str]:
        return [*self.asks, *[self.text] * (self.sort in ("topic", "chat", "detail"))]


class Fit(NamedTuple, Generic[K]):
    chance: float
    key: K


class _Weights(Data):
    weights: dict[str, float]


@cache
def _weights() -> dict[str, float]:
    return load("games.adventure", "fitness.toml", _Weights).weights


def _form_of(question: str) -> str:
    found = _WH.match(question)
    return found[1].lower() if found else "yes or no" if _YES_OR_NO.match(question) else ""


def _signs_in(ear: Ear, question: str, passage: Passage, names: Names) -> dict[str, float]:
    asked, (*asks, text) = (
        likeness.unnamed(question, names).text,
        likeness.as_embedded([*passage.asks, passage.text], names),
    )
    *like_asks, like_text = ear.likeness(asked, [*asks, text])
    wanted, in_asks = stems(asked), frozenset().union(*map(stems, asks))
    missing = wanted - in_asks - stems(text)
    return {
        "always": 1,
        "like the nearest ask": max(like_asks),
        "like all the asks": fmean(like_asks),
        "like the text": like_text,
        "same form as an ask": _form_of(asked) in map(_form_of, asks),
        "same form as the nearest": _form_of(asked) == _form_of(asks[like_asks.index(max(like_asks))]),
        "words asked": min(6, len(wanted)),
        "words missing": min(4, len(missing)),
        "share missing": len(missing) / max(1, len(wanted)),
        "length": math.log(len(text) + 1),
        f"is {passage.sort}": 1,
    }


def signs(
    ear: Ear, question: str, passages: Mapping[K, Passage], names: Names
) -> list[tuple[Match[K], dict[str, float]]]:
    """For the few that are most like the question."""
    nearest = likeness.ranked(ear, [question], {key: each.cues for key, each in passages.items()}, names)[
        :SHORTLIST
    ]
    # Where there are too few to compare, the others count as poor matches.
    usual = fmean([*(each.score for each in nearest), *[0.35] * (SHORTLIST - len(nearest))])
    return [
        (
            each,
            _signs_in(ear, question, passages[each.key], names)
            | {"score": each.score, "lead": each.score - usual},
        )
        for each in nearest
    ]


def ranked(ear: Ear, question: str, passages: Mapping[K, Passage], names: Names = ()) -> list[Fit[K]]:
    """Best first."""
    fits = []
    for match, found in signs(ear, question, passages, names):
        odds = math.exp(sum(_weights()[name] * value for name, value in found.items()))
        fits.append(Fit(odds / (1 + odds), match.key))
    return sorted(fits, key=lambda fit: -fit.chance)
