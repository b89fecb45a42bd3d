"""All that a hero could be told without a roll or a clue being given away, a sentence at a time."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from games.adventure.pack.entities import Detail
from games.adventure.world import entities, surroundings
from games.adventure.world.passages import mark_of, sentences_of
from games.adventure.world.state import Episode, Hero
from games.text import capitalised


class Known(NamedTuple):
    sort: Literal["detail", "sight", "hearsay", "truth"]
    text: str
    # What a question is compared with.
    cues: Sequence[str]
    # The entity that it is about, if any.
    subject: str = ""

    @property
    def key(self) -> str:
        return mark_of(self.text)


def as_cue(text: str) -> str:
    return text.replace("{hero}", "you").replace("{ship}", "ship")


def _details(episode: Episode, details: Sequence[Detail], subject: str = "") -> Iterator[Known]:
    for detail in details:
        if episode.holds(detail.when):
            yield Known("detail", detail.answer, detail.asks, subject)


def _sights(passage: str, subject: str = "", name: str = "") -> Iterator[Known]:
    """A thing's own passage calls it “it”, so its name is put with each sentence."""
    for sentence in sentences_of(passage):
        yield Known("sight", sentence, [as_cue(f"{name}: {sentence}" if name else sentence)], subject)


def _hearsay(episode: Episode) -> Iterator[Known]:
    story = episode.story
    for sentence in (*sentences_of(story.hook), *sentences_of(story.stakes), *surroundings.clues(episode)):
        yield Known("hearsay", sentence, [as_cue(sentence)])
    for id, (person, topic) in episode.scenario.topics.items():
        for sentence in sentences_of(topic.answer) if id in episode.facts else ():
            name = capitalised(story.people[person].name)
            yield Known("hearsay", f"You have this from {name}: {sentence}", [as_cue(sentence)])


def outcomes_at(episode: Episode, place: str) -> Iterator[str]:
    for id, obstacle in episode.story.obstacles.items():
        if place in obstacle.at and f"tried {id}" in episode.facts:
            yield obstacle.success if id in episode.facts else obstacle.failure
    yield from (
        each.text for id, each in episode.story.choices.items() if place in each.at and id in episode.facts
    )


def in_the_story(episode: Episode) -> list[Known]:
    """What holds wherever the crew are, and before they have set out."""
    return [*_details(episode, episode.story.details), *_hearsay(episode)]


def within_reach(episode: Episode, hero: Hero) -> list[Known]:
    place = episode.place_of(hero)
    known = [
        Known("truth", truth.text, [truth.question or truth.text], truth.subject)
        for truth in episode.world.truths[::-1]
        if truth.place == place or truth.source != "oracle"
    ]
    known += _details(episode, episode.scenario.places[place].details)
    known += _sights(surroundings.description(episode, True, place))
    for id, obstacle in surroundings.obstacles(episode, place).items():
        known += _sights(obstacle.prompt) if id in episode.story.obstacles else ()
    for passage in outcomes_at(episode, place):
        known += _sights(passage)
    for thing in entities.things_at(episode, place):
        if thing.written:
            known += _details(episode, thing.written.details, thing.id)
            if thing.id in episode.facts or not thing.written.then:
                known += _sights(thing.written.look, thing.id, thing.name)
    for id, person in surroundings.people(episode, place).items():
        known += _sights(person.look, id, person.name)
    return [*known, *in_the_story(episode)]
