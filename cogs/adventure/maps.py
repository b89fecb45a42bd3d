"""/adventure map."""

from cogs.adventure import map_picture
from cogs.adventure.map_picture import Link, Stop
from cogs.adventure.pictures import place_of
from cogs.common.controls import Action
from cogs.common.markup import bold, escape, fitted
from cogs.common.reply import Card, File, Reply
from cogs.common.worker import Job
from games.adventure.world.known_map import Chart, chart_of
from games.adventure.world.state import Episode
from games.text import listed

SHOW = Action("adventure.map", writes=False)


def message(episode: Episode) -> Reply:
    chart, places = chart_of(episode), episode.scenario.places
    lines = []
    for id in sorted(chart.visited, key=lambda id: id != episode.place):
        onward = [
            places[way.end].name + _note(chart, way.end, way.is_open) for way in chart.ways if way.start == id
        ]
        name = f"📍 {bold(places[id].name)}, where you are" if id == episode.place else bold(places[id].name)
        lines.append(f"{name} → {escape(listed(onward))}" if onward else name)
    card = Card("The places found so far", fitted(lines, 3_000), heading=episode.story.title)
    card.footer = "A ? is new to you, and a dotted way is shut. To go somewhere, say so with ⟦/do⟧."
    return Reply(card=card, banner=_picture(episode, chart), private=True)


def _note(chart: Chart, to: str, is_open: bool) -> str:
    if not is_open:
        return " (shut)"
    return " (new)" if to in chart.heard_of else ""


def _picture(episode: Episode, chart: Chart) -> File:
    ids = [*chart.visited, *chart.heard_of]
    stops = tuple(Stop(place_of(episode, id), id in chart.visited, id == episode.place) for id in ids)
    # One line serves both directions, and is open if either is.
    openness: dict[tuple[int, int], bool] = {}
    for way in chart.ways:
        first, second = sorted((ids.index(way.start), ids.index(way.end)))
        openness[first, second] = way.is_open or openness.get((first, second), False)
    links = tuple(Link(*ends, is_open) for ends, is_open in openness.items())
    here = episode.scenario.places[episode.place].name
    alt_text = f"A map of {listed([stop.place.name for stop in stops])}. The crew are at {here}."
    return File("map.jpg", Job(map_picture.draw, (episode.story.title, stops, links)), alt_text)
