"""What the crew may do without a roll: look, talk, ask, walk, choose and wait."""

import re

from games.operation_future.adventure import effects, endings, facts, flow, surroundings
from games.operation_future.adventure.general import general
from games.operation_future.adventure.narrator import Narrator, fill
from games.operation_future.adventure.state import WALKED_AWAY, Episode, Query
from games.text import capitalised
from games.turns import Event

HAGGLED = "_haggled"


def look(narrator: Narrator, id: str) -> None:
    thing = narrator.episode.story.things[id]
    narrator.read(thing.look)
    effects.once(narrator, id, thing.then)
    flow.carry_on(narrator)


def look_at_person(narrator: Narrator, id: str) -> None:
    narrator.read(narrator.episode.story.people[id].look)
    flow.carry_on(narrator)


def look_around(narrator: Narrator) -> None:
    narrator.read(surroundings.description(narrator.episode, in_full=True))
    flow.carry_on(narrator)


def _turn_to(narrator: Narrator, id: str) -> None:
    episode = narrator.episode
    episode.talking_to = id
    if id not in episode.facts:
        episode.facts.add(id)
        narrator.report(facts.PersonMet(name=episode.story.people[id].name))


def looks_of_those_met(episode: Episode, events: list[Event]) -> dict[str, str]:
    """By name, how each person looks whom the crew first met in these events."""
    met = {event.fact["name"] for event in events if event.fact and event.fact["fact"] == facts.PersonMet.TAG}
    people = [person for person in episode.story.people.values() if person.name in met]
    return {capitalised(person.name): fill(episode, person.look) for person in people}


def _say(narrator: Narrator, speaker: str, text: str) -> None:
    """Bare speech is given its speaker, as several people may be there."""
    name = narrator.episode.story.people[speaker].name
    is_attributed = not text.startswith("“") or name.split()[-1] in re.sub("“[^”]*”", "", text)
    narrator.read(text if is_attributed else f"{capitalised(name)}: {text}")


def talk(narrator: Narrator, id: str) -> None:
    episode = narrator.episode
    person, is_stranger = episode.story.people[id], id not in episode.facts
    _turn_to(narrator, id)
    if is_stranger:
        narrator.read(f"{person.look} {person.greeting}")
    else:
        narrator.read(f"You have {person.name}'s attention.")
    flow.carry_on(narrator)


def ask(narrator: Narrator, id: str) -> None:
    episode = narrator.episode
    person_id, topic = episode.scenario.topics[id]
    _turn_to(narrator, person_id)
    if episode.holds(topic.needs):
        _say(narrator, person_id, topic.answer)
        effects.once(narrator, id, topic.then)
    else:
        _say(
            narrator, person_id, topic.refuses or narrator.dice.pick(episode.story.people[person_id].unknown)
        )
        episode.facts.add(f"refused {id}")
    flow.carry_on(narrator)


def ask_their_want(narrator: Narrator, id: str) -> None:
    _turn_to(narrator, id)
    _say(narrator, id, narrator.episode.story.people[id].want)
    flow.carry_on(narrator)


def ask_in_vain(narrator: Narrator, id: str) -> None:
    _turn_to(narrator, id)
    _say(narrator, id, narrator.dice.pick(narrator.episode.story.people[id].unknown))
    flow.carry_on(narrator)


def menace(narrator: Narrator, id: str) -> None:
    name = narrator.episode.story.people[id].name
    narrator.read(f"{{hero}} is stopped before real harm is done, but {name} will not forget it.")
    effects.apply(narrator, [f"cool {id}", f"cool {id}"])
    flow.carry_on(narrator)


def go(narrator: Narrator, to: str) -> None:
    """Known places are passed through without a word, unless something there or on the way stops the crew."""
    episode = narrator.episode
    route = surroundings.routes(episode).get(to)
    if route is None:
        narrator.read(surroundings.exits(episode)[to].shut or "That way is shut, for now.")
        episode.facts.add(f"barred {to}")
        return flow.carry_on(narrator)
    origin = episode.place
    for exit in route:
        if (passage := f"from {origin} to {exit.to}") not in episode.facts:
            narrator.read(exit.text)
            effects.once(narrator, passage, exit.then)
        if episode.bound_for or episode.is_late or exit.to == to or surroundings.stops_crew(episode, exit.to):
            break
        origin = exit.to
    if not episode.is_late:
        episode.bound_for = episode.bound_for or exit.to
    return flow.turn_away(narrator)


def choose(narrator: Narrator, id: str) -> None:
    episode = narrator.episode
    choice = episode.story.choices[id]
    narrator.report(facts.ChoiceMade(choice=choice.label))
    narrator.read(choice.text)
    effects.once(narrator, id, choice.then)
    flow.carry_on(narrator)


def wait(narrator: Narrator) -> None:
    narrator.read(narrator.dice.pick(general().waits))
    effects.tick(narrator, 1)
    flow.carry_on(narrator)


def review(narrator: Narrator) -> None:
    episode = narrator.episode
    leads = [
        episode.scenario.places[place].name
        for place in surroundings.routes(episode)
        if surroundings.has_leads(episode, place)
    ]
    narrator.report(
        facts.Reviewed(aim=surroundings.aim(episode), clues=surroundings.clues(episode), leads=leads)
    )
    flow.carry_on(narrator)


def haggle(narrator: Narrator) -> None:
    story = narrator.episode.story
    if HAGGLED in narrator.episode.facts or not story.haggle:
        narrator.read("The terms are what they are. You can take them, or walk away.")
    else:
        narrator.read(story.haggle)
        effects.once(narrator, HAGGLED, story.on_haggle)
    flow.carry_on(narrator)


def put_query(narrator: Narrator, question: str, *keys: str, is_open: bool = False) -> None:
    narrator.episode.query = Query(question=question, keys=list(keys), is_open=is_open and len(keys) > 1)
    narrator.episode.decision += 1


def think_of_leaving(narrator: Narrator) -> None:
    put_query(narrator, "You can walk away. It ends the episode for the whole crew.", "quit")


def walk_away(narrator: Narrator) -> None:
    """One player can't throw away everyone's evening."""
    episode, hero = narrator.episode, narrator.actor
    assert hero
    is_seconded = episode.query is not None and episode.query.first_to_agree not in (0, hero.player)
    if is_seconded or len(episode.crew) == 1:
        return endings.end(narrator, WALKED_AWAY)
    question = "One of you wants to walk away. It ends the episode if a second agrees."
    episode.query = Query(question=question, keys=["quit"], first_to_agree=hero.player)
    episode.decision += 1
    return None
