"""Whether a name can be told from the ordinary words round it, in prose that doesn't say whose it is."""

import re
from functools import cache

from games.adventure.pack.packs import story_files

_ARTICLES = ("the", "a", "an")


@cache
def _ordinary_words() -> frozenset[str]:
    """All that the written stories use without a capital."""
    stories = story_files()
    return frozenset(
        word for story in stories for word in re.findall(r"\b[a-z]+\b", story.read_text(encoding="utf-8"))
    )


def is_distinctive(name: str) -> bool:
    """“Zorblax” and “Nova Quill” are. “The”, “Hope” and “The Gate” aren't."""
    words = re.findall(r"[^\W\d_]\w*", name)
    if any(word.lower() not in _ordinary_words() for word in words):
        return True
    return len(words) > 1 and all(word[0].isupper() for word in words) and words[0].lower() not in _ARTICLES
