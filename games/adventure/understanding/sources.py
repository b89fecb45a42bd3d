"""All that might be given in answer to a question, as passages to be compared with it."""

from typing import NamedTuple

from games.adventure.pack.entities import Detail, Topic
from games.adventure.understanding.language.fitness import Passage
from games.adventure.world import entities, knowledge, surroundings
from games.adventure.world.knowledge import Known, as_cue
from games.adventure.world.state import Episode, Hero


class Subject(NamedTuple):
    """One of a person's topics, or a piece of their small talk."""

    person: str
    topic: str = ""
    chat: int | None = None


class Told(NamedTuple):
    """By its key among all that is known."""

    key: str


class Seen(NamedTuple):
    entity: str
    # A tuple is compared by its values, so this keeps it apart from what is told.
    is_seen: bool = True


Source = Subject | Told | Seen


def topic(written: Topic) -> Passage:
    return Passage("topic", [written.label, *written.asks], as_cue(written.answer))


def chat(written: Detail) -> Passage:
    return Passage("chat", written.asks, as_cue(written.answer))


def look_at(name: str, look: str) -> Passage:
    return Passage("look", [f"what is {name} like", as_cue(f"{name}: {look}")], as_cue(look))


def of_a_person(episode: Episode, id: str) -> dict[Subject, Passage]:
    person = episode.story.people[id]
    found = {Subject(id, key): topic(each) for key, each in surroundings.topics(episode, person).items()}
    return found | {
        Subject(id, chat=at): chat(each) for at, each in enumerate(person.chat) if episode.holds(each.when)
    }


def of_the_known(known: list[Known]) -> dict[Source, Passage]:
    return {
        Told(each.key): Passage("sight" if each.sort == "truth" else each.sort, each.cues, as_cue(each.text))
        for each in known
    }


def of_the_scene(episode: Episode, hero: Hero) -> dict[Source, Passage]:
    """What the GM can tell. A thing's details are of it as it was found, and lapse if it is wrecked."""
    place = episode.place_of(hero)
    things = entities.things_at(episode, place)
    wrecked = {each.id for each in things if {"burning", "broken"} & {*each.standing.states}}
    known = [each for each in knowledge.within_reach(episode, hero) if each.sort != "truth"]
    found = of_the_known([each for each in known if each.sort == "detail" and each.subject not in wrecked])
    found |= of_the_known([each for each in known if each.sort != "detail" and not each.subject])
    found |= {Seen(each.id): look_at(each.name, each.written.look) for each in things if each.written}
    return found | {
        Seen(id): look_at(each.name, each.look) for id, each in surroundings.people(episode, place).items()
    }
