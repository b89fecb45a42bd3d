"""Which skill a typed deed calls for."""

import re
from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from games.data import Data, load
from games.errors import Refusal
from games.hearing import Heard, Utterance
from games.operation_future.rules.skills import STARTER_SKILLS, usual_stat
from games.operation_future.sheets.sheet import Sheet
from games.text import clean, find_exact, fold

MAX_TYPED = 400
# How alike a deed and the name of an invented skill must be for it to come first, or among the next two.
_SURELY_ALIKE, _RATHER_ALIKE = 0.45, 0.3
# Below this, no skill is likely enough to offer a roll unasked.
_LEAST_FOR_A_ROLL = 0.12
# A needless Roll button costs less than a missing one, and to look, ask or go may well take a roll.
_WEIGHT_OF_IDLE, _WEIGHT_OF_OTHER = 1.1, 0.6
_IDLE = ("colour", "chatter", "recap", "wait", "refuse", "accept")
_MOST_INVENTED = 30


class _Phrasings(Data):
    skills: dict[str, list[str]]
    plain: dict[str, list[str]]


@cache
def examples() -> dict[str, list[str]]:
    """By kind: each starter skill, and each plain act, which needs no roll."""
    phrasings = load("games.operation_future", "phrasings.toml", _Phrasings)
    return phrasings.skills | phrasings.plain


def checked_deed(text: str) -> str:
    deed = clean(text).strip('"“” ')
    if not deed:
        raise Refusal("Say what your hero does, as in ⟦/do I scan the wreck⟧.")
    if len(deed) > MAX_TYPED:
        raise Refusal(f"That is past the limit of {MAX_TYPED} characters. Say it in a sentence or two.")
    return deed


_PREAMBLE = re.compile(
    r"^(?:(?:hm+|u[mh]+|oh|ah|no|nah|nope|ok|okay|fine|wait|actually|right|well|sorry|never ?mind)"
    r"\b[ ,.!]*)+(?<=[ ,.!])(?=(?:i|we|let's|lets)\b)| instead\b(?=\W*$)",
    re.IGNORECASE,
)


def gist(text: str, name: str) -> str:
    """“No wait, I scan the wreck instead” and “Gidget scans the wreck” mean what “scan the wreck” does."""
    text = _PREAMBLE.sub("", text)
    names = sorted({name, *name.split()}, key=len, reverse=True)
    rest = re.sub(rf"^(?:{'|'.join(map(re.escape, names))})\s+", "", text, flags=re.IGNORECASE)
    return rest or text


def invented_skills(sheet: Sheet | None) -> list[str]:
    return [skill for skill in sheet.best_skills() if not usual_stat(skill)][:_MOST_INVENTED] if sheet else []


def phrases_for(sheet: Sheet | None) -> list[str]:
    return [fold(skill) for skill in invented_skills(sheet)]


def _is_named(skill: str, words: str) -> bool:
    """Whether a word of the text begins as each of the skill's does: “cook” names Cooking."""
    typed = fold(words).split()
    stems = [re.sub(r"(?<=\w{4})(?:ing|ics|ion|ery|[sy])$", "", word)[:7] for word in fold(skill).split()]
    return all(any(word.startswith(stem) for word in typed) for stem in stems)


def skill_scores(heard: Heard, sheet: Sheet | None) -> dict[str, float]:
    """Under the names that the sheet has for them. A skill that the text names outright gains."""
    own = list(sheet.skills) if sheet else []
    scores = {find_exact(skill, own) or skill: heard.kinds[skill] for skill in STARTER_SKILLS}
    best, second, *_ = sorted(scores.values(), reverse=True)
    for skill in invented_skills(sheet):
        likeness = heard.likeness[fold(skill)]
        if likeness >= _SURELY_ALIKE or _is_named(skill, heard.words):
            scores[skill] = max(best, 0.5) + max(likeness, 0.1)
        elif likeness >= _RATHER_ALIKE:
            scores[skill] = max(second + 0.001, likeness)
    for skill in scores:
        if re.search(
            rf"\b(?:roll|use|using) (?:my )?{re.escape(fold(skill))}\b|^{re.escape(fold(skill))}$",
            fold(heard.words),
        ):
            scores[skill] += 1
    return scores


def likely_stat(heard: Heard) -> str:
    """The usual stat of the likeliest starter skill, which an invented one borrows."""
    return usual_stat(max(STARTER_SKILLS, key=heard.kinds.__getitem__)) or ""


def best_three(scores: Mapping[str, float]) -> list[str]:
    return sorted(scores, key=scores.__getitem__, reverse=True)[:3]


class Proposal(NamedTuple):
    # The likeliest first.
    skills: list[str]
    needs_roll: bool
    likely_stat: str


def utterance_of(text: str, sheet: Sheet | None) -> Utterance:
    return Utterance(gist(text, sheet.name) if sheet else text, phrases_for(sheet))


def propose(heard: Heard, sheet: Sheet | None) -> Proposal:
    """What to roll for a deed, at a table whose GM is human."""
    scores = skill_scores(heard, sheet)
    plain = max(
        score * (_WEIGHT_OF_IDLE if kind in _IDLE else _WEIGHT_OF_OTHER)
        for kind, score in heard.kinds.items()
        if kind not in STARTER_SKILLS
    )
    needs_roll = max(scores.values()) > max(plain, _LEAST_FOR_A_ROLL)
    return Proposal(best_three(scores), needs_roll, likely_stat(heard))
