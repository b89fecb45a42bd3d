"""What comes of an obstacle, once it is beaten or failed."""

from collections.abc import Sequence

from games.adventure.pack.general import general
from games.adventure.pack.story import Obstacle
from games.adventure.play import effects
from games.adventure.telling.referee import EpisodeReferee
from games.adventure.world.state import Episode


def time_taken(obstacle: Obstacle, missed: bool) -> int:
    """In steps of the villain's clock."""
    return int(not obstacle.quick) + missed


def time_in_all(obstacle: Obstacle, missed: bool, bought: bool = False) -> int:
    """With the delays that the story adds. A miss `bought` with a Hero Point leads on as a success."""
    story_effects = obstacle.on_failure if missed and not bought else obstacle.on_success
    return time_taken(obstacle, missed) + story_effects.count("delay")


def villain_acts_within(episode: Episode, steps: int) -> bool:
    return any(episode.clock < step.at <= episode.clock + steps for step in episode.story.front)


def conclude(referee: EpisodeReferee, won: bool, steps: int, more_effects: Sequence[str] = ()) -> None:
    """Its words have been told. This records it, and lets its effects and its time change the world."""
    episode, hero = referee.state, referee.actor
    id, obstacle = episode.facing, episode.obstacle
    episode.facts |= {f"tried {id}", id if won else f"failed {id}"}
    episode.battle, episode.step = None, episode.step + 1
    if hero and won:
        hero.keepsake = obstacle.keepsake or hero.keepsake
    elif hero:
        leave_scar(referee)
    effects.apply(referee, [*(obstacle.on_success if won else obstacle.on_failure), *more_effects])
    effects.tick(referee, steps)


def leave_scar(referee: EpisodeReferee) -> None:
    hero, obstacle = referee.actor, referee.state.obstacle
    if hero:
        hero.scar = obstacle.scar or hero.scar or referee.dice.pick(general().scars[obstacle.kind])
