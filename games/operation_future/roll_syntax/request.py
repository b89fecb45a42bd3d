"""Reading a whole typed roll: its label, a macro, then plain dice or a judgement."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field

from games.dice import notation
from games.dice.labels import parse_with_labels
from games.dice.tree import Expression
from games.errors import Refusal
from games.operation_future.roll_syntax import corrections
from games.operation_future.roll_syntax.check_reader import CheckReader, Fix, Unclear
from games.operation_future.roll_syntax.vocabulary import Cast
from games.operation_future.rules.judgement import Check
from games.operation_future.rules.roll_words import check_not_reserved, split_privacy, tokenize
from games.operation_future.sheets.sheet import Item, Sheet
from games.text import checked_name, clean, find_exact, fold, plain, shorten

MAX_LABEL = 200
MAX_MACRO_NAME = 32
_REPEAT = re.compile(r"[0-9]+ ?[x×](?!\S)", re.IGNORECASE)
# 3#d20, at the start of a roll. Any other # begins the label.
_REPEAT_BY_HASH = re.compile(
    r"((?:^(?:(?:secret|blind) )?|^[^#]*; ?)[0-9]+) ?# ?(?=[({]*[0-9]*d[0-9%f])", re.IGNORECASE
)


@dataclass(frozen=True)
class Request:
    what: Check | Expression
    label: str = ""
    privacy: str = ""
    sheet: Sheet | None = None
    used_up: list[Item] = field(default_factory=list)
    # Plain dice as notation, with any macro spelt out.
    dice: str = ""


def read_roll(text: str, cast: Cast, macros: Mapping[str, str] | None = None) -> Request:
    """What a typed roll asks for. `Unclear` carries whole corrected rolls to offer instead."""
    words, label = _split_label(text)
    corrections.check_label(words, label)
    try:
        return _read_with_macros(words, label, cast, macros or {})
    except Unclear as error:
        fixes = corrections.for_misspelt_macro(words, macros or {}) + error.fixes
        error.fixes = [Fix(fix.label, f"{fix.text} # {label}" if label else fix.text) for fix in fixes]
        raise


def _split_label(text: str) -> tuple[str, str]:
    words, _, label = _REPEAT_BY_HASH.sub(r"\1x ", clean(text)).partition("#")
    if len(label.strip()) > MAX_LABEL:
        raise Refusal(f"That label is too long. The limit is {MAX_LABEL} characters.")
    return plain(words), label.strip()


def _read_with_macros(words: str, label: str, cast: Cast, macros: Mapping[str, str]) -> Request:
    expansion = _expand(words, macros)
    if expansion is None:
        return _read(words, label, cast)
    name, rest = expansion
    saved_words, saved_label = _split_label(macros[name])
    try:
        return _read(_joined(saved_words, rest), label or saved_label, cast, from_macro=True)
    except Refusal as macro_error:
        # A macro may share a skill's name, and the words may simply mean the skill.
        with suppress(Refusal):
            if rest:
                return _read(words, label, cast)
        if isinstance(macro_error, Unclear):
            own_label = "" if label else saved_label
            macro_error.fixes = [_by_name(fix, name, saved_words, own_label) for fix in macro_error.fixes]
        raise


def _joined(saved_words: str, rest: str) -> str:
    """A macro's words and those typed with it. `3x` repeats its dice, and `*2` doubles all of them."""
    dice, privacy = split_privacy(saved_words)
    if not notation.looks_like_dice(dice):
        return f"{saved_words} {rest}".strip()
    rest, typed_privacy = split_privacy(rest)
    repeat = _REPEAT.match(rest)
    if repeat:
        rest = rest[repeat.end() :].strip()
    if rest.startswith(("*", "/", "×", "÷")):
        dice = f"({dice})"
    return " ".join(filter(None, [repeat and repeat[0], dice, rest, privacy, typed_privacy]))


def _by_name(fix: Fix, name: str, saved_words: str, saved_label: str) -> Fix:
    """A suggestion that names the macro again, and so keeps its label and lets a typed TN win."""
    if fix.text.startswith(f"{saved_words} "):
        return Fix(fix.label, name + fix.text.removeprefix(saved_words))
    if saved_label and "#" not in fix.text:  # The slip is in the macro's own words.
        return Fix(fix.label, f"{fix.text} # {saved_label}")
    return fix


def _expand(words: str, macros: Mapping[str, str]) -> tuple[str, str] | None:
    """The name of the first macro among the words, and the other words."""
    if not macros or len(words) > notation.MAX_LENGTH:
        return None
    names = {fold(name): name for name in macros}
    for first, last in corrections.runs_of(words):
        if name := names.get(fold(words[first.start : last.end])):
            return name, f"{words[: first.start]} {words[last.end :]}".strip()
    return None


def _read(words: str, label: str, cast: Cast, from_macro: bool = False) -> Request:
    dice, privacy = split_privacy(words)
    if notation.looks_like_dice(dice) or notation.is_arithmetic(dice):
        return _read_dice(dice, label, privacy)
    if len(words) > notation.MAX_LENGTH:
        raise Refusal(f"That roll is too long. The limit is {notation.MAX_LENGTH} characters.")
    reader = CheckReader(words, cast, last_tn_wins=from_macro)
    return Request(reader.read(), label, reader.privacy, reader.sheet, reader.used_up)


def _read_dice(dice: str, label: str, privacy: str) -> Request:
    try:
        expression = parse_with_labels(dice)
    except notation.StrayWords as error:
        raise Unclear(str(error), corrections.for_stray_words(error, privacy)) from None
    if not privacy:
        corrections.check_labels_hide_no_privacy(dice, expression)
    own_label = "" if expression.more else expression.label
    label = label if own_label in label else ", ".join(filter(None, [own_label, label]))
    return Request(expression, shorten(label, MAX_LABEL), privacy, dice=dice)


def checked_macro_name(text: str, cast: Cast) -> str:
    name = checked_name(text, "macro's name", MAX_MACRO_NAME)
    check_not_reserved(name, "macro")
    if find_exact(name, cast.rules.stats):
        raise Refusal(f"“{name}” is a stat. Give the macro another name.")
    tokens = tokenize(plain(name))
    is_plain = "#" not in name and all(token.kind in ("word", "number") for token in tokens)
    if not is_plain or len(tokens) > corrections.MAX_WORDS_IN_A_MACRO_NAME:
        raise Refusal("A macro's name is up to six plain words, such as ⟦scan⟧ or ⟦quick draw⟧.")
    return name
