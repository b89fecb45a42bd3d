"""What can happen in a season, besides what can happen to any hero."""

from typing import Literal

from games.facts import Fact
from games.references import Prose

# These travel inside a move's log entry, and have none of their own.
SEASON = "season"

Telling = Literal[
    "chapter",
    "scene",
    "story",
    "pressed",
    "news",
    "faction",
    "gain",
    "note",
    "chronicle",
    "chronicle heading",
]


class Told(Fact):
    """The season's own prose, as it was cast and read out."""

    TAG, KIND = "season told", SEASON
    IS_SHARED = True

    how: Telling
    text: Prose
    is_aside: bool = False


class Remembers(Fact):
    """Someone has a new reason to remember the crew."""

    TAG, KIND = "remembers", SEASON
    IS_SHARED = True

    how: Literal["friend", "foe", "villain", "caught"]
    name: str
    why: Prose


class SeasonEdited(Fact):
    TAG, KIND = "season edited", "season edit"

    by: str
    what: str
