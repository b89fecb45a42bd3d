"""The places that the crew know of, and the ways between them."""

from typing import NamedTuple

from games.adventure.pack.scenario import INTERLUDE
from games.adventure.world import surroundings
from games.adventure.world.state import Episode


class Way(NamedTuple):
    start: str
    end: str
    is_open: bool


class Chart(NamedTuple):
    visited: list[str]
    # Those that an exit is seen to lead to.
    heard_of: list[str]
    ways: list[Way]


def chart_of(episode: Episode) -> Chart:
    """Nothing that the crew haven't seen."""
    places = episode.scenario.places
    visited = [id for id in places if id == episode.place or (id in episode.facts and id != INTERLUDE)]
    ways = [
        Way(id, to, episode.holds(exit.needs))
        for id in visited
        for to, exit in surroundings.exits(episode, id).items()
    ]
    heard_of = list(dict.fromkeys(way.end for way in ways if way.end not in visited))
    return Chart(visited, heard_of, ways)
