"""Whatever a hero can name: things, gear, people, friends and the ship, each as it now stands."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from games.adventure.pack import lexicon
from games.adventure.pack.entities import Thing, Trait
from games.adventure.pack.fields import ANYWHERE
from games.adventure.world import surroundings
from games.adventure.world.changes import MOST_PROPS, Prop, Standing
from games.adventure.world.state import Episode, Hero
from games.references import quoting, ref, worded
from games.text import fold, without_article

# No id in a pack can begin with _. After GEAR comes its name, after HERO their place among the heroes, and
# after UNMADE or POCKET what was typed, for something that becomes a prop once it is handled.
PROP, GEAR, HERO, SHIP, UNMADE, POCKET = "_prop:", "_gear:", "_hero:", "_ship", "_unmade:", "_pocket:"
_BULKS: tuple[Trait, ...] = ("portable", "heavy", "fixed", "distant", "intangible", "folk")


class Entity(NamedTuple):
    id: str
    sort: Literal["thing", "person", "hero", "ship"]
    # As it stands in a sentence: “the map”.
    name: str
    words: tuple[str, ...] = ()
    traits: frozenset[Trait] = frozenset()
    standing: Standing = Standing()
    # What its author wrote.
    written: Thing | None = None


def _whole(traits: frozenset[Trait], otherwise: Trait) -> frozenset[Trait]:
    """Every thing has one bulk. Where the lexicon has several, the smallest is the kindest guess."""
    bulk = next((each for each in _BULKS if each in traits), otherwise)
    return traits.difference(_BULKS) | {bulk}


def _key_of(id: str, thing: Thing, traits: frozenset[Trait], place: str) -> str:
    """Lilies that grow in four places burn in only one."""
    is_widespread = len(thing.at) > 1 or ANYWHERE in thing.at
    return f"{id}@{place}" if is_widespread and "portable" not in traits else id


def _written(episode: Episode, id: str, place: str) -> Entity:
    thing = episode.story.things[id]
    traits = _whole(frozenset(thing.traits) or lexicon.traits_of(thing.name), "fixed")
    standing = episode.world.things.get(_key_of(id, thing, traits, place))
    standing = standing or Standing(keeper=thing.holder or "")
    return Entity(id, "thing", thing.name, tuple(thing.words), traits, standing, thing)


def _the(name: str) -> str:
    return name if re.match(r"(?i)(?:the|a|an|some|\w+'s) |\d", name) else worded(f"the {ref(name)}")


def _prop(episode: Episode, id: str) -> Entity:
    prop = episode.world.props[id]
    standing = episode.world.things.get(id) or Standing()
    return Entity(id, "thing", _the(prop.name), (), frozenset(prop.traits), standing)


def _unlisted(id: str, name: str, standing: Standing, bulk: Trait | None = None) -> Entity:
    traits = lexicon.traits_of(name)
    bulk = bulk or ("portable" if re.search(r"\b(?:small|little) ", name) else None)
    is_small = not traits.isdisjoint(("edible", "wearable", "weapon"))
    traits = (
        traits.difference(_BULKS) | {bulk}
        if bulk
        else _whole(traits, "portable" if is_small or not traits else "fixed")
    )
    return Entity(id, "thing", _the(name), (), traits, standing)


def gear_of(episode: Episode, hero: Hero) -> list[Entity]:
    """What is on their sheet, less what has become a prop by being handled."""
    props = [fold(prop.name) for prop in episode.world.props.values() if prop.gear_of == hero.player]
    found = []
    for item in hero.sheet.gear:
        if fold(item.name) in props:
            props.remove(fold(item.name))
        else:
            name = quoting(hero.player, item.name)
            found.append(_unlisted(GEAR + item.name, name, Standing(holder=hero.player), "portable"))
    return found


def is_at(episode: Episode, entity: Entity, place: str) -> bool:
    standing = entity.standing
    if standing.is_gone:
        return False
    if standing.holder in episode.heroes:
        return episode.place_of(episode.heroes[standing.holder]) == place
    if standing.keeper and not (entity.written and entity.written.holder == standing.keeper):
        return standing.keeper in surroundings.people(episode, place)
    if standing.place:
        return standing.place == place
    return entity.id in surroundings.things(episode, place)


def every_thing(episode: Episode, place: str) -> Iterator[Entity]:
    """Those that the story has there, and those that have been changed, wherever they now are."""
    changed = (id for id in episode.story.things if id in episode.world.things)
    for id in dict.fromkeys([*surroundings.things(episode, place), *changed]):
        yield _written(episode, id, place)
    yield from (_prop(episode, id) for id in episode.world.props)


def things_at(episode: Episode, place: str) -> list[Entity]:
    there = surroundings.things(episode, place)

    def is_untouched(entity: Entity) -> bool:
        return entity.id in there and entity.id not in episode.world.things

    return [each for each in every_thing(episode, place) if is_untouched(each) or is_at(episode, each, place)]


def carried_by(episode: Episode, hero: Hero) -> list[Entity]:
    things = things_at(episode, episode.place_of(hero))
    return [*gear_of(episode, hero), *(each for each in things if is_carried(each, hero))]


def is_carried(entity: Entity, hero: Hero) -> bool:
    return entity.standing.holder == hero.player or "issued" in entity.traits


def of_person(episode: Episode, id: str) -> Entity:
    person = episode.story.people[id]
    return Entity(id, "person", person.name, tuple(person.words))


def of_hero(episode: Episode, hero: Hero) -> Entity:
    return Entity(f"{HERO}{list(episode.heroes).index(hero.player)}", "hero", hero.name)


def hero_called(episode: Episode, id: str) -> Hero | None:
    return next((hero for hero in episode.crew if of_hero(episode, hero).id == id), None)


def within_reach(episode: Episode, hero: Hero) -> list[Entity]:
    """Their own gear comes before a friend's of the same name."""
    place = episode.place_of(hero)
    friends = [other for other in episode.crew_at(place) if other is not hero]
    ship = f"the {without_article(episode.ship.name)}"
    return [
        *gear_of(episode, hero),
        *things_at(episode, place),
        *(each for friend in friends for each in gear_of(episode, friend)),
        *(of_person(episode, id) for id in surroundings.people(episode, place)),
        *(of_hero(episode, other) for other in episode.crew if other is not hero),
        Entity(SHIP, "ship", ship, ("our ship", "ship"), frozenset({"fixed"})),
    ]


