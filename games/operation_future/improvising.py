"""A host's model as the GM of a story that has no script: it answers a line, or frames a check for it."""

from collections.abc import Sequence
from functools import partial
from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from games.narration.consulting import LONGEST_FACT, Consultation, Form, Recollection, Unfit, instructions
from games.narration.prompts import quoted
from games.operation_future.rules.judgement import DIFFICULTIES
from games.operation_future.rules.skills import STARTER_SKILLS
from games.operation_future.sheets.sheet import Sheet
from games.text import find_exact

# The part of the game's ladder that a model may choose from.
Difficulty = Literal["Easy", "Standard", "Tricky", "Difficult", "Very Difficult"]


class Tell(Form):
    do: Literal["tell"]
    words: str


class Check(Form):
    do: Literal["check"]
    skills: list[str]
    difficulty: Difficulty = "Standard"
    stakes: str


class Steps(Form):
    steps: list[Annotated[Tell | Check, Field(discriminator="do")]]


class Told(NamedTuple):
    words: str


class Framed(NamedTuple):
    # The likeliest first.
    skills: list[str]
    tn: int
    stakes: str


def skills_named(named: Sequence[str], sheet: Sheet) -> list[str]:
    skills = [find_exact(each, [*sheet.skills, *STARTER_SKILLS]) or "" for each in named[:3]]
    if not skills or not all(skills):
        raise Unfit("skills must be from the list, or the hero's own")
    return list(dict.fromkeys(skills))


def of_a_sheet(sheet: Sheet) -> str:
    skills = ", ".join(f"{name} {sheet.skills[name]}" for name in sheet.best_skills()[:10])
    gear = ", ".join(item.name for item in sheet.gear[-12:])
    return f"{quoted(sheet.name)} with {quoted(skills, 260)}, carrying {quoted(gear, 300)}"


def consultation(sheet: Sheet, typed: str, recalled: Recollection) -> Consultation[Told | Framed]:
    brief = f"Hero: {of_a_sheet(sheet)}\n{recalled.ending_with(sheet.name, typed)}"
    text = instructions("games.operation_future", SKILLS=", ".join(STARTER_SKILLS))
    return Consultation(text, brief, Steps, partial(_read, sheet, recalled))


def _read(sheet: Sheet, recalled: Recollection, form: Steps) -> Told | Framed:
    if len(form.steps) != 1:
        raise Unfit("there must be just one step")
    step, manners = form.steps[0], recalled.manners
    if isinstance(step, Tell):
        return Told(manners.needed(step.words))
    return Framed(
        skills_named(step.skills, sheet),
        DIFFICULTIES[step.difficulty],
        manners.needed(step.stakes, LONGEST_FACT),
    )
