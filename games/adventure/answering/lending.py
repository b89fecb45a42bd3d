"""Being asked for a thing. People lend what the story doesn't need them to keep."""

from games.adventure.answering import handling, talking
from games.adventure.intents import Borrow, Handle
from games.adventure.play import changing, reactions
from games.adventure.telling.describing import about
from games.adventure.telling.referee import EpisodeReferee
from games.adventure.world import entities, surroundings
from games.adventure.world.entities import Entity
from games.references import ref
from games.text import capitalised


def lend(referee: EpisodeReferee, intent: Borrow) -> None:
    episode = referee.state
    if not talking.is_present(referee, intent.owner):
        return None
    reactions.turn_to(referee, intent.owner)
    name, thing = (
        capitalised(episode.story.people[intent.owner].name),
        entities.find(episode, referee.hero, intent.thing),
    )
    if thing is None or thing.sort != "thing":
        return referee.say(f"{name} has no {ref(intent.wanted)} to give you.", "story")
    taking = Handle(verb="take", thing=thing.id, deed=f"take the {intent.wanted}")
    if "take" in _written_for(thing) or handling.refusal_of(referee, taking, thing):
        return handling.handle(referee, taking)
    if "steal" in _written_for(thing) or surroundings.attitude_of(episode, intent.owner) == "hostile":
        return referee.say(
            about("{other} will not part with {thing} for the asking.", thing, other=name), "story"
        )
    changing.notice(referee, thing)
    changing.change(referee, taking, thing)
    return referee.say(about("{other} lets you have {thing}.", thing, other=name), "story")


def _written_for(thing: Entity) -> set[str]:
    written = thing.written
    return {*written.does, *written.refuses, *written.starts} if written else set()
