"""Simulated seasons, episodes and all, and the measures of their balance."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from statistics import mean, median

from games.adventure.balance import simulation as adventures
from games.adventure.world.state import MAX_HEROES, Episode
from games.dice.source import Dice
from games.season import aftermath, episodes
from games.season.game import SEASON, with_ready_made_crew
from games.season.world.referee import SeasonReferee
from games.season.world.state import Season
from games.simulation import Run, spread
from games.turns import BrokenGame, Event, require

MOST_MOVES = 1_000


@dataclass
class Result:
    size: int
    is_won: bool = False
    recalled_its_first: bool = False
    # Each storylet and job that was played, and each job that was offered, as often as it was.
    played: list[str] = field(default_factory=list)
    offered: list[str] = field(default_factory=list)
    bond_scenes: list[int] = field(default_factory=list)
    episodes: list[adventures.Result] = field(default_factory=list)


def _play_episode(season: Season, dice: Dice, result: Result) -> Episode:
    episode = episodes.launch(season)
    names = [person.name for person in episode.story.people.values() if episode.holds(person.when)]
    require(len(names) == len(set(names)), f"someone has two roles in {episode.story.title}")
    result.episodes.append(adventures.measure(episode, adventures.SENSIBLE, dice))
    require(
        not result.episodes[-1].was_stuck, f"{episode.story.title} left a crew with nothing to do but wait"
    )
    return episode


def play(season: Season, dice: Dice, result: Result) -> Iterator[list[Event]]:
    for _ in range(MOST_MOVES):
        asked = season.decision
        if season.phase == "away" and season.journey:
            result.played.append(season.journey.job.story)
            referee = SeasonReferee(season, dice)
            aftermath.come_back(referee, _play_episode(season, dice, result))
            events = referee.events
        else:
            waiting = SEASON.waiting_for(season)
            require(waiting, "the season isn't over, but it is nobody's move")
            events = SEASON.apply(season, waiting[0], SEASON.sensible_move(season, waiting[0]), dice, {})
        SEASON.check(season)
        require(not any("{" in event.text for event in events), "a role is unfilled")
        if season.decision != asked:
            _note_what_is_new(season, result)
        yield events
        if season.phase == "over":
            return
    raise BrokenGame("a season didn't end")


def _note_what_is_new(season: Season, result: Result) -> None:
    if season.phase == "scene" and season.scene:
        bond = season.crew[season.scene.player].bond
        result.played.append(season.scene.id or (f"{bond.arc} {bond.step}" if bond else ""))
    elif season.phase == "port" and all(mate.vote is None for mate in season.aboard):
        result.offered += [job.story for job in season.jobs]


def measure(players: int, dice: Dice) -> Result:
    season, result = with_ready_made_crew(players, dice), Result(players)
    for _ in play(season, dice, result):
        pass
    result.recalled_its_first = not season.owed
    result.is_won = season.outcome == "won"
    result.bond_scenes = [mate.bond.step if mate.bond else 0 for mate in season.aboard]
    return result


def _succeeded(results: Sequence[Result], at: int) -> str:
    return f"{mean(not roll.failed for result in results for roll in result.episodes[at].rolls):.0%}"


def _repeats(ids: list[str]) -> int:
    return len(ids) - len(set(ids))


def report(run: Run) -> list[str]:
    results = [
        measure(run.players or 1 + number % MAX_HEROES, dice) for number, dice in enumerate(run.each_game())
    ]
    bonds = [scenes for result in results for scenes in result.bond_scenes]
    shared = [len({*a.played} & {*b.played}) / len({*a.played, *b.played}) for a, b in pairwise(results)]
    sizes = sorted({result.size for result in results})
    by_size = [f"{mean(each.is_won for each in results if each.size == size):.0%}" for size in sizes]
    finales = Counter(result.episodes[-1].title for result in results)
    repeats = sum(_repeats(result.played) + _repeats(result.offered) for result in results)
    jobs = [episode for result in results for episode in result.episodes[:-1]]
    return [
        f"Seasons that reach a finale: {finales.total():,} of {run.games:,}.",
        f"Episodes before it: {spread([len(result.episodes) - 1 for result in results])}.",
        f"Heroes whose bond came up at least twice: {mean(scenes >= 2 for scenes in bonds):.0%}. "
        f"Settled: {mean(scenes == 3 for scenes in bonds):.0%}.",
        f"Seasons in which someone from the first job came back: "
        f"{mean(each.recalled_its_first for each in results):.0%}.",
        f"Storylets or jobs repeated within a season: {repeats}.",
        f"What two seasons share of their storylets and jobs (median): {median(shared or [0]):.0%}.",
        f"Sensible play wins {mean(job.is_good for job in jobs):.0%} of jobs.",
        f"Sensible play wins the finale: {mean(result.is_won for result in results):.0%} "
        f"(by the crew's size: {', '.join(by_size)}).",
        f"Rolls that succeed: {_succeeded(results, 0)} in the first episode, "
        f"{_succeeded(results, -2)} in the last before the finale, "
        f"and {_succeeded(results, -1)} in the finale.",
    ]