def find(episode: Episode, hero: Hero, id: str) -> Entity | None:
    if id.startswith(UNMADE):
        name = quoting(hero.player, id.removeprefix(UNMADE))
        return _unlisted(id, name, Standing(place=episode.place_of(hero)))
    if id.startswith(POCKET):
        name = quoting(hero.player, id.removeprefix(POCKET))
        return _unlisted(id, name, Standing(holder=hero.player), "portable")
    return next((entity for entity in within_reach(episode, hero) if entity.id == id), None)


def kept(episode: Episode, entity: Entity, place: str) -> Entity:
    """The same entity, with a standing that the world keeps, so that it can be changed."""
    world, id = episode.world, entity.id
    if entity.written:
        key = _key_of(id, entity.written, entity.traits, place)
        return entity._replace(standing=world.things.setdefault(key, entity.standing))
    if id not in world.props:
        owner = entity.standing.holder if id.startswith(GEAR) else 0
        name = quoting(owner, id.removeprefix(GEAR)) if owner else entity.name
        id = f"{PROP}{1 + max((int(each.removeprefix(PROP)) for each in world.props), default=0)}"
        world.props[id] = Prop(name=name, traits=sorted(entity.traits), gear_of=owner)
        world.things[id] = entity.standing
        _forget_a_prop_if_full(episode)
    return _prop(episode, id)


def _forget_a_prop_if_full(episode: Episode) -> None:
    world = episode.world
    if len(world.props) > MOST_PROPS:
        oldest = min(list(world.props)[:-1], key=lambda id: bool(world.things[id].holder))
        del world.props[oldest], world.things[oldest]
