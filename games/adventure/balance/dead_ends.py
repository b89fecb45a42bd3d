"""Searching a story's positions for one in which the crew can do nothing but wait for the villain to win.

Every roll is tried as a success and as a failure. A small story is searched whole. In a large one, lines of
play are followed to their ends from all over what is left, until the limit is reached.
"""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from games.adventure import autopilot
from games.adventure.answering import dispatch
from games.adventure.game import ADVENTURE
from games.adventure.intents import Ask, Choose, Go, Look
from games.adventure.pack.story import Story
from games.adventure.play import effects, outcomes
from games.adventure.telling.referee import EpisodeReferee
from games.adventure.world import surroundings
from games.adventure.world.state import Episode
from games.dice.source import Dice

MOST_POSITIONS, MOST_OPENINGS = 4_000, 64


class Position(NamedTuple):
    place: str
    facts: frozenset[str]
    omens_told: int


class Finding(NamedTuple):
    # The place, and what the crew did to get stuck there. Nothing, if no dead end was found.
    dead_end: str
    positions: int
    is_whole: bool


class _Search:
    def __init__(self, story: Story) -> None:
        self.dice = Dice(seed=1)
        self.episode: Episode = ADVENTURE.sample(1, self.dice, plot=story)
        self.episode.clock_size = story.clock_size

    def _referee_at(self, position: Position) -> EpisodeReferee:
        episode, front = self.episode, self.episode.story.front
        episode.place, episode.facts, episode.omens_told = (
            position.place,
            set(position.facts),
            position.omens_told,
        )
        episode.clock = front[position.omens_told - 1].at if position.omens_told else 0
        episode.phase, episode.facing, episode.bound_for, episode.battle = "explore", "", "", None
        episode.heroes[1].sheet.damage, episode.heroes[1].sheet.hero_points, episode.outcome = 0, 0, ""
        return EpisodeReferee(episode, self.dice, actor=episode.heroes[1])

    def _settled(self, referee: EpisodeReferee) -> Position | None:
        """Once all that is free has been done. None if the story has ended."""
        episode = self.episode
        for _ in range(MOST_POSITIONS):
            if episode.outcome or episode.is_late or effects.ENDED in episode.facts:
                return None
            place, episode.bound_for = episode.bound_for, ""
            if place and place != episode.place:
                effects.arrive(referee, place)
            elif leads := surroundings.free_leads(episode):
                verb, id = leads[0].split(".")
                if verb != "talk":
                    dispatch.carry_out(referee, Ask(topic=id) if verb == "ask" else Look(at=id))
                episode.facts.add(id)
            else:
                break
        return Position(episode.place, frozenset(episode.facts), episode.omens_told)

    def openings(self) -> Iterator[Position | None]:
        story = self.episode.story
        attitudes = {f"{person.attitude} {id}" for id, person in story.people.items()}
        for _, drawn in zip(range(MOST_OPENINGS), product(*story.draws), strict=False):
            referee = self._referee_at(Position("", frozenset({*attitudes, *drawn}), 0))
            effects.arrive(referee, story.start)
            yield self._settled(referee)

    def moves(self, position: Position) -> list[tuple[str, str]]:
        episode = self._referee_at(position).state
        if urgent := surroundings.urgent_obstacle(episode):
            return [("beat", urgent), ("fail", urgent)]
        moves = [("choose", id) for id in surroundings.choices(episode)]
        if not surroundings.must_choose(episode):
            moves += product(("beat", "fail"), surroundings.obstacles(episode))
            moves += [
                ("go to", to) for to, exit in surroundings.exits(episode).items() if episode.holds(exit.needs)
            ]
            moves += [("dawdle", "")] * (position.omens_told + 1 < len(episode.story.front))
        return moves

    def is_dead_end(self, position: Position) -> bool:
        episode = self._referee_at(position).state
        if position.omens_told + 1 < len(episode.story.front):  # The villain's next step may open a way.
            return False
        return not surroundings.urgent_obstacle(episode) and autopilot.explore(episode) == "wait"

    def after(self, position: Position, verb: str, id: str) -> Position | None:
        referee = self._referee_at(position)
        if verb in ("beat", "fail"):
            self.episode.facing = id
            outcomes.conclude(referee, verb == "beat", steps=0)
        elif verb == "dawdle":
            effects.apply(referee, ["lull"])
        else:
            dispatch.carry_out(referee, Choose(choice=id) if verb == "choose" else Go(to=id))
        return self._settled(referee)


def search(story: Story, most_positions: int = MOST_POSITIONS) -> Finding:
    explorer = _Search(story)
    paths: dict[Position, tuple[str, ...]] = {each: () for each in explorer.openings() if each}
    frontier, examined = list(paths), 0
    while frontier and examined < most_positions:
        position, examined = frontier.pop(), examined + 1
        if explorer.is_dead_end(position):
            deeds = ", ".join(paths[position]) or "begin"
            return Finding(f"at {position.place}, if they {deeds}", examined, is_whole=False)
        waiting = len(frontier)
        for verb, id in explorer.dice.shuffled(explorer.moves(position)):
            following = explorer.after(position, verb, id)
            if following and following not in paths:
                paths[following] = (*paths[position], f"{verb} {id}".strip())
                frontier.append(following)
        if len(frontier) == waiting > 0:  # This line has ended, so take up another, from anywhere.
            frontier.append(frontier.pop(explorer.dice.pick(range(waiting))))
    return Finding("", examined, is_whole=not frontier)
