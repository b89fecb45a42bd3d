"""Tidying and matching what people type."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Literal

from rapidfuzz import fuzz, process
from rapidfuzz.distance import OSA

from games.errors import Refusal

MAX_NAME = 60
# The most that Discord lets anyone type into one option.
MAX_TYPED = 6_000
# More than any tally that play reaches.
MAX_COUNT = 100_000

_TERMINAL_CODES = re.compile(r"\x1b\[[0-9;]*[A-Za-z]")
# Controls, lone surrogates, direction overrides, zero-width spaces and the marks of games.references.
# Joiners stay: emoji need them.
_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff\u200b\u202a-\u202e\u2066-\u2069\ufeff\ufff9-\ufffb]"
)
_PHONE_PUNCTUATION = str.maketrans("“”„«»‘’−–—‐‑", '"""""\'\'-----')
_NAME_SEPARATORS = re.compile(r"[\s_\-\".,+:;=#]+")
# A stretch of text that ends, if it can, before a plain letter or a space.
_STRETCH = re.compile(r".{1,64}[^\x00-\u02ff]{0,64}", re.DOTALL)


def _normalised(form: Literal["NFC", "NFD", "NFKC"], text: str) -> str:
    """A stretch at a time, because the cost grows as the square of a run of accents."""
    if len(text) <= 128 or text.isascii():
        return unicodedata.normalize(form, text)
    return "".join(unicodedata.normalize(form, stretch) for stretch in _STRETCH.findall(text))


def visible(text: str) -> str:
    """Text without control characters and terminal codes."""
    return text if text.isprintable() else _INVISIBLE.sub("", _TERMINAL_CODES.sub("", text))


def clean(text: str) -> str:
    """One line of text as typed, less stray spaces and invisible characters."""
    return " ".join(_normalised("NFC", visible(text)).split())


def clean_lines(text: str) -> str:
    return "\n".join(clean(line) for line in text.splitlines()).strip()


def plain(text: str) -> str:
    """Text with a phone's curly quotes, dashes and full-width forms made ordinary."""
    return _normalised("NFKC", clean(text)).translate(_PHONE_PUNCTUATION)


def fold(text: str) -> str:
    """The form in which two names are compared: no case, accents or separators."""
    return _fold(text) if len(text) <= 200 else _fold.__wrapped__(text)  # Long texts would fill the cache.


@lru_cache(maxsize=4096)
def _fold(text: str) -> str:
    letters = _normalised("NFD", plain(text).casefold())
    bare = "".join(letter for letter in letters if not "\u0300" <= letter <= "\u036f")
    return _NAME_SEPARATORS.sub(" ", bare).strip()


def checked_name(text: str, what: str = "name", limit: int = MAX_NAME) -> str:
    """A cleaned name, or a refusal if it is empty or too long. `what` is its noun in that."""
    name = clean(text)
    if len(name) > limit:
        raise Refusal(f"The {what} “{shorten(name, 30)}” is too long. The limit is {limit} characters.")
    if not fold(name):
        raise Refusal(f"The {what} is empty. Give it at least one letter.")
    return name


def checked_text(text: str, limit: int, what: str = "That") -> str:
    """A passage, which may have several lines."""
    passage = clean_lines(text)
    if len(passage) > limit:
        raise Refusal(
            f"{what} has {len(passage):,} characters, and the limit is {limit:,}. Send it in parts."
        )
    if not passage:
        raise Refusal(f"{what} is empty. Write at least one word.")
    return passage


def is_name(text: str, limit: int = MAX_NAME) -> bool:
    """Whether `checked_name` could have given this."""
    return len(text) <= limit and "\n" not in text and bool(fold(text))


def without_aside(text: str) -> str:
    """Less whatever lies between its first opening bracket and its last closing one."""
    start, end = text.find("("), text.rfind(")")
    return text[:start] + text[end + 1 :] if 0 <= start < end else text


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def as_sentence(text: str) -> str:
    return text if text.rstrip("”").endswith((".", "?", "!", "…")) else f"{text}."


def file_stem(name: str) -> str:
    return re.sub(r"[^a-z0-9]+", "-", fold(name)).strip("-") or "campaign"


def shorten(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1] + "…"


def starts_like(typed: str, name: str) -> bool:
    """Whether each typed word begins the name's word in the same place: "ship we", "Ship Weapons"."""
    words, whole = fold(typed).split(), fold(name).split()
    return 0 < len(words) <= len(whole) and all(map(str.startswith, whole, words))


def find_exact(typed: str, names: Iterable[str]) -> str | None:
    """The name that was typed in full, whatever its case, accents or separators."""
    wanted = fold(typed)
    return next((name for name in names if fold(name) == wanted), None)


def find_all(typed: str, names: Sequence[str]) -> list[str]:
    """The name that was typed in full, or else those that it begins, or else those with it as a word."""
    if exact := find_exact(typed, names):
        return [exact]
    begun = [name for name in names if starts_like(typed, name)]
    return begun or [name for name in names if f" {fold(typed)} " in f" {fold(name)} "]


def closest(typed: str, names: Iterable[str], limit: int = 3) -> list[str]:
    """The names that a slip might have been for, likeliest first."""
    found = process.extract(
        typed, list(names), scorer=fuzz.ratio, processor=fold, limit=limit, score_cutoff=65
    )
    return [name for name, _, _ in found]


def is_typo_of(typed: str, name: str) -> bool:
    slips = min(2, len(name) // 5)  # One for each five letters.
    return 0 < OSA.distance(fold(typed), fold(name)) <= slips


def pick_name(typed: str, names: Sequence[str], what: str, hint: str = "") -> str:
    """The one name that was meant, or a refusal that offers the nearest."""
    found = find_all(typed, names)
    if len(found) == 1:
        return found[0]
    quoted = shorten(clean(typed), MAX_NAME)
    if found:
        raise Refusal(f"“{quoted}” could be {listed(found[:5], 'or')}. Type more of the name.")
    if near := closest(typed, names):
        hint = f"Did you mean {listed(near, 'or')}?"
    elif not hint and names:
        hint = f"Choose from {listed(names[:12], 'or')}."
    raise Refusal(f"There is no {what} called “{quoted}”. {hint}".strip())


def listed(items: Sequence[str], joiner: str = "and") -> str:
    """“A, B and C”."""
    if len(items) < 2:
        return "".join(items)
    return f"{', '.join(items[:-1])} {joiner} {items[-1]}"


def counted(number: int, noun: str, plural: str = "") -> str:
    """“1 die” or “3 dice”."""
    return f"{number:,} {noun if abs(number) == 1 else plural or noun + 's'}"


def signed(number: int) -> str:
    """“+2” or “−2”."""
    return f"{number:+}".replace("-", "−")


def percent(chance: Fraction | float) -> str:
    """A chance that never rounds to certain or impossible unless it is."""
    if 0 < chance < 0.001:
        return "<0.1%"
    if 0.999 < chance < 1:
        return ">99.9%"
    return f"{float(chance):.1%}".replace(".0%", "%")


def containing(typed: str, names: Iterable[str]) -> list[str]:
    """For autocomplete: the names that have the typed text in them, those that start with it first."""
    wanted = fold(typed)
    return sorted(
        (name for name in names if wanted in fold(name)), key=lambda n: not fold(n).startswith(wanted)
    )


def without_article(ship: str) -> str:
    """Plots write "the {ship}", so a name's own article would come twice."""
    return ship[4:] if ship.lower().startswith("the ") else ship


def listed_briefly(names: list[str]) -> str:
    return shorten(listed(names), 300)
