"""What is around the crew, given the facts so far. Nothing here changes anything."""

from collections import deque
from collections.abc import Mapping, Sequence
from typing import TypeVar

from games.adventure.pack.entities import Exit, Person, Thing, Topic
from games.adventure.pack.fields import ANYWHERE
from games.adventure.pack.logic import LATE, hold, read_condition, read_effect
from games.adventure.pack.scenario import CLOSER, INTERLUDE
from games.adventure.pack.story import Choice, Obstacle
from games.adventure.world.state import Episode

ATTITUDES = ("hostile", "wary", "friendly")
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


def unmade_choices(episode: Episode) -> dict[str, Choice]:
    """Anywhere, open or not. To make one of a group is to give up the others."""
    every = episode.story.choices
    settled = {choice.group for id, choice in every.items() if choice.group and id in episode.facts}
    return {id: each for id, each in every.items() if id not in episode.facts and each.group not in settled}


def choices(episode: Episode, place: str | None = None) -> dict[str, Choice]:
    here = _present(episode, unmade_choices(episode), place)
    return {id: choice for id, choice in here.items() if not _is_overtaken(episode, choice)}


def _is_overtaken(episode: Episode, choice: Choice) -> bool:
    """Once the clock is full, a choice that was written for the finale would promise what can't be had."""
    if not episode.is_late:
        return False
    last = {id for id, each in episode.story.obstacles.items() if each.stage == "last chance"}
    return {LATE, *last}.isdisjoint(
        term.id for each in choice.when for term in read_condition(each).terms if term.wanted
    )


def must_choose(episode: Episode, place: str | None = None) -> bool:
    return any(choice.urgent for choice in choices(episode, place).values())


def exits(episode: Episode, place: str | None = None) -> dict[str, Exit]:
    """Those that can be seen, by where they lead. Of two to one place, an open one is preferred."""
    seen: dict[str, Exit] = {}
    for exit in episode.scenario.places[place or episode.place].exits:
        is_better = exit.to not in seen or not episode.holds(seen[exit.to].needs)
        if is_better and episode.holds(exit.when):
            seen[exit.to] = exit
    return seen


def routes(episode: Episode, origin: str | None = None) -> dict[str, list[Exit]]:
    """The shortest open way to each place, through places that the crew already know. Nearest first."""
    origin = origin or episode.place
    found: dict[str, list[Exit]] = {origin: []}
    frontier = deque([origin])
    while frontier:
        place = frontier.popleft()
        for to, exit in exits(episode, place).items():
            if to not in found and episode.holds(exit.needs):
                found[to] = [*found[place], exit]
                if to in episode.facts:
                    frontier.append(to)
    del found[origin]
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


def description(episode: Episode, in_full: bool, id: str | None = None) -> str:
    place = episode.scenario.places[id or episode.place]
    changes = [change.text for change in place.changes if episode.holds(change.when)]
    return " ".join([place.first if in_full else place.again or "", *changes]).strip()


def stops_crew(episode: Episode, place: str) -> bool:
    return bool(urgent_obstacle(episode, place)) or any(
        each.urgent for each in choices(episode, place).values()
    )


def has_way_back(episode: Episode, origin: str, to: str) -> bool:
    """As things stand, and with no finale to keep them there."""
    return not holds_finale(episode, to) and origin in routes(episode, to)


def warning_for(episode: Episode, origin: str, to: str) -> str:
    """What the crew should know before they go there, if anything."""
    route = routes(episode, origin).get(to)
    if route is None:
        return ""
    stops = [origin, *(exit.to for exit in route)]
    untaken = [
        exit for at, exit in zip(stops, route, strict=False) if f"from {at} to {exit.to}" not in episode.facts
    ]
    effects = {read_effect(effect).verb for exit in untaken for effect in exit.then}
    if holds_finale(episode, to):
        return "That begins the finale."
    if "delay" in effects:
        return "It takes time: the villain's clock will advance."
    is_harmless = effects <= {"set", "learn"}
    return "" if is_harmless and has_way_back(episode, origin, to) else "There may be no turning back."


def attitude_of(episode: Episode, person: str) -> str:
    return next((each for each in ATTITUDES if f"{each} {person}" in episode.facts), "wary")


def free_steps_to(episode: Episode, place: str, conditions: Sequence[str]) -> list[str] | None:
    """The things to look at and topics to raise there, for the conditions to hold.

    None if that won't do it.
    """
    free = {id for id, thing in things(episode, place).items() if is_mere_knowledge(thing.then)}
    for person in people(episode, place).values():
        free |= {
            id
            for id, topic in topics(episode, person).items()
            if episode.holds(topic.needs) and is_mere_knowledge(topic.then)
        }
    steps = []
    for condition in (each for each in conditions if not episode.holds([each])):
        wanted = [term.fact for term in read_condition(condition).terms if term.wanted and term.fact in free]
        steps += wanted[:1]
    return steps if hold(conditions, {*episode.facts, *steps}) else None


def is_mere_knowledge(effects: Sequence[str]) -> bool:
    return all(read_effect(effect).verb in ("learn", "set", "weakness") for effect in effects)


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


def is_on_offer(episode: Episode, place: str, id: str) -> bool:
    """Of an obstacle or a choice: whether it is open there, or waits only for a look or a question."""
    if id in obstacles(episode, place) or id in choices(episode, place):
        return True
    part = episode.story.choices.get(id) or episode.story.obstacles[id]
    is_over = id in episode.facts or f"tried {id}" in episode.facts
    return not is_over and place in part.at and bool(free_steps_to(episode, place, part.when))
