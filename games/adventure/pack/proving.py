"""What can be proved of a story before it is played."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from pydantic import BaseModel

from games.adventure.pack.fields import ANYWHERE
from games.adventure.pack.logic import (
    LATE,
    OF_OBSTACLES,
    OF_PEOPLE,
    VERBS,
    could_hold,
    read_condition,
    read_effect,
)
from games.adventure.pack.story import Story
from games.text import closest, counted, listed

ROUTES_TO_A_CLUE = 3
Path = tuple[str | int, ...]
_CONDITIONS = ("when", "needs", "until")
_EFFECTS = ("then", "on_success", "on_failure", "on_great", "on_peace", "on_haggle")


class Fault(NamedTuple):
    path: Path
    problem: str


class _Step(NamedTuple):
    """Something that can happen: where, on what conditions, and the facts that it adds."""

    path: Path
    at: Sequence[str]
    conditions: Sequence[str]
    adds: Sequence[str]


def faults_of(story: Story) -> list[Fault]:
    """What can be reached is worked out only once every name is known to be right."""
    faults = [*_faults_of_ids(story), *_faults_of_names(story), *_faults_of_links(story)]
    faults += _faults_of_order(story)
    return faults or list(_faults_of_reach(story))


def _values(value: object, path: Path = ()) -> Iterator[tuple[Path, str]]:
    """Every condition, effect and place that is named, with its path."""
    if isinstance(value, BaseModel):
        value = vars(value)
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from _values(inner, (*path, key))
    elif isinstance(value, list):
        for index, inner in enumerate(value):
            if not isinstance(inner, str):
                yield from _values(inner, (*path, index))
            elif path[-1] in (*_CONDITIONS, *_EFFECTS, "at"):
                yield path, inner
    elif isinstance(value, str) and (path == ("start",) or (path[-1] == "to" and path[0] == "places")):
        yield path, value


def _ids(story: Story) -> Iterator[tuple[Path, str]]:
    for table in ("places", "clues", "people", "things", "obstacles", "choices"):
        yield from (((table, id), id) for id in getattr(story, table))
    for person_id, person in story.people.items():
        yield from ((("people", person_id, "topics", id), id) for id in person.topics)


def _flags(story: Story) -> set[str]:
    effects = [read_effect(text) for path, text in _values(story) if path[-1] in _EFFECTS]
    return {id for verb, id in effects if verb == "set"}.union(*story.draws)


def _faults_of_ids(story: Story) -> Iterator[Fault]:
    seen, flags = {LATE: "the full clock", ANYWHERE: "any place"}, _flags(story)
    for path, id in _ids(story):
        if id in seen or id in flags:
            yield Fault(path, f"the id “{id}” is also used for {seen.get(id, 'a flag')}")
        seen[id] = f"one of the {path[-2]}"
    if LATE in flags:
        yield Fault(("front",), f"“{LATE}” is set by the clock alone")


def _faults_of_names(story: Story) -> Iterator[Fault]:
    known = {
        "place": list(story.places),
        "clue": list(story.clues),
        "person": list(story.people),
        "obstacle": list(story.obstacles),
        "fact that is ever set": [LATE, *(id for _, id in _ids(story)), *_flags(story)],
    }
    kinds = (
        {"": "fact that is ever set"}
        | dict.fromkeys(OF_OBSTACLES, "obstacle")
        | dict.fromkeys(OF_PEOPLE, "person")
    )
    for path, text in _values(story):
        if path[0] in ("villain", "debt"):
            if text != ANYWHERE:
                yield Fault(path, "a scene that returns opens another story, so it can't use this one's ids")
            continue
        if path[-1] in _CONDITIONS:
            named = [(kinds[term.adjective], term.id) for term in read_condition(text).terms]
        elif path[-1] in _EFFECTS:
            named = [(VERBS[read_effect(text).verb], read_effect(text).id)]
        else:
            named = [] if (path[-1], text) == ("at", ANYWHERE) else [("place", text)]
        for kind, id in named:
            if kind in known and id not in known[kind]:
                yield _unknown(path, kind, id, known[kind])


def _unknown(path: Path, kind: str, id: str, known: Iterable[str]) -> Fault:
    near = closest(id, known)
    hint = f". Did you mean {listed(near, 'or')}" if near else ""
    return Fault(path, f"there is no {kind} called “{id}”{hint}")


def _faults_of_links(story: Story) -> Iterator[Fault]:
    """Of the ids that things and people have for each other."""
    deeds = [*story.obstacles, *story.choices]
    for id, thing in story.things.items():
        if thing.holder and thing.holder not in story.people:
            yield _unknown(("things", id, "holder"), "person", thing.holder, story.people)
        for started in thing.starts.values():
            if started not in deeds:
                yield _unknown(("things", id, "starts"), "obstacle or choice", started, deeds)
        for verb in thing.does.keys() & thing.refuses.keys():
            yield Fault(("things", id, "refuses"), f"“{verb}” is in `does` too. Keep one")
    for id, person in story.people.items():
        for shown in person.shown.keys() - story.things.keys():
            yield _unknown(("people", id, "shown"), "thing", shown, story.things)


def _faults_of_order(story: Story) -> Iterator[Fault]:
    steps = [step.at for step in story.front]
    if steps != sorted(set(steps)):
        yield Fault(("front",), "each step must be `at` a later count than the one before")
    *earlier, last = story.endings
    if story.endings[last].when:
        yield Fault(("endings", last), "the last ending must have no `when`, so that every episode has one")
    for id in earlier:
        if not story.endings[id].when:
            yield Fault(("endings", id), "this has no `when`, so the endings after it can't be reached")


def _facts_from(*effects: Sequence[str]) -> list[str]:
    prefixes = {"set": "", "learn": "", "go": "", "warm": "friendly ", "cool": "hostile "}
    read = [read_effect(text) for texts in effects for text in texts]
    return [prefixes[verb] + id for verb, id in read if verb in prefixes]


def _steps(story: Story) -> Iterator[_Step]:
    always = [story.start, LATE, *(flag for flags in story.draws for flag in flags)]
    always += [f"{person.attitude} {id}" for id, person in story.people.items()]
    yield _Step((), [], [], always + _facts_from(story.on_haggle, *(step.then for step in story.front)))
    for id, place in story.places.items():
        yield _Step(("places", id), [id], [], _facts_from(place.then))
        for exit in place.exits:
            yield _Step((), [id], [*exit.when, *exit.needs], [exit.to, *_facts_from(exit.then)])
    for id, thing in story.things.items():
        rolled = (thing.closer.on_success, thing.closer.on_failure) if thing.closer else ()
        effects = _facts_from(thing.then, *rolled, *(handling.then for handling in thing.does.values()))
        yield _Step(("things", id), thing.at, thing.when, [id, *effects])
    for id, person in story.people.items():
        swayed = [f"{each} {id}" for each in OF_PEOPLE] if person.won_over and person.put_off else []
        yield _Step(("people", id), person.at, person.when, [id, *swayed])
        for topic_id, topic in person.topics.items():
            conditions = [*person.when, *topic.when, *topic.needs]
            path = ("people", id, "topics", topic_id)
            yield _Step(path, person.at, conditions, [topic_id, *_facts_from(topic.then)])
    for id, choice in story.choices.items():
        yield _Step(("choices", id), choice.at, choice.when, [id, *_facts_from(choice.then)])
    for id, each in story.obstacles.items():
        effects = _facts_from(each.on_success, each.on_failure, each.on_great, each.on_peace)
        yield _Step(("obstacles", id), each.at, each.when, [id, f"failed {id}", f"tried {id}", *effects])
        for way in each.ways:
            yield _Step((), each.at, [*each.when, *way.when], _facts_from(way.on_success))


def _can_happen(step: _Step, facts: set[str]) -> bool:
    is_reached = not step.at or ANYWHERE in step.at or not facts.isdisjoint(step.at)
    return is_reached and could_hold(step.conditions, facts)


def _reachable(steps: Sequence[_Step], without: str = "") -> set[str]:
    facts: set[str] = set()
    while happening := [step for step in steps if _can_happen(step, facts)]:
        facts.update(fact for step in happening for fact in step.adds if fact != without)
        done = set(map(id, happening))
        steps = [step for step in steps if id(step) not in done]
    return facts


def _faults_of_reach(story: Story) -> Iterator[Fault]:
    steps = list(_steps(story))
    facts = _reachable(steps)
    for step in steps:
        if step.path and not _can_happen(step, facts):
            yield Fault(step.path, "the crew can never reach this")
    for id in story.clues:
        if id not in facts:
            yield Fault(("clues", id), "this is never learned")
    for id, ending in story.endings.items():
        if not could_hold(ending.when, facts):
            yield Fault(("endings", id), "the crew can never reach this")
    if not _has_good_ending(story, facts):
        yield Fault(("endings",), "no good ending can be reached")
        return
    places: dict[str, set[str]] = defaultdict(set)
    for step in steps:
        for fact in step.adds:
            places[fact].update(step.at or story.places)
    for id in story.clues:
        is_scarce = len(places[id]) < ROUTES_TO_A_CLUE and ANYWHERE not in places[id]
        if is_scarce and not _has_good_ending(story, _reachable(steps, without=id)):
            found = counted(len(places[id]), "place")
            yield Fault(("clues", id), f"every good ending needs this, and it is found in {found}, not three")


def _has_good_ending(story: Story, facts: set[str]) -> bool:
    return any(ending.kind == "good" and could_hold(ending.when, facts) for ending in story.endings.values())
