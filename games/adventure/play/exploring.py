"""What the crew may do without a roll: look, talk, ask, walk, choose and wait."""

import re

from games.adventure.pack.general import general
from games.adventure.play import effects, endings, flow
from games.adventure.telling import facts
from games.adventure.telling.referee import EpisodeReferee, fill
from games.adventure.world import surroundings
from games.adventure.world.state import WALKED_AWAY, Episode, Query
from games.text import capitalised
from games.turns import Event

HAGGLED = "_haggled"


def look(referee: EpisodeReferee, id: str) -> None:
    thing = referee.state.story.things[id]
    referee.read(thing.look)
    effects.once(referee, id, thing.then)
    flow.carry_on(referee)


def look_at_person(referee: EpisodeReferee, id: str) -> None:
    referee.read(referee.state.story.people[id].look)
    flow.carry_on(referee)


def look_around(referee: EpisodeReferee) -> None:
    referee.read(surroundings.description(referee.state, in_full=True))
    flow.carry_on(referee)


def _turn_to(referee: EpisodeReferee, id: str) -> None:
    episode = referee.state
    episode.talking_to = id
    if id not in episode.facts:
        episode.facts.add(id)
        referee.report(facts.PersonMet(name=episode.story.people[id].name))


def looks_of_those_met(episode: Episode, events: list[Event]) -> dict[str, str]:
    """By name, how each person looks whom the crew first met in these events."""
    met = {event.fact["name"] for event in events if event.fact and event.fact["fact"] == facts.PersonMet.TAG}
    people = [person for person in episode.story.people.values() if person.name in met]
    return {capitalised(person.name): fill(episode, person.look) for person in people}


def _say(referee: EpisodeReferee, speaker: str, text: str) -> None:
    """Bare speech is given its speaker, as several people may be there."""
    name = referee.state.story.people[speaker].name
    is_attributed = not text.startswith("“") or name.split()[-1] in re.sub("“[^”]*”", "", text)
    referee.read(text if is_attributed else f"{capitalised(name)}: {text}")


def talk(referee: EpisodeReferee, id: str) -> None:
    episode = referee.state
    person, is_stranger = episode.story.people[id], id not in episode.facts
    _turn_to(referee, id)
    if is_stranger:
        referee.read(f"{person.look} {person.greeting}")
    else:
        referee.read(f"You have {person.name}'s attention.")
    flow.carry_on(referee)


def ask(referee: EpisodeReferee, id: str) -> None:
    episode = referee.state
    person_id, topic = episode.scenario.topics[id]
    _turn_to(referee, person_id)
    if episode.holds(topic.needs):
        _say(referee, person_id, topic.answer)
        effects.once(referee, id, topic.then)
    else:
        _say(referee, person_id, topic.refuses or referee.dice.pick(episode.story.people[person_id].unknown))
        episode.facts.add(f"refused {id}")
    flow.carry_on(referee)


def ask_their_want(referee: EpisodeReferee, id: str) -> None:
    _turn_to(referee, id)
    _say(referee, id, referee.state.story.people[id].want)
    flow.carry_on(referee)


def ask_in_vain(referee: EpisodeReferee, id: str) -> None:
    _turn_to(referee, id)
    _say(referee, id, referee.dice.pick(referee.state.story.people[id].unknown))
    flow.carry_on(referee)


def menace(referee: EpisodeReferee, id: str) -> None:
    name = referee.state.story.people[id].name
    referee.read(f"{{hero}} is stopped before real harm is done, but {name} will not forget it.")
    effects.apply(referee, [f"cool {id}", f"cool {id}"])
    flow.carry_on(referee)


def go(referee: EpisodeReferee, to: str) -> None:
    """Known places are passed through without a word, unless something there or on the way stops the crew."""
    episode = referee.state
    route = surroundings.routes(episode).get(to)
    if route is None:
        referee.read(surroundings.exits(episode)[to].shut or "That way is shut, for now.")
        episode.facts.add(f"barred {to}")
        return flow.carry_on(referee)
    origin = episode.place
    for exit in route:
        if (passage := f"from {origin} to {exit.to}") not in episode.facts:
            referee.read(exit.text)
            effects.once(referee, passage, exit.then)
        if episode.bound_for or episode.is_late or exit.to == to or surroundings.stops_crew(episode, exit.to):
            break
        origin = exit.to
    if not episode.is_late:
        episode.bound_for = episode.bound_for or exit.to
    return flow.turn_away(referee)


def choose(referee: EpisodeReferee, id: str) -> None:
    episode = referee.state
    choice = episode.story.choices[id]
    referee.report(facts.ChoiceMade(choice=choice.label))
    referee.read(choice.text)
    effects.once(referee, id, choice.then)
    flow.carry_on(referee)


def wait(referee: EpisodeReferee) -> None:
    referee.read(referee.dice.pick(general().waits))
    effects.tick(referee, 1)
    flow.carry_on(referee)


def review(referee: EpisodeReferee) -> None:
    episode = referee.state
    leads = [
        episode.scenario.places[place].name
        for place in surroundings.routes(episode)
        if surroundings.has_leads(episode, place)
    ]
    referee.report(
        facts.Reviewed(aim=surroundings.aim(episode), clues=surroundings.clues(episode), leads=leads)
    )
    flow.carry_on(referee)


def haggle(referee: EpisodeReferee) -> None:
    story = referee.state.story
    if HAGGLED in referee.state.facts or not story.haggle:
        referee.read("The terms are what they are. You can take them, or walk away.")
    else:
        referee.read(story.haggle)
        effects.once(referee, HAGGLED, story.on_haggle)
    flow.carry_on(referee)


def put_query(referee: EpisodeReferee, question: str, *keys: str, is_open: bool = False) -> None:
    referee.state.query = Query(question=question, keys=list(keys), is_open=is_open and len(keys) > 1)
    referee.state.decision += 1


def think_of_leaving(referee: EpisodeReferee) -> None:
    put_query(referee, "You can walk away. It ends the episode for the whole crew.", "quit")


def walk_away(referee: EpisodeReferee) -> None:
    """One player can't throw away everyone's evening."""
    episode, hero = referee.state, referee.actor
    assert hero
    is_seconded = episode.query is not None and episode.query.first_to_agree not in (0, hero.player)
    if is_seconded or len(episode.crew) == 1:
        return endings.end(referee, WALKED_AWAY)
    question = "One of you wants to walk away. It ends the episode if a second agrees."
    episode.query = Query(question=question, keys=["quit"], first_to_agree=hero.player)
    episode.decision += 1
    return None
