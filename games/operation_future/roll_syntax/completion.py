"""Word-by-word suggestions for a roll that is being typed."""

import re
from collections.abc import Iterable, Sequence

from games.dice.notation import looks_like_dice
from games.operation_future.roll_syntax.vocabulary import Cast, Term, match, terms_for
from games.operation_future.rules.judgement import DIFFICULTIES
from games.operation_future.rules.roll_words import KEYS, TN_WORDS, as_typed, tokenize
from games.operation_future.rules.skills import usual_stat
from games.operation_future.sheets.sheet import Kind, Sheet, by_name
from games.text import fold, plain, starts_like

_KEYED = re.compile(rf"(?:^| )({'|'.join(KEYS)}) ?[:=] ?\"?([^:=\"]*)$", re.IGNORECASE | re.ASCII)


def suggest(typed: str, cast: Cast, macros: Iterable[str] = ()) -> list[str]:
    """Whole rolls that carry on from the typed text, best first."""
    text = plain(typed) + (" " if typed.endswith(" ") and typed.strip() else "")
    if "#" in text or looks_like_dice(text):
        return []
    sheet = _rolling_sheet(text, cast)
    named_macros = [name for name in macros if not text or starts_like(text, name)]
    if not text:
        return [*named_macros[:10], *_openers(sheet, cast)]
    if (keyed := _KEYED.search(text)) and not text.endswith(" "):
        values = _values(keyed[1].lower(), sheet, cast)
        begun = [value for value in values if not keyed[2] or starts_like(keyed[2], value)]
        if begun:
            return [f"{text[: keyed.end(1)]}:{as_typed(value)}" for value in begun]
    terms = terms_for(sheet, cast)
    words = text.split(" ")
    rolls = []
    for count in (3, 2, 1):  # The last few words may be the start of one name.
        if count <= len(words):
            head, partial = words[:-count], " ".join(words[-count:])
            options = _next_words(" ".join(head), terms, cast)
            begun = [word for word in options if starts_like(partial, word) or not partial]
            rolls += [" ".join([*head, word]) for word in begun]
    if words[-1] and any(fold(roll) == fold(text) for roll in rolls):
        rolls += [f"{text} {word}" for word in _next_words(text, terms, cast)]
    return [*named_macros, *rolls]


def _rolling_sheet(text: str, cast: Cast) -> Sheet | None:
    tokens = tokenize(text)
    sheets = by_name(cast.playable)
    for index, token in enumerate(tokens[:-1]):
        if token[:2] == ("key", "as"):
            found = match(tokens[index + 1 :], [Term("name", name) for name in sheets]).terms
            if len(found) == 1:
                return sheets[found[0].name]
    return cast.hero


def _openers(sheet: Sheet | None, cast: Cast) -> list[str]:
    if sheet is None:
        return ["3 2 tn:7", "2d6+3"]
    pairs = [
        f"{as_typed(cast.rules.stat_for(stat))} {as_typed(skill)}".lower()
        for skill in sheet.best_skills()
        if (stat := usual_stat(skill))
    ]
    return [*pairs[:8], *(as_typed(stat).lower() for stat in sheet.stat_names(cast.rules))]


def _values(key: str, sheet: Sheet | None, cast: Cast) -> list[str]:
    own = sheet or Sheet(name="")
    if key in TN_WORDS:
        return [name.lower() for name in DIFFICULTIES]
    return {
        "as": list(by_name(cast.playable)),
        "assist": [other.name for other in cast.party if other is not sheet and other.kind is not Kind.SHIP],
        "gear": [item.name for item in own.gear],
        "ability": own.abilities,
        "ship": cast.features,
    }.get(key, [])


def _next_words(head: str, terms: Sequence[Term], cast: Cast) -> list[str]:
    """What may follow the head: the stat and skill that it lacks, a TN, then the rest."""
    tokens = tokenize(head)
    said: list[Term] = []
    while tokens:
        found, length = match(tokens, terms)
        said += found if len(found) == 1 else []
        tokens = tokens[length:]
    filled = {term.kind for term in said} & {"stat", "skill"}
    options = [term for term in terms if term.kind not in filled and term not in said]
    main = [term for term in options if term.kind in ("stat", "skill") and term.at_hand]
    has_tn = re.search(r"\b(tn|vs)(\b|\d)", head, re.IGNORECASE)
    tns = [] if has_tn else [f"tn:{name.lower()}" for name in DIFFICULTIES]
    others = ["as:"] if len(cast.playable) > 1 else []
    rest = [
        as_typed(term.name).lower()
        for term in options
        if term not in main and term.kind not in ("tn", "assist")
    ]
    return [*(as_typed(term.name).lower() for term in main), *tns, *rest, *others]
