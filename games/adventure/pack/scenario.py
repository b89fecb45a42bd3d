"""A story made ready to play: with its opening interlude, and the rolls that the GM offers in any story."""

from functools import cached_property

from games.adventure.pack.entities import Person, Place, Thing, Topic
from games.adventure.pack.fields import ANYWHERE
from games.adventure.pack.general import general
from games.adventure.pack.story import Interlude, Obstacle, Story, Way
from games.operation_future.rules.skills import group_of

# No id in a pack can begin with _, so these never clash with one.
INTERLUDE = "_before"
CLOSER, SWAY, OWN_PLAN, TEND = "_closer_", "_sway_", "_prepare_", "_tend_"


def _closer(id: str, thing: Thing) -> Obstacle:
    assert thing.closer
    closer = thing.closer
    way = Way.model_construct(
        label=closer.label, skills=closer.skills, tries=closer.tries, success="", failure=""
    )
    return Obstacle.model_construct(
        **closer.model_dump(exclude={"label", "skills", "tries"}),
        name=closer.label,
        kind="search",
        at=thing.at,
        when=[id, *thing.when],
        words=[thing.name, *thing.words],
        prompt=f"There is more to learn from {thing.name}.",
        ways=[way],
    )


def _sway(id: str, person: Person) -> Obstacle:
    assert person.won_over and person.put_off
    return Obstacle.model_construct(
        name=f"Win over {person.name}",
        kind="person",
        at=person.at,
        when=[f"not friendly {id}", *person.when],
        words=[person.name, *person.words],
        prompt=f"It will take more than asking to win over {person.name}, who may tell a friend more.",
        at_stake=f"{person.name} turns against you",
        success=person.won_over,
        on_success=[f"warm {id}", f"warm {id}"],
        failure=person.put_off,
        on_failure=[f"cool {id}"],
    )


# For a plan that is aimed at no obstacle. Its success leaves a truth.
_OWN_PLAN = Obstacle.model_construct(
    name="A plan of your own", kind="search", quick=True, prompt="", success="", failure=""
)
_TENDING = _OWN_PLAN.model_copy(update={"name": "Tend the hurt", "kind": "patient", "on_success": ["mend"]})


class Scenario:
    def __init__(self, story: Story, interlude: Interlude | None = None) -> None:
        self.story = story
        self.places, self.obstacles = dict(story.places), dict(story.obstacles)
        self.start = INTERLUDE if interlude else story.start
        if interlude:
            self._add_interlude(interlude)
        for id, thing in story.things.items():
            if thing.closer:
                self.obstacles[CLOSER + id] = _closer(id, thing)
        for id, person in story.people.items():
            if person.won_over and person.put_off:
                self.obstacles[SWAY + id] = _sway(id, person)
        self.improvised = {
            prefix + place: obstacle
            for place in self.places
            for prefix, obstacle in ((OWN_PLAN, _OWN_PLAN), (TEND, _TENDING))
        }

    def __deepcopy__(self, memo: object) -> "Scenario":
        """It never changes, so a copy of an episode shares it."""
        return self

    def _add_interlude(self, interlude: Interlude) -> None:
        self.places[INTERLUDE] = Place.model_construct(name=interlude.title, first=interlude.setup)
        for number, obstacle in enumerate(interlude.obstacles, 1):
            then = [f"go {self.story.start}"] if number == len(interlude.obstacles) else []
            self.obstacles[f"{INTERLUDE}_{number}"] = obstacle.model_copy(
                update={
                    "at": [INTERLUDE],
                    "urgent": True,
                    "quick": True,
                    "on_success": then,
                    "on_failure": then,
                }
            )

    def obstacle(self, id: str) -> Obstacle:
        return self.obstacles.get(id) or self.improvised[id]

    @cached_property
    def obstacles_at(self) -> dict[str, dict[str, Obstacle]]:
        """By place, as they are looked up for every place on every route."""
        return {
            place: {id: each for id, each in self.obstacles.items() if {place, ANYWHERE} & {*each.at}}
            for place in self.places
        }

    @cached_property
    def topics(self) -> dict[str, tuple[str, Topic]]:
        """Each with the id of the person who answers it."""
        return {
            id: (person_id, topic)
            for person_id, person in self.story.people.items()
            for id, topic in person.topics.items()
        }


def general_ways(obstacle: Obstacle) -> list[Way]:
    """For each skill group that the obstacle's own ways leave out. A fight always gets ways out."""
    own = [way for way in obstacle.ways if not way.when]
    covered = {group_of(way.skills[0]) for way in own}
    if obstacle.is_fight and all(way.is_attack for way in own):
        covered &= {group_of(way.skills[0]) for way in general().ways[obstacle.kind] if way.is_attack}
    return [way for way in general().ways[obstacle.kind] if group_of(way.skills[0]) not in covered]


def ways_of(obstacle: Obstacle) -> list[Way]:
    return [*obstacle.ways, *general_ways(obstacle)]
