"""What a host's model adds to the world, and taking that back."""

from games.adventure.intents import Addition, Tell
from games.adventure.pack.entities import Trait
from games.adventure.play import changing, rulings
from games.adventure.telling.referee import EpisodeReferee
from games.adventure.world import entities
from games.adventure.world.changes import Retraction, Standing
from games.adventure.world.entities import Entity
from games.adventure.world.state import Episode, Hero
from games.adventure.world.surroundings import ATTITUDES
from games.references import ref
from games.text import fold, without_article

_TRAITS: dict[str, Trait] = {
    "carried": "portable",
    "loose": "portable",
    "fixed": "fixed",
    "person": "folk",
    "place": "fixed",
}


def tell(referee: EpisodeReferee, intent: Tell) -> None:
    referee.improvise(intent.told)
    for addition in intent.adds:
        _add(referee, addition)
    if intent.truth:
        changing.settle(referee, ref(intent.truth), "model")


def _add(referee: EpisodeReferee, new: Addition) -> None:
    """It is a prop, which never reaches a sheet. Nothing is added twice."""
    episode, hero = referee.state, referee.hero
    if fold(without_article(new.name)) in {
        fold(without_article(each.name)) for each in entities.within_reach(episode, hero)
    }:
        return
    standing = Standing(holder=hero.player) if new.sort == "carried" else Standing(place=referee.place)
    thing = Entity(
        entities.UNMADE, "thing", new.name, traits=frozenset({_TRAITS[new.sort]}), standing=standing
    )
    hero.minding = entities.kept(episode, thing, referee.place).id


def _moods(episode: Episode) -> set[str]:
    return {fact for fact in episode.facts if fact.partition(" ")[0] in ATTITUDES}


class Before:
    """The world as it stood before a model's reading was carried out."""

    def __init__(self, episode: Episode) -> None:
        self._world, self._moods = episode.world.model_copy(deep=True), _moods(episode)

    def retraction(self, episode: Episode, hero: Hero) -> Retraction:
        was, now = self._world, episode.world
        return Retraction(
            number=(hero.retraction.number if hero.retraction else 0) + 1,
            truths=[each.number for each in now.truths if each.number >= was.next_number],
            things={
                id: (was.things.get(id), each.model_copy(deep=True))
                for id, each in now.things.items()
                if was.things.get(id) != each
            },
            remembered=[id for id, each in now.memories.items() if each != was.memories.get(id)],
            moods=(sorted(self._moods - _moods(episode)), sorted(_moods(episode) - self._moods)),
        )


def take_back(referee: EpisodeReferee) -> None:
    """What has been learned stays known, and whatever a friend has changed since stays as they left it."""
    episode, hero, world = referee.state, referee.hero, referee.state.world
    taken = hero.retraction
    assert taken
    taken.is_open, hero.query = False, None
    if taken.gave_a_ruling:
        rulings.withdraw(episode, hero)
    world.truths = [each for each in world.truths if each.number not in taken.truths]
    for id, (was, became) in taken.things.items():
        if world.things.get(id) == became and was:
            world.things[id] = was
        elif world.things.get(id) == became:
            del world.things[id]
            world.props.pop(id, None)
    for person in taken.remembered:
        theirs = [each for each in world.memories.get(person, ()) if each.by == hero.name]
        world.memories[person] = [
            each for each in world.memories.get(person, ()) if not theirs or each is not theirs[-1]
        ]
    lost, gained = taken.moods
    if {*gained} <= episode.facts:
        episode.facts = episode.facts - {*gained} | {*lost}
    referee.say(
        f"My mistake. {ref(hero.name)}'s last line, and my answer to it, never happened. Say it another way."
    )
