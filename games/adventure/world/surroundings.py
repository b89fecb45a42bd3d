"""What is around the crew, given the facts so far. Nothing here changes anything."""

from collections import deque
from collections.abc import Mapping
from typing import TypeVar

from games.adventure.pack.entities import Exit, Person, Thing, Topic
from games.adventure.pack.fields import ANYWHERE
from games.adventure.pack.logic import read_condition, read_effect
from games.adventure.pack.scenario import CLOSER, INTERLUDE
from games.adventure.pack.story import Choice, Obstacle
from games.adventure.world.state import Episode

Part = TypeVar("Part", Thing, Person, Obstacle, Choice)


def _present(episode: Episode, parts: Mapping[str, Part], place: str | None) -> dict[str, Part]:
    place = place or episode.place
    return {
        id: part
        for id, part in parts.items()
        if (place in part.at or (ANYWHERE in part.at and place != INTERLUDE)) and episode.holds(part.when)
    }


def things(episode: Episode, place: str | None = None) -> dict[str, Thing]:
    return _present(episode, episode.story.things, place)


def people(episode: Episode, place: str | None = None) -> dict[str, Person]:
    return _present(episode, episode.story.people, place)


def topics(episode: Episode, person: Person) -> dict[str, Topic]:
    return {id: topic for id, topic in person.topics.items() if episode.holds(topic.when)}


def obstacles(episode: Episode, place: str | None = None) -> dict[str, Obstacle]:
    """Those that are still to be tried."""
    there = episode.scenario.obstacles_at[place or episode.place]
    return {
        id: obstacle
        for id, obstacle in _present(episode, there, place).items()
        if f"tried {id}" not in episode.facts
        and (obstacle.stage == "last chance") == episode.is_late
        and not (id.startswith(CLOSER) and _teaches_nothing(episode, obstacle))
    }


def _teaches_nothing(episode: Episode, obstacle: Obstacle) -> bool:
    effects = [read_effect(effect) for effect in obstacle.on_success]
    return bool(effects) and all(verb in ("learn", "set") and id in episode.facts for verb, id in effects)


def urgent_obstacle(episode: Episode, place: str | None = None) -> str | None:
    return next((id for id, each in obstacles(episode, place).items() if each.urgent or each.stage), None)


def choices(episode: Episode, place: str | None = None) -> dict[str, Choice]:
    every = episode.story.choices
    settled = {choice.group for id, choice in every.items() if choice.group and id in episode.facts}
    return {
        id: choice
        for id, choice in _present(episode, every, place).items()
        if id not in episode.facts and choice.group not in settled
    }


def must_choose(episode: Episode) -> bool:
    return any(choice.urgent for choice in choices(episode).values())


def exits(episode: Episode, place: str | None = None) -> dict[str, Exit]:
    """Those that can be seen, by where they lead. Of two to one place, an open one is preferred."""
    seen: dict[str, Exit] = {}
    for exit in episode.scenario.places[place or episode.place].exits:
        is_better = exit.to not in seen or not episode.holds(seen[exit.to].needs)
        if is_better and episode.holds(exit.when):
            seen[exit.to] = exit
    return seen


def routes(episode: Episode) -> dict[str, list[Exit]]:
    """The shortest open way to each place, through places that the crew already know. Nearest first."""
    found: dict[str, list[Exit]] = {episode.place: []}
    frontier = deque([episode.place])
    while frontier:
        place = frontier.popleft()
        for to, exit in exits(episode, place).items():
            if to not in found and episode.holds(exit.needs):
                found[to] = [*found[place], exit]
                if to in episode.facts:
                    frontier.append(to)
    del found[episode.place]
    return found


def holds_finale(episode: Episode, place: str) -> bool:
    return any(obstacle.stage for obstacle in obstacles(episode, place).values())


def aim(episode: Episode) -> str:
    if episode.place == INTERLUDE or episode.is_late:
        return ""
    for each in episode.story.aims:
        if not each.until or not episode.holds(each.until):
            return each.text + _tally(episode, each.until)
    return ""


def _tally(episode: Episode, conditions: list[str]) -> str:
    """How far the crew have got with an aim that takes several things."""
    for least, terms in map(read_condition, conditions):
        count = sum((term.fact in episode.facts) == term.wanted for term in terms)
        if 0 < count < least:
            return f" ({count} of {least} so far)"
    return ""


def clues(episode: Episode) -> list[str]:
    return [text for id, text in episode.story.clues.items() if id in episode.facts]


def description(episode: Episode, in_full: bool) -> str:
    place = episode.scenario.places[episode.place]
    changes = [change.text for change in place.changes if episode.holds(change.when)]
    return " ".join([place.first if in_full else place.again or "", *changes]).strip()


def stops_crew(episode: Episode, place: str) -> bool:
    return bool(urgent_obstacle(episode, place)) or any(
        each.urgent for each in choices(episode, place).values()
    )


def warning_for(episode: Episode, to: str) -> str:
    """What the crew should know before they go there, if anything."""
    route = routes(episode).get(to)
    if route is None:
        return ""
    stops = [episode.place, *(exit.to for exit in route)]
    untaken = [
        exit for at, exit in zip(stops, route, strict=False) if f"from {at} to {exit.to}" not in episode.facts
    ]
    if holds_finale(episode, to):
        return "That begins the finale."
    if any("delay" in exit.then for exit in untaken):
        return "It takes time: the villain's clock will advance."
    has_way_back = any(exit.to in episode.facts for exit in episode.scenario.places[to].exits)
    return "" if has_way_back and not any(exit.then for exit in untaken) else "There may be no turning back."


def free_leads(episode: Episode, place: str | None = None) -> list[str]:
    """The keys of the looks, greetings and questions that would tell the crew something new."""
    keys = [
        f"look.{id}"
        for id, thing in things(episode, place).items()
        if not thing.scenery and id not in episode.facts
    ]
    for person_id, person in people(episode, place).items():
        if person_id not in episode.facts:
            keys.append(f"talk.{person_id}")
        for id, topic in topics(episode, person).items():
            if id not in episode.facts and episode.holds(topic.needs):
                keys.append(f"ask.{id}")
    return keys


def has_leads(episode: Episode, place: str) -> bool:
    if place not in episode.facts or free_leads(episode, place):
        return True
    return any(id in episode.story.obstacles for id in obstacles(episode, place))
