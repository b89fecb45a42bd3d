"""What a player's words might mean in this scene."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from games.adventure.pack.scenario import SWAY, general_ways
from games.adventure.pack.story import Obstacle
from games.adventure.play import flow
from games.adventure.understanding.wording import names_of
from games.adventure.world import surroundings
from games.adventure.world.state import Episode
from games.operation_future.rules.skills import STARTER_SKILLS

# The plain acts that are moves, by their keys.
PLAIN = {"around": "look", "review": "recap", "wait": "wait", "leaving": "refuse", "haggle": "haggle"}
PLAIN |= {"assist": "assist", "agree": "accept"}
IDLE = ("colour", "chatter")
_WANTS = ("what do you want", "what do you need", "what are you hoping for", "how can we help you")
_SWAYING = ("persuade", "charm", "bribe", "threaten", "flatter", "befriend")


class Reading(NamedTuple):
    """Something that could be meant. Its key is a move's, or one that answering.py knows."""

    key: str
    # What a player might type for it.
    phrases: Sequence[str] = ()
    names: Sequence[str] = ()
    # The kinds of act that suggest it.
    kinds: Sequence[str] = ()
    # Its circumstances, such as being the obstacle in hand.
    leans: Sequence[str] = ()
    # What the story says of it, which has other words for the same things.
    prose: Sequence[str] = ()
    # For an obstacle, one of its written ways.
    way: int | None = None

    @property
    def verb(self) -> str:
        return self.key.partition(".")[0]

    @property
    def id(self) -> str:
        return self.key.partition(".")[2]

    @property
    def weighed_as(self) -> str:
        if self.way is not None:
            return "way"
        return "plain" if self.key in PLAIN else self.verb


def _prose(*texts: str | None) -> list[str]:
    return [
        text.replace("{hero} ", "").replace("{hero}", "me").replace("{ship}", "ship")
        for text in texts
        if text
    ]


def _attention(episode: Episode, person: str, to_whom: str) -> list[str]:
    if to_whom:
        return ["addressed" if person == to_whom else "another is addressed"]
    if person == episode.talking_to:
        return ["last spoken to"]
    return ["is everywhere"] if len(episode.story.people[person].at) > 2 else []


def _of_people(episode: Episode, to_whom: str) -> Iterator[Reading]:
    here = surroundings.people(episode)
    for id, person in here.items():
        names, leans = names_of(person), _attention(episode, id, to_whom)
        looks = [f"look at {name}" for name in names[:4]]
        yield Reading(f"study.{id}", looks, names, ["examine"], leans, _prose(person.look))
        greetings = [*(f"talk to {name}" for name in names[:4]), "say hello", "who are you"]
        yield Reading(f"talk.{id}", greetings, names, ["greet"], leans)
        yield Reading(f"want.{id}", _WANTS, names, ["ask"], leans, _prose(person.want))
        yield Reading(f"else.{id}", (), names, ["ask"], leans)
        for topic_id, topic in surroundings.topics(episode, person).items():
            yield Reading(
                f"ask.{topic_id}", [topic.label, *topic.asks], names, ["ask"], leans, _prose(topic.answer)
            )
    if not here:
        yield Reading("else.", kinds=["ask"])


def _of_places(episode: Episode) -> Iterator[Reading]:
    near, with_the_crew = surroundings.exits(episode), surroundings.people(episode)
    for to in {**near, **surroundings.routes(episode)}:
        place, exit = episode.scenario.places[to], near.get(to)
        names = [place.name, *place.words, *(exit.words if exit else ())]
        for id, person in surroundings.people(episode, to).items():  # “Let's go and see the Duke.”
            names += [] if id in with_the_crew else names_of(person)[:4]
        phrases = [f"go to {name}" for name in names] + ([exit.label] if exit and exit.label else [])
        leans = [] if exit and flow.may_turn_away(episode) else ["out of the way"]
        yield Reading(
            f"go.{to}",
            phrases,
            names,
            ["go"],
            leans,
            _prose(exit.text if exit else None, place.again, place.first),
        )


def _of_an_obstacle(episode: Episode, id: str, obstacle: Obstacle) -> Iterator[Reading]:
    leans = ["in hand"] if id == episode.facing else []
    if id not in episode.story.obstacles and id != episode.facing:
        leans.append("side roll")
    for index, way in enumerate(obstacle.ways):
        if episode.holds(way.when):
            prose = _prose(way.success, way.failure, way.deed)
            yield Reading(
                f"face.{id}", [way.label, *way.tries], obstacle.words, way.skills, leans, prose, index
            )
    phrases, kinds = [obstacle.name], STARTER_SKILLS
    if id.startswith(SWAY):
        phrases += [f"{deed} {obstacle.words[0]}" for deed in _SWAYING]
        kinds = ["Diplomacy", "Command", "Deception", "Streetwise"]
    elif id != episode.facing:
        kinds = [skill for way in (*obstacle.ways, *general_ways(obstacle)) for skill in way.skills]
    yield Reading(f"face.{id}", phrases, obstacle.words, kinds, leans, _prose(obstacle.prompt))


def possible(episode: Episode, to_whom: str) -> list[Reading]:
    readings = [*_of_people(episode, to_whom), *_of_places(episode)]
    is_free = flow.may_turn_away(episode)
    for id, obstacle in (
        surroundings.obstacles(episode) if is_free else {episode.facing: episode.obstacle}
    ).items():
        readings += _of_an_obstacle(episode, id, obstacle)
    for id, thing in surroundings.things(episode).items():
        names = [thing.name, *thing.words]
        looks, kinds = [f"look at {name}" for name in names], ["examine", "Investigation", "Sensors"]
        readings.append(Reading(f"look.{id}", looks, names, kinds, prose=_prose(thing.look)))
    for id, choice in surroundings.choices(episode).items():
        leans, prose = ["urgent"] if choice.urgent else [], _prose(choice.means, choice.text)
        readings.append(Reading(f"choose.{id}", [choice.label, *choice.tries], leans=leans, prose=prose))
    readings += [Reading(key, kinds=[kind]) for key, kind in PLAIN.items()]
    readings += [Reading("nothing", kinds=["examine"]), Reading("nowhere", kinds=["go"])]
    readings += [Reading(key, kinds=[key]) for key in IDLE]
    if is_free:
        readings.append(Reading("prepare", kinds=STARTER_SKILLS))
    return readings
