"""Reading a whole typed roll: its label, a macro, then plain dice or a judgement."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from games.dice import notation
from games.errors import Refusal
from games.operation_future.check_reader import CheckReader, Fix, Unclear
from games.operation_future.judgement import Check
from games.operation_future.sheet import Item, Sheet
from games.operation_future.vocabulary import Cast
from games.operation_future.words import PRIVACY_WORDS, check_not_reserved, tokenize
from games.text import checked_name, clean, closest, find_exact, fold, plain

MAX_LABEL = 200
MAX_MACRO_NAME = 32

_PRIVACY = re.compile(rf"(?<!\S)({'|'.join(PRIVACY_WORDS)})(?!\S)", re.IGNORECASE | re.ASCII)
_LATE_WORDS = re.compile(r"(?<!\S)(?: ?(?:secret|blind|tn[: =]?[0-9]+|assist:[0-9]))+$", re.IGNORECASE)


@dataclass(frozen=True)
class Request:
    what: Check | notation.Expression
    label: str = ""
    privacy: str = ""
    sheet: Sheet | None = None
    used_up: list[Item] = field(default_factory=list)


def read_roll(text: str, cast: Cast, macros: Mapping[str, str] | None = None) -> Request:
    words, label = _split_label(text)
    if late := _LATE_WORDS.search(label):
        moved = f"{words} {late[0]} # {label[: late.start()]}"
        raise Unclear(
            f"“{late[0]}” comes after the #, so it would only be part of the label. Which did you mean?",
            [Fix(f"Roll with {late[0]}", moved), Fix("It is part of the label", f"{words} # “{label}”")],
        )
    try:
        return _read_with_macros(words, label, cast, macros or {})
    except Unclear as error:
        near = closest(words, macros or {}, limit=2)
        fixes = [Fix(f"Macro {name}", name) for name in near] + error.fixes
        error.fixes = [Fix(fix.label, f"{fix.text} # {label}" if label else fix.text) for fix in fixes]
        raise


def _split_label(text: str) -> tuple[str, str]:
    words, _, label = clean(text).partition("#")
    if len(label.strip()) > MAX_LABEL:
        raise Refusal(f"That label is too long. The limit is {MAX_LABEL} characters.")
    return plain(words), label.strip()


def _read_with_macros(words: str, label: str, cast: Cast, macros: Mapping[str, str]) -> Request:
    expansion = _expand(words, macros)
    if expansion is None:
        return _read(words, label, cast)
    saved, rest = expansion
    saved_words, saved_label = _split_label(saved)
    try:
        return _read(f"{saved_words} {rest}".strip(), label or saved_label, cast, from_macro=True)
    except Refusal as macro_error:
        # A macro may share a skill's name, and the words may simply mean the skill.
        try:
            if rest:
                return _read(words, label, cast)
        except Refusal:
            pass
        raise macro_error from None


def _expand(words: str, macros: Mapping[str, str]) -> tuple[str, str] | None:
    """The first macro named among the words, and the other words."""
    if not macros or len(words) > notation.MAX_LENGTH:
        return None
    by_name = {fold(name): text for name, text in macros.items()}
    tokens = tokenize(words)
    for at, first in enumerate(tokens):
        if at and tokens[at - 1].kind == "key":
            continue
        for last in reversed(tokens[at : at + 6]):
            if saved := by_name.get(fold(words[first.start : last.end])):
                return saved, f"{words[: first.start]} {words[last.end :]}".strip()
    return None


def _read(words: str, label: str, cast: Cast, from_macro: bool = False) -> Request:
    dice = _PRIVACY.sub("", words)
    if notation.looks_like_dice(dice):
        asked = {word.lower() for word in _PRIVACY.findall(words)}
        privacy = "blind" if "blind" in asked else "secret" if asked else ""
        try:
            return Request(notation.parse(dice), label, privacy)
        except notation.StrayWords as error:
            # Never offer to turn a misspelt "secret" into a public label.
            meant = closest(error.words, PRIVACY_WORDS, limit=1)
            fixes = [Fix(word, f"{error.dice} {privacy} {word}") for word in meant] or [
                Fix("Roll it with that as a label", f"{error.dice} {privacy} # {error.words}")
            ]
            raise Unclear(str(error), fixes) from None
    if len(words) > notation.MAX_LENGTH:
        raise Refusal(f"That roll is too long. The limit is {notation.MAX_LENGTH} characters.")
    reader = CheckReader(words, cast, last_tn_wins=from_macro)
    return Request(reader.read(), label, reader.privacy, reader.sheet, reader.used_up)


def checked_macro_name(text: str, cast: Cast) -> str:
    name = checked_name(text, "macro's name", MAX_MACRO_NAME)
    check_not_reserved(name, "macro")
    if find_exact(name, cast.rules.stats):
        raise Refusal(f"“{name}” is a stat. Give the macro another name.")
    tokens = tokenize(plain(name))
    if "#" in name or len(tokens) > 6 or any(token.kind not in ("word", "number") for token in tokens):
        raise Refusal("A macro's name is up to six plain words, such as ⟦scan⟧ or ⟦quick draw⟧.")
    return name
