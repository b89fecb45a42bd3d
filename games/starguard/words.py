"""The words of a line of fire."""

import re

from games.starguard.matrices import SIZES
from games.text import fold, plain

Phrase = tuple[str, ...]

# A sign stays on its number, so that "-2" is refused rather than read as 2.
_WORD = re.compile(r"""(?<![\w"])[+-]\d+|[0-9]+(?:\.[0-9]+)?|(?<!\w)\.[0-9]+|[^\W0-9_]+|[^\w\s"'′:=,.;()-]""")


def words_of(text: str) -> Phrase:
    # The marks for inches and feet are words, or 2' would pass for 2 inches.
    spelt = re.sub(r"(?<=\d)['′](?!\w)", " feet ", re.sub(r"""(?<=\d)("|''|′′)""", " in ", plain(text)))
    return tuple(fold(word) if word.isalpha() else word for word in _WORD.findall(spelt))


# Each gives a part of the order its value.
KEYWORDS: dict[Phrase, tuple[str, str]] = {
    words_of(spelling): meaning
    for meaning, spellings in {
        **{("size", size): (size,) for size in SIZES},
        ("covering", "yes"): ("covering", "covering fire"),
        ("firer", "moved"): ("firer-moved", "firer moving", "firers moved"),
        ("motion", "moved"): ("target-moved", "target moving"),
        ("motion", "fast"): ("fast", "target fast"),
        ("screen", "up"): ("screened", "screen"),
        ("kind", "squad"): ("living",),
        ("kind", "robots"): ("robot", "robots"),
        ("kind", "vehicle"): ("vehicle",),
    }.items()
    for spelling in spellings
}
# Each is followed by its value.
KEYS = {"at": "range", "range": "range", "figures": "figures", "armor": "armour", "armour": "armour"}
INCHES = ("in", "inch", "inches")
FILLERS = ("x", "×", "a", "vs", "on", "in", "with", "against", "target", "and", "sized")


def is_reserved(name: str) -> bool:
    """Whether a weapon or a unit with this name would be mistaken for something else."""
    words = words_of(name)
    is_taken = (
        words in KEYWORDS or " ".join(words) in (*INCHES, *FILLERS) or words[:1] in [(key,) for key in KEYS]
    )
    return is_taken or not any(map(str.isalpha, name))
