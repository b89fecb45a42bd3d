"""Which skill a typed deed calls for."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from games.errors import Refusal
from games.hearing import TALK, Ear
from games.operation_future.rules.judgement import Judgement, Tier
from games.operation_future.rules.skills import STARTER_SKILLS, usual_stat
from games.operation_future.sheets.sheet import Sheet
from games.text import clean, find_exact, fold

MAX_TYPED = 400
# How alike a deed and the name of an invented skill must be for it to come first, or among the next two.
_SURELY_ALIKE, _RATHER_ALIKE = 0.45, 0.3
# A needless Roll button costs less than a missing one.
NEED_FOR_A_ROLL, _WEIGHT_OF_TALK = 0.06, 0.5
# More than any other roll, a GM calls for one to notice something.
_WHEN_IN_DOUBT, _BENEFIT_OF_THE_DOUBT = "Investigation", 0.08
_MOST_INVENTED = 30


def checked_deed(text: str) -> str:
    deed = clean(text)
    if not deed.strip('"“” '):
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


def _is_named(skill: str, words: str) -> bool:
    """Whether a word of the text begins as each of the skill's does: “cook” names Cooking."""
    typed = fold(words).split()
    stems = [re.sub(r"(?<=\w{4})(?:ing|ics|ion|ery|[sy])$", "", word)[:7] for word in fold(skill).split()]
    return all(any(word.startswith(stem) for word in typed) for stem in stems)


def skill_scores(ear: Ear, text: str, sheet: Sheet | None, *, by_clause: bool = False) -> dict[str, float]:
    """Under the names that the sheet has for them. A skill that the text names outright gains."""
    own, kinds, invented = (
        list(sheet.skills) if sheet else [],
        ear.skills(text, by_clause=by_clause),
        invented_skills(sheet),
    )
    scores = {find_exact(skill, own) or skill: kinds[skill] for skill in STARTER_SKILLS}
    best, second, *_ = sorted(scores.values(), reverse=True)
    for skill, likeness in zip(invented, ear.likeness(text, list(map(fold, invented))), strict=True):
        if likeness >= _SURELY_ALIKE or _is_named(skill, text):
            scores[skill] = max(best, 0.5) + max(likeness, 0.1)
        elif likeness >= _RATHER_ALIKE:
            scores[skill] = max(second + 0.001, likeness)
    for skill in scores:
        name = re.escape(fold(skill))
        if re.search(
            rf"\b(?:roll|use|using) (?:my )?{name}\b|^{name}$|\b{name} (?:check|roll)\b", fold(text)
        ):
            scores[skill] += 1
    return scores


def need_of_a_roll(ear: Ear, text: str) -> float:
    """How far the likeliest skill is ahead of mere talk."""
    kinds = ear.skills(text, by_clause=True)
    return max(kinds[skill] for skill in STARTER_SKILLS) - _WEIGHT_OF_TALK * kinds[TALK]


def likely_stat(ear: Ear, text: str) -> str:
    """The usual stat of the likeliest starter skill, which an invented one borrows."""
    return usual_stat(max(STARTER_SKILLS, key=ear.skills(text).__getitem__)) or ""


def best_three(scores: Mapping[str, float]) -> list[str]:
    return sorted(scores, key=scores.__getitem__, reverse=True)[:3]


class Proposal(NamedTuple):
    # The likeliest first.
    skills: list[str]
    needs_roll: bool
    likely_stat: str


def propose(ear: Ear, typed: str, sheet: Sheet | None) -> Proposal:
    """What to roll for a deed, at a table whose GM is human."""
    known = [word for skill in invented_skills(sheet) for word in fold(skill).split()]
    text = re.sub(
        r"\b[a-z]+\b", lambda word: ear.mend(word[0], known), gist(typed, sheet.name) if sheet else typed
    )
    scores = skill_scores(ear, text, sheet, by_clause=True)
    is_named = max(scores.values()) > max(ear.skills(text, by_clause=True).values())
    needs_roll = is_named or need_of_a_roll(ear, text) >= NEED_FOR_A_ROLL
    scores[find_exact(_WHEN_IN_DOUBT, list(scores)) or _WHEN_IN_DOUBT] += _BENEFIT_OF_THE_DOUBT
    return Proposal(best_three(scores), needs_roll, likely_stat(ear, text))


def outcome_of(judgement: Judgement) -> str:
    if judgement.failed:
        return "it fails"
    if judgement.consequence:
        return "it only just works, at a cost"
    return "it works splendidly" if judgement.tier > Tier.SUCCESS else "it works"
