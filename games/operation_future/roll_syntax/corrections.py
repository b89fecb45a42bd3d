"""Whole rolls to offer for one that can't be read. Each keeps all else that was typed."""

import re
from collections.abc import Iterable

from rapidfuzz import fuzz

from games.dice import notation
from games.dice.tree import Expression
from games.operation_future.roll_syntax.check_reader import Fix, Unclear
from games.operation_future.rules.roll_words import PRIVACY_WORDS, Token, privacy_meant, tokenize
from games.text import closest, fold

MAX_WORDS_IN_A_MACRO_NAME = 6

_ROLL_WORD = rf"{'|'.join(PRIVACY_WORDS)}|secretly|tn[: =]?[0-9]+|assist:[0-9]"
# At a label's end: a word of a roll, and then only more of them or modifiers, in brackets or not.
_LATE_WORDS = re.compile(
    rf"(?<!\S)[(\[]?((?:{_ROLL_WORD})(?:,? ?(?:{_ROLL_WORD}|[+-][0-9]+))*)[)\]]?[.!]*$", re.IGNORECASE
)


def check_label(words: str, label: str) -> None:
    """Ask before taking as a label what may have been meant as part of the roll."""
    as_typed = Fix("It is part of the label", f"{words} # “{label}”")
    if late := _LATE_WORDS.search(label):
        meant = late[1].lower().replace("secretly", "secret").replace(",", "")
        moved = f"{words} {meant} # {label[: late.start()]}"
        raise Unclear(
            f"“{late[1]}” comes after the #, so it would only be part of the label. "
            "Put it before the #, or put the label in quotes.",
            [Fix(f"Roll with {meant}", moved), as_typed],
        )


def for_stray_words(error: notation.StrayWords, privacy: str) -> list[Fix]:
    """For dice with words after them that aren't plainly a label."""
    # Never offer to turn a misspelt "secret" into a public label.
    words = error.words.split()
    for at, word in enumerate(words):
        if meant := privacy_meant(word):
            return [Fix(meant, " ".join([error.dice, privacy, *words[:at], meant, *words[at + 1 :]]))]
    return []


def check_labels_hide_no_privacy(dice: str, expression: Expression) -> None:
    """A roll that was meant to be secret must never be made in the open, with the slip as its label."""
    for roll in (expression, *expression.more):
        for word in re.findall(r"\w+", roll.label):
            if meant := privacy_meant(word):
                mended = re.sub(rf"\[{word}\]|\b{word}\b", " ", dice, count=1)
                raise Unclear(
                    f"Did you mean ⟦{meant}⟧? Nothing was rolled. If “{word}” is a label, put it after a #.",
                    [Fix(meant, f"{mended.strip()} {meant}")],
                )


def runs_of(words: str) -> list[tuple[Token, Token]]:
    """The first and last token of each stretch that could name a macro, longest first from each start."""
    tokens = tokenize(words)
    return [
        (first, last)
        for at, first in enumerate(tokens)
        if at == 0 or tokens[at - 1].kind != "key"
        for last in reversed(tokens[at : at + MAX_WORDS_IN_A_MACRO_NAME])
    ]


def _is_only_the_name(tokens: list[Token], name: str) -> bool:
    """One token more than the name has may be a stray space in it. A number or a whole word isn't."""
    own, typed = fold(name).split(), [fold(token.text) for token in tokens]
    if any(word not in own and any(map(str.isdigit, word)) for word in typed) and len(typed) > len(own):
        return False
    return len(typed) <= len(own) or (len(typed) == len(own) + 1 and not set(own) <= set(typed))


def for_misspelt_macro(words: str, names: Iterable[str]) -> list[Fix]:
    """The roll with a macro's name in place of just the words that look like it."""
    if len(words) > notation.MAX_LENGTH:
        return []
    names, offers = list(names), []
    for first, last in runs_of(words):
        typed = words[first.start : last.end]
        tokens = tokenize(typed)
        if any(token.kind not in ("word", "number") or privacy_meant(token.text) for token in tokens):
            continue
        for name in closest(typed, names):
            text = words[: first.start] + name + words[last.end :]
            if _is_only_the_name(tokens, name) and fold(text) != fold(words):
                offers.append((fuzz.ratio(fold(typed), fold(name)), name, text))
    best: dict[str, str] = {}
    for _, name, text in sorted(offers, reverse=True):
        best.setdefault(name, text)
    return [Fix(f"Macro {name}", text) for name, text in best.items()][:2]
