"""What a model may refer to, by short tags. A story's own ids would give its secrets away."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Literal

from games.adventure import moves
from games.adventure.own_moves import DROP, OWN, ROLL
from games.adventure.pack.entities import Person, Topic
from games.adventure.pack.scenario import CLOSER, SWAY
from games.adventure.pack.story import Choice, Obstacle
from games.adventure.understanding import replies
from games.adventure.understanding.approaches import aiming
from games.adventure.world import entities, surroundings
from games.adventure.world.entities import Entity
from games.adventure.world.state import Episode, Hero
from games.adventure.world.truths import TRUTH
from games.narration.consulting import Unfit
from games.narration.prompts import quoted

Sort = Literal["thing", "person", "hero", "topic", "obstacle", "choice", "exit", "clue", "fact", "button"]
MOST_THINGS, MOST_FACTS = 45, 16
# Whatever these do can be taken back. Dice, points and a yes are for the player's own word or press.
_HARMLESS = (
    DROP,
    moves.NEVER_MIND,
    "later",
    "benefit.",
    *(OWN + each for each in ("edge", "gear", "truth", "feature", "assist")),
)


class Cast:
    def __init__(self, episode: Episode, hero: Hero, *, may_roll: bool = False) -> None:
        """`may_roll` only if the player has asked for the dice in so many words."""
        self._may_roll = may_roll
        self.episode, self.hero, self.place = episode, hero, episode.place_of(hero)

    @cached_property
    def things(self) -> dict[str, Entity]:
        found = [
            each for each in entities.within_reach(self.episode, self.hero) if each.sort in ("thing", "ship")
        ]
        # Two heroes' gear may have one name, and the rules take the hero's own.
        return dict(list({each.id: each for each in found[::-1]}.items())[::-1][:MOST_THINGS])

    @cached_property
    def people(self) -> dict[str, Person]:
        return surroundings.people(self.episode, self.place)

    @cached_property
    def topics(self) -> dict[str, Topic]:
        return {
            id: topic
            for each in self.people.values()
            for id, topic in surroundings.topics(self.episode, each).items()
        }

    @cached_property
    def obstacles(self) -> dict[str, Obstacle]:
        in_view = aiming.obstacles_in_view(self.episode, self.place)
        return {
            id: each
            for id, each in in_view.items()
            if id in self.episode.story.obstacles
            or id.startswith((CLOSER, SWAY))
            or id == self.episode.facing
        }

    @cached_property
    def choices(self) -> dict[str, Choice]:
        return surroundings.choices(self.episode, self.place)

    @cached_property
    def exits(self) -> list[str]:
        episode, friends = self.episode, (self.episode.place_of(each) for each in self.episode.crew)
        near = [*surroundings.exits(episode, self.place), *surroundings.routes(episode, self.place), *friends]
        return [each for each in dict.fromkeys(near) if each != self.place]

    @cached_property
    def buttons(self) -> dict[str, str]:
        on_offer = replies.open_moves(self.episode, self.hero)
        buttons = {key: move.label for key, move in on_offer.items() if key.startswith(_HARMLESS)}
        return buttons | {ROLL: "Roll"} if self._may_roll and ROLL in on_offer else buttons

    @cached_property
    def _ids(self) -> Mapping[Sort, Iterable[str]]:
        episode = self.episode
        return {
            "thing": self.things,
            "person": self.people,
            "hero": [entities.of_hero(episode, each).id for each in episode.crew],
            "topic": self.topics,
            "obstacle": self.obstacles,
            "choice": self.choices,
            "exit": self.exits,
            "clue": [id for id in episode.story.clues if id in episode.facts],
            "fact": [f"{TRUTH}{each.number}" for each in episode.world.truths],
            "button": self.buttons,
        }

    def tagged(self, sort: Sort) -> dict[str, str]:
        """Ids, by their tags."""
        return {f"{sort}{number}": id for number, id in enumerate(self._ids[sort], 1)}

    def tag_of(self, sort: Sort, id: str) -> str:
        return next((tag for tag, each in self.tagged(sort).items() if each == id), "")

    def id_of(self, tag: str, *sorts: Sort) -> str:
        for sort in sorts:
            if id := self.tagged(sort).get(tag.strip().lower()):
                return id
        raise Unfit(f"{quoted(tag, 40)} is not the tag of any {' or '.join(sorts)} in the brief")
