"""Telling a label that lacks its # or brackets from notation that we don't read."""

import re
from itertools import takewhile

from games.dice import notation
from games.dice.tree import Expression
from games.text import is_typo_of

# Other bots give these a meaning, so to make a label of one would roll something else than was asked.
_NOTATION_WORD = re.compile(
    "adv|advantage|dis|disadv|disadvantage|vs|versus|against|tn|dc|keep|drop|highest|lowest|reroll"
    "|explodes?|exploding|plus|minus|times|twice|thrice|doubled?|tripled?|half|halved|best|worst|assist"
    "|min|max|[kd][hl]?|i?e|m[iat]?|r[or]?|[bcfptx]|ea|wng|dn",
    re.IGNORECASE,
)
_OFTEN_MISSPELT = ("advantage", "disadvantage", "reroll", "explode", "highest", "lowest", "assist")
_PIECE = re.compile(r"[^\s;\[+*/]+ ?|.")
_WORD = re.compile(r"[\"'(]?([^\W\d_]+(?:['-][^\W\d_]+)*)[\"'),.:!?]*|[^\x00-\u2bff\w]+")


def _is_plain_word(text: str) -> bool:
    found = _WORD.fullmatch(text.strip())
    if found is None:
        return False
    word = (found[1] or "").replace("-", "")
    return not _NOTATION_WORD.fullmatch(word) and not any(is_typo_of(word, name) for name in _OFTEN_MISSPELT)


def parse_with_labels(text: str) -> Expression:
    """Read notation in which plain words after dice are a label: `1d6 fire + 1d6 cold`."""
    first_failure = None
    while True:
        try:
            return notation.parse(text)
        except notation.StrayWords as error:
            first_failure = first_failure or error
            words = "".join(takewhile(_is_plain_word, _PIECE.findall(error.words)))
            # Letters that touch the dice are notation that we don't know, as in 4d6q.
            if not words or not text.removesuffix(error.words).endswith((" ", "]")):
                raise first_failure from None
            label = words.rstrip(") " if error.dice.count("(") > error.dice.count(")") else " ")
            label = (
                label.removesuffix(" with") if error.words[len(words) :].startswith(("adv", "dis")) else label
            )
            text = f"{text.removesuffix(error.words)}[{label}]{error.words[len(label) :]}"
            if text.count("[") > notation.MAX_LENGTH // 4:
                raise first_failure from None
