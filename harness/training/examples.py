"""The tagged lines, and the lessons that are made of them."""

import json
import re
from collections.abc import Iterator, Sequence
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from bot.listener.pieces import without_subject
from games.hearing import A_CREWMATE, DEEDS, PURPOSES, TALK
from games.operation_future.rules.skills import STARTER_SKILLS
from games.text import plain

FOLDER = Path(__file__).with_name("lines")
A_PIECE = 0.4
SKILLS_OF_SPEECH = {
    "plea": ("Diplomacy",), "lie": ("Deception",), "threat": ("Command",), "order": ("Command",),
    "bribe": ("Streetwise", "Diplomacy"),
}  # fmt: skip
# A human GM may call for a roll on any of these, or not, so they teach nothing about skills.
_MAYBE_ROLLED = ("look", "scene", "suppose", "help", "handle", "favour", "flirt", "reskill", "surroundings")


class Part(NamedTuple):
    purpose: str
    text: str
    # The one that a GM would call for, and then others that are fair.
    skills: tuple[str, ...] = ()


Line = tuple[Part, ...]


class Lesson(NamedTuple):
    text: str
    purpose: str
    is_beside_speech: bool
    weight: float = 1


def parse(row: str) -> Line:
    parts = []
    for tag, text in re.findall(r"\{([^}]*)\}([^{]*)", plain(row)):
        purpose, _, named = tag.partition(" ")
        skills = tuple(named.split("/")) if named else SKILLS_OF_SPEECH.get(purpose, ())
        is_skill_missing = purpose == "try" and not skills
        if purpose not in PURPOSES or not {*skills} <= {*STARTER_SKILLS} or is_skill_missing:
            raise ValueError(f"{{{tag}}} is no tag, in: {row}")
        parts.append(Part(purpose, re.sub(r"(?i)\b(?:lio|mirrin|nyx)\b", A_CREWMATE, text.strip()), skills))
    if not row.startswith("{") or not all(part.text for part in parts):
        raise ValueError(f"A tag or its words are missing, in: {row}")
    return tuple(parts)


def files_in(folder: str) -> list[Path]:
    return sorted((FOLDER / folder).glob("*.txt"))


def lines_of(files: Sequence[Path]) -> list[Line]:
    return [parse(row) for file in files for row in file.read_text(encoding="utf-8").splitlines() if row]


def of_purposes(line: Line) -> Iterator[Lesson]:
    """Each part, and the pieces that the rules may cut from it, which are less sure to share its purpose."""
    whole, at = " ".join(part.text for part in line), 0
    for part in line:
        is_quoted = whole[:at].count('"') % 2 == 1 or part.text[0] == '"'
        at += len(part.text) + 1
        text = part.text.replace('"', "").lower()
        sentences = [each for each in re.split(r"(?<=[.!?]) ", text) if len(each.split()) > 2]
        pieces = dict.fromkeys(sentences, A_PIECE)
        if part.purpose in DEEDS:
            pieces[without_subject(re.sub("^(?:and |then )+", "", text)).rstrip(".,?")] = A_PIECE
        for piece, weight in (pieces | {text: 1}).items():
            yield Lesson(
                f'"{piece}"' if is_quoted else piece, part.purpose, '"' in whole and not is_quoted, weight
            )


def of_skills(line: Line) -> Iterator[tuple[str, tuple[str, ...]]]:
    """The whole line, if it is plain whether it takes a roll, and each part that does."""
    rolled = sorted((part for part in line if part.skills), key=lambda part: part.purpose == "try")
    yield from ((part.text.lower(), part.skills) for part in rolled)
    if rolled or not any(part.purpose in _MAYBE_ROLLED for part in line):
        yield " ".join(part.text for part in line).lower(), rolled[-1].skills if rolled else (TALK,)


def fingerprint() -> str:
    """Of all that is taught, so that a test can tell when the weights are out of date."""
    lines = lines_of([*files_in("purposes"), *files_in("skills")])
    return sha256(json.dumps([PURPOSES, STARTER_SKILLS, lines]).encode()).hexdigest()[:16]
