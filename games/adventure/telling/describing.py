"""Sentences about how things now stand."""

import re

from games.adventure.pack import lexicon
from games.adventure.pack.verbs import verbs
from games.adventure.world import entities, surroundings
from games.adventure.world.entities import Entity
from games.adventure.world.state import Episode
from games.references import ref
from games.text import capitalised, listed

_REMEMBERED = {
    "blow": "struck first", "threat": "made threats", "insult": "was rude", "bribe": "offered a bribe",
    "accusation": "made accusations", "alarm": "has been up to no good", "gift": "brought a present",
    "promise": "made a promise", "comfort": "was kind",
}  # fmt: skip


def about(template: str, thing: Entity, **names: str) -> str:
    """One of the verbs' sentences, made to agree with its thing. Like all here, it has `ref`'s marks."""
    is_plural = lexicon.is_plural(thing.name)
    words = {
        "thing": ref(thing.name),
        "Thing": capitalised(ref(thing.name)),
        "is": "are" if is_plural else "is",
        "has": "have" if is_plural else "has",
        "it": "them" if is_plural else "it",
    } | {key: ref(name) for key, name in names.items()}
    return re.sub(r"\{(\w+)\}", lambda found: words[found[1]], template)


def state_of(thing: Entity, state: str) -> str:
    """“The store is on fire: Tess set it alight.”"""
    wording = verbs().states[state]
    return about(f"{wording.now}: {wording.cause}.", thing, hero=thing.standing.states[state])


def whereabouts(episode: Episode, thing: Entity) -> str:
    """Nothing, if it is where it always was."""
    standing = thing.standing
    if standing.is_gone:
        return about("{Thing} {is} gone for good.", thing)
    if "issued" in thing.traits and not standing.place:
        return about("You each have {thing}.", thing)
    if hero := episode.heroes.get(standing.holder):
        how = "is wearing" if "worn" in standing.states else "has"
        return about(f"{{hero}} {how} {{thing}}.", thing, hero=hero.name)
    if standing.keeper:
        name = capitalised(episode.story.people[standing.keeper].name)
        return about("{person} has {thing}.", thing, person=name)
    if standing.place:
        name = episode.scenario.places[standing.place].name
        return about("{Thing} {is} at {place}, for the taking.", thing, place=name)
    return ""


def condition_of(thing: Entity) -> list[str]:
    return [state_of(thing, state) for state in thing.standing.states if state != "worn"]


def changes_at(episode: Episode, place: str) -> str:
    """What a place's own words no longer get right."""
    written, told = surroundings.things(episode, place), []
    for thing in entities.every_thing(episode, place):
        standing = thing.standing
        if standing.place == place and not standing.is_gone and thing.id not in written:
            told.append(about("{Thing} {is} here.", thing))
        elif thing.id in written and thing.id in episode.world.things and standing.place != place:
            told.append("" if "issued" in thing.traits else whereabouts(episode, thing))
        if entities.is_at(episode, thing, place) and not standing.holder:
            told += [about(f"{verbs().states[state].now}.", thing) for state in standing.states]
    return " ".join([sentence for sentence in told if sentence][-8:])


def grudges_of(episode: Episode, person: str) -> str:
    memories = [each for each in episode.world.memories.get(person, ()) if each.act in _REMEMBERED]
    clauses = list(dict.fromkeys(f"{ref(each.by)} {_REMEMBERED[each.act]}" for each in memories))[-2:]
    name = capitalised(episode.story.people[person].name)
    return f"{name} has not forgotten that {listed(clauses)}." if clauses else ""
