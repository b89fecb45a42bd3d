"""Roles in a season's writing, such as {patron}, and filling them."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from games.adventure.pack.fields import PLACEHOLDER
from games.references import ref, worded
from games.text import capitalised

# The longest that anything cast may be, so that a pack's labels and names keep to their limits.
MAX_PERSON, MAX_PLACE, MAX_FACTION = 22, 12, 24

Cast = Mapping[str, str]

_OPENS_A_SENTENCE = re.compile(r"(^|[.!?]”? |[.!?] “|^“|: “)$")


def roles_in(text: str) -> set[str]:
    return set(PLACEHOLDER.findall(text))


def fill(text: str, cast: Cast) -> str:
    """A role that isn't cast is left, for an episode to fill."""

    marked = ref(text)

    def player_of(found: re.Match[str]) -> str:
        name = ref(cast.get(found[1], found[0]))
        opens = _OPENS_A_SENTENCE.search(marked[max(0, found.start() - 3) : found.start()])
        return capitalised(name) if opens else name

    return worded(PLACEHOLDER.sub(player_of, marked))


def fill_all(value: Any, cast: Cast) -> Any:
    if isinstance(value, dict):
        return {key: fill_all(inner, cast) for key, inner in value.items()}
    if isinstance(value, list):
        return [fill_all(inner, cast) for inner in value]
    return fill(value, cast) if isinstance(value, str) else value


def texts_in(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from texts_in(inner)


def castable(name: str) -> str:
    """What someone typed, made safe to cast: a pack allows no braces but its own."""
    return worded(ref(name).replace("{", "(").replace("}", ")"))
