"""The games that a host may turn on, and what belongs to each."""

from collections.abc import Collection
from typing import NamedTuple


class Listing(NamedTuple):
    title: str
    about: str
    start: str
    commands: tuple[str, ...]
    # How its controls' actions begin, if not with one of its commands.
    controls: tuple[str, ...] = ()


# Keys are what SPACE_OPERA_GAMES takes. A command that isn't here serves every game, as /roll does.
GAMES = {
    "future": Listing(
        "Operation Future",
        "role-playing, with a GM or with me as one",
        "/adventure start",
        ("sheet", "hero", "adventure", "check", "conflict", "session", "odds", "generate"),
        ("panel", "idea"),
    ),
    "hex": Listing("Hex Ranger", "a hex crawl, alone or together", "/hex start", ("hex",)),
    "race": Listing("The galactic race", "a board game for one to six", "/race start", ("race",)),
    "strider": Listing("Panzer Strider", "mech battles for one or two", "/strider start", ("strider",)),
    "starguard": Listing("Starguard", "the dice for your own miniatures", "/starguard start", ("starguard",)),
}
_OWNERS = {name: key for key, game in GAMES.items() for name in (*game.commands, *game.controls)}


def is_offered(name: str, games: Collection[str]) -> bool:
    """For a command, an action or a turn-based game, by its name."""
    owner = _OWNERS.get(name.partition(".")[0])
    return owner is None or owner in games
