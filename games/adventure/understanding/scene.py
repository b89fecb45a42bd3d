"""One hero's view of the world, as a line of theirs is read."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

from games.adventure.pack import lexicon
from games.adventure.pack.entities import Person
from games.adventure.pack.lexicon import stems
from games.adventure.pack.story import Obstacle
from games.adventure.play import flow
from games.adventure.understanding.language import naming
from games.adventure.understanding.language.grammar import noun_phrase
from games.adventure.understanding.language.likeness import Match, Names, names_in, ranked
from games.adventure.understanding.language.naming import Mention, Nameable
from games.adventure.understanding.language.parts import Heard
from games.adventure.world import entities, knowledge, surroundings
from games.adventure.world.entities import GEAR, POCKET, UNMADE, Entity
from games.adventure.world.knowledge import Known
from games.adventure.world.state import Episode, Hero
from games.hearing import Ear

K = TypeVar("K")
SAME_THING = 0.66
_IT = re.compile(
    r"(?i)(?:it|them|that|this|one|some|those)\b"
    r"(?! (?!(?:up|on|off|in|into|to|with|at|over|down|along|too|away|out|back|for|and)\b)\w)"
)
_PRONOUNS = {"him": "he", "his": "he", "he": "he", "her": "she", "she": "she"}


def cues_of(entity: Entity) -> list[str]:
    """None for what a player has named, as the listener keeps its phrases."""
    return [entity.name, *entity.words] if entity.written or entity.sort == "person" else []


@dataclass
class Scene:
    episode: Episode
    hero: Hero
    ear: Ear
    # The line as it was typed.
    typed: str
    # The same, with its shorthand and slips mended.
    text: str
    # What “it” means so far in this line.
    it: str = ""

    @cached_property
    def heard(self) -> Heard:
        return Heard(self.ear, self.text, [each.name for each in self.episode.crew])

    @cached_property
    def place(self) -> str:
        return self.episode.place_of(self.hero)

    @cached_property
    def people(self) -> dict[str, Person]:
        return surroundings.people(self.episode, self.place)

    @cached_property
    def obstacles(self) -> dict[str, Obstacle]:
        return surroundings.obstacles(self.episode, self.place)

    @cached_property
    def ways_on(self) -> list[str]:
        """The places that an exit leads to, and then those that can be walked to."""
        near = surroundings.exits(self.episode, self.place)
        return list({**near, **surroundings.routes(self.episode, self.place)})

    @cached_property
    def in_hand(self) -> str:
        """The obstacle that can't be ignored, or else the one that is being faced."""
        episode = self.episode
        facing = episode.facing if not self.hero.elsewhere and episode.facing in self.obstacles else ""
        is_held = facing and not flow.may_turn_away(episode)
        return facing if is_held else surroundings.urgent_obstacle(episode, self.place) or facing

    @cached_property
    def entities(self) -> dict[str, Entity]:
        """Those within reach, and then things that have been taken away or destroyed."""
        found: dict[str, Entity] = {}
        every = entities.every_thing(self.episode, self.place)
        for entity in (*entities.within_reach(self.episode, self.hero), *every):
            found.setdefault(entity.id, entity)
        return found

    @cached_property
    def folk(self) -> list[str]:
        """Crowds and extras: things that can be spoken to."""
        return [id for id, each in self.entities.items() if "folk" in each.traits and each.written]

    @cached_property
    def names(self) -> Names:
        return names_in(self.episode.story)

    @cached_property
    def known(self) -> list[Known]:
        return knowledge.within_reach(self.episode, self.hero)

    @cached_property
    def _nameables(self) -> list[Nameable]:
        return [
            Nameable(id, each.name, each.words, each.sort in ("person", "hero") or id.startswith(GEAR))
            for id, each in self.entities.items()
        ]

    def mentions(self, text: str, *sorts: str) -> list[Mention]:
        """Of entities of these sorts, or of any. A name that only owns the next is left out."""
        found = naming.mentions(text, self._nameables)
        starts = [each.start for each in found]
        return [
            each
            for each in found
            if (not sorts or self.entities[each.id].sort in sorts)
            and not (each.is_owner and any(0 < start - each.end < 16 for start in starts))
        ]

    def absent_people_in(self, text: str) -> list[Mention]:
        here = {each.start for each in self.mentions(text)}
        others = [Nameable(id, each.name, (), True) for id, each in self.episode.story.people.items()]
        return [each for each in naming.mentions(text, others) if each.start not in here]

    def places_in(self, text: str) -> list[Mention]:
        """Those that an exit leads to come first, then those that can be walked to, and then the rest."""
        episode = self.episode
        near, places = surroundings.exits(episode, self.place), episode.scenario.places
        in_reach = self.ways_on
        named = [
            Nameable(id, places[id].name, (*places[id].words, *(near[id].words if id in near else ())))
            for id in in_reach
        ]
        others = [
            Nameable(id, place.name, tuple(place.words[:2]))
            for id, place in places.items()
            if id not in in_reach
        ]
        found = naming.mentions(text, named) or naming.mentions(text, others)
        return [each for each in found if not each.is_owner]  # “Pask's rope” isn't Pask's hut.

    def person_meant(self, text: str) -> str:
        """By name, or by a pronoun."""
        if named := self.mentions(text, "person"):
            return named[0].id
        pronoun = re.search(r"(?i)\b(him|his|he|her|she)\b", text)
        return self.likeliest_person(_PRONOUNS[pronoun[1].lower()]) if pronoun else ""

    def likeliest_person(self, pronoun: str = "") -> str:
        fitting = [id for id, each in self.people.items() if not pronoun or each.pronoun in ("", pronoun)]
        for id in (self.hero.talking_to, self.episode.talking_to):
            if id in fitting:
                return id
        return fitting[0] if len(fitting) == 1 or (pronoun and fitting) else ""

    def thing_meant(self, text: str, *, is_taken: bool = False) -> str:
        """An entity's id for a noun phrase, which may be one that only the prose or a pocket has."""
        if _IT.match(text):
            return next((id for id in (self.it, self.hero.minding) if id and self.has(id)), "")
        name = noun_phrase(text)
        head = lexicon.singular(lexicon.head_of(name))
        found = self.mentions(text, "thing", "ship")
        is_own = bool(re.match(r"(?i)(?:out )?(?:my|our) ", text))
        if text.lower().startswith("a ") and head in ("light", "torch", "knife"):
            return POCKET + name
        carried = [each for each in found if entities.is_carried(self.entities[each.id], self.hero)]
        if is_own and head in lexicon.lexicon().at_hand["pocket"] and not carried:
            return POCKET + name
        if found := carried if is_own and carried else found:
            return UNMADE + name if is_taken and self._is_a_piece_of(found[0].id, text) else found[0].id
        if not head or self.mentions(name):
            return ""
        if weak := naming.mentions(head, [each for each in self._nameables if not each.is_proper], least=0.5):
            return weak[0].id
        if head in self.nouns_in_the_prose:
            return self.entity_like(name, SAME_THING + 0.1) or UNMADE + name
        is_assumed = head in lexicon.lexicon().at_hand["pocket"] and not text.lower().startswith("the ")
        return POCKET + name if is_assumed else self.entity_like(name, SAME_THING)

    def _is_a_piece_of(self, id: str, text: str) -> bool:
        """“A wig”, of a wall of wigs."""
        whole, name = self.entities[id], noun_phrase(text)
        is_another_noun = stems(lexicon.head_of(name)).isdisjoint(stems(whole.name))
        is_one = (
            is_another_noun or re.match(r"(?i)(?:an?|some|one of) ", text)
        ) and "portable" not in whole.traits
        is_small = lexicon.is_plural(whole.name) or not lexicon.traits_of(name).isdisjoint(
            ("portable", "edible")
        )
        has_own_words = whole.written and {"take", "steal"} & {*whole.written.does, *whole.written.refuses}
        return bool(name and is_one and is_small and not has_own_words and "folk" not in whole.traits)

    def entity_like(self, text: str, least: float, sorts: Sequence[str] = ("thing",)) -> str:
        """By meaning, for a name that its author didn't think of."""
        best = self.best(
            [text], {id: cues_of(each) for id, each in self.entities.items() if each.sort in sorts}
        )
        return best.key if best and best.score >= least else ""

    def has(self, id: str) -> bool:
        return id in self.entities or id.startswith((UNMADE, POCKET))

    def entity(self, id: str) -> Entity | None:
        return self.entities.get(id) or entities.find(self.episode, self.hero, id)

    @cached_property
    def nouns_in_the_prose(self) -> set[str]:
        """Of this place, and not of what has only been heard of."""
        story_wide = {each.text for each in knowledge.in_the_story(self.episode)}
        texts = [each.text for each in self.known if each.text not in story_wide and each.sort != "truth"]
        words = {lexicon.singular(word) for text in texts for word in re.findall("[a-z]+", text.lower())}
        return words & lexicon.lexicon().nouns

    def best(self, texts: Sequence[str], cues: Mapping[K, Sequence[str]]) -> Match[K] | None:
        return next(iter(ranked(self.ear, texts, cues)), None)
