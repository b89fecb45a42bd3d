"""The fixed words of a typed roll, and how its text splits into tokens."""

import re
from typing import NamedTuple

from games.dice.notation import looks_like_dice
from games.errors import Refusal
from games.text import closest, fold

HELP_WORDS = ("assist", "gear", "ship", "ability")
PRIVACY_WORDS = ("secret", "blind")
TN_WORDS = ("tn", "vs")
KEYS = (*HELP_WORDS, *TN_WORDS, "as", "skill", "damage")

_OTHER_WORDS_FOR_SECRET = ("hidden", "private", "privately", "secretly", "whisper", "gm")
_PRIVACY = re.compile(rf"(?<!\S)({'|'.join(PRIVACY_WORDS)})(?!\S)", re.IGNORECASE | re.ASCII)
_TOKEN = re.compile(
    rf"""
      (?P<key>{"|".join(KEYS)})\s*[:=]
    | (?P<tn>tn|vs)(?:\.|(?=\d))
    | "(?P<quoted>[^"]*)"
    | '(?P<single>[^']+)'(?!\w)
    | (?P<modifier>[+-]\s?[0-9]+)(?!\w)
    | (?P<number>[0-9]+)(?![\w]|\.[0-9]|-[^\W\d])
    | (?P<word>(?:[^\s",;:=+-]|-(?![0-9]+\b))+)
    """,
    re.VERBOSE | re.IGNORECASE,
)


class Token(NamedTuple):
    kind: str  # key, quoted, modifier, number or word
    text: str
    start: int
    end: int


def tokenize(text: str) -> list[Token]:
    tokens = []
    for found in _TOKEN.finditer(text):
        group = found.lastgroup or "word"
        kind = {"tn": "key", "single": "quoted"}.get(group, group)
        if fold(found[group]):
            value = found[group].lower() if kind == "key" else found[group]
            tokens.append(Token(kind, value, *found.span()))
    return tokens


def split_privacy(words: str) -> tuple[str, str]:
    """The words without "secret" and "blind", and the stricter of those that was among them."""
    asked = {word.lower() for word in _PRIVACY.findall(words)}
    privacy = next((word for word in ("blind", "secret") if word in asked), "")
    return " ".join(_PRIVACY.sub("", words).split()), privacy


def privacy_meant(word: str) -> str:
    """ "secret" or "blind", if the word looks like it, or is what another bot calls it."""
    if fold(word) in _OTHER_WORDS_FOR_SECRET:
        return "secret"
    return next(iter(closest(word, PRIVACY_WORDS, limit=1)), "")


def as_typed(name: str) -> str:
    """A name in the form that a roll reads back as that name."""
    words = re.sub(r'["“”#]', " ", name).split()
    safe = all(re.fullmatch(r"[^\W\d][\w']*", word) for word in words)
    return " ".join(words) if safe else f'"{" ".join(words)}"'


def check_not_reserved(name: str, what: str) -> None:
    folded = fold(name)
    if folded in (*KEYS, *PRIVACY_WORDS) or folded.replace(" ", "").isdigit():
        raise Refusal(f"“{name}” already means something in a roll. Give the {what} another name.")
    if looks_like_dice(name) and not re.search(r"[^\W\d]{4}", name):
        raise Refusal(f"“{name}” would be read as dice. Give the {what} another name.")
