"""The pieces of a long text that may each be its deed."""

import re

from games.text import plain

LONG_TEXT = 14
_NAME_FIRST = re.compile(
    r"^(?!(?:What|Where|Who|Why|How|When|Which)\b)(?:[A-Z][\w-]+ ){1,3}(?=(?:[a-z]+ly )?[a-z]{2,}s\b)"
)
_SUBJECT = re.compile(
    r"^(?:(?:ok|okay|then|so|now|well|right),? )?"
    r"(?:(?:can|could) (?:i|we) |(?:i|we)(?:'ll|'d like to| will)? |let'?s )?"
    r"(?:(?:want|wants|try|tries|attempt|attempts|am going|going) to )?"
)
_CLAUSE_END = re.compile(r'[.!?;"]+|, (?:and |then )?| and then ')


def without_subject(text: str) -> str:
    lowered = _NAME_FIRST.sub("", plain(text).strip("*_ ")).lower()
    return _SUBJECT.sub("", lowered) or lowered


def clauses_of(text: str) -> list[str]:
    """In a long text the deed is often one clause, among scenery and speech."""
    if len(text.split()) < LONG_TEXT:
        return []
    return [without_subject(piece.strip()) for piece in _CLAUSE_END.split(text) if len(piece.split()) > 2][:8]


def last_deed(text: str) -> str:
    """The last sentence that isn't speech, which is where people tend to put what they do."""
    sentences = re.split(r"[.!?]+", re.sub(r'"[^"]*"', " ", text))
    return next(
        (without_subject(each.strip(" ,")) for each in sentences[::-1] if len(each.split()) > 2), text
    )
