"""Simulated episodes, and the measures of a story's balance."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from statistics import mean, median

from games.adventure import autopilot
from games.adventure.game import ADVENTURE
from games.adventure.pack.plot import Plot
from games.adventure.pack.story import Story
from games.adventure.play import difficulty, planning
from games.adventure.telling.facts import Attempted
from games.adventure.world import surroundings
from games.adventure.world.state import MAX_HEROES, Chronicle, Episode
from games.dice.source import Dice
from games.operation_future.rules.judgement import Judgement
from games.simulation import Run
from games.turns import BrokenGame, Event, require

SENSIBLE, RANDOM = "sensible", "random"
EPISODES_A_CAMPAIGN = 4
MOST_MOVES = 5_000
# A random player who gave up or dawdled would lose for that alone, which would say nothing of the story.
_NEVER_AT_RANDOM = ("leaving", "wait", "retreat", "review", "around")


def next_move(episode: Episode, style: str, dice: Dice) -> tuple[int, str]:
    waiting = ADVENTURE.waiting_for(episode)
    if style == SENSIBLE:
        player = autopilot.next_to_move(episode, waiting)
        return player, ADVENTURE.sensible_move(episode, player)
    players = [dice.pick(waiting)]
    if episode.phase != "explore":  # A friend may reach for Assist or Protect.
        players += {dice.pick(ADVENTURE.playing(episode))} - {*players}
    shown = [
        (player, move.key)
        for player in players
        for move in ADVENTURE.moves(episode, player)
        if not move.by_command and not move.questions and move.key not in _NEVER_AT_RANDOM
    ]
    is_only_walking = episode.phase == "explore" and all(key.startswith("go.") for _, key in shown)
    if is_only_walking and autopilot.explore(episode) == "wait":
        return waiting[0], "wait"
    return dice.pick(shown)


def play(episode: Episode, style: str, dice: Dice) -> Iterator[tuple[str, list[Event]]]:
    for _ in range(MOST_MOVES):
        player, key = next_move(episode, style, dice)
        events = ADVENTURE.apply(episode, player, key, dice, {})
        ADVENTURE.check(episode)
        require(not any("{" in event.text for event in events), "a placeholder is unfilled")
        yield key, events
        if episode.phase == "over":
            return
    raise BrokenGame(f"an episode of {episode.plot.title} didn't end")


@dataclass
class Result:
    """One episode, as the measures see it."""

    title: str
    size: int
    style: str
    ending: str = ""
    is_good: bool = False
    is_late: bool = False
    # Whether there came a moment with nothing left to do but wait.
    was_stuck: bool = False
    presses: int = 0
    rolls: list[Judgement] = field(default_factory=list)
    # For each time that the spotlight fell, whether its hero had even odds or better.
    fair_decisions: list[bool] = field(default_factory=list)
    met: set[str] = field(default_factory=set)


def measure(episode: Episode, style: str, dice: Dice) -> Result:
    result, turn = Result(episode.plot.title, len(episode.crew), style), None
    for key, events in play(episode, style, dice):
        result.presses += 1
        result.was_stuck |= key == "wait"
        facts = [event.fact for event in events if event.fact and event.fact["fact"] == Attempted.TAG]
        result.rolls += [Judgement.model_validate(fact["judgement"]) for fact in facts]
        result.met |= {episode.place, *surroundings.obstacles(episode)}
        if episode.phase == "choose" and episode.turn is not turn:
            turn, offers = episode.turn, difficulty.offers_to(episode, episode.hero)
            result.fair_decisions.append(any(offer.odds >= 0.5 for offer in offers.values()))
    result.met &= {*episode.story.places, *episode.story.obstacles}
    result.ending, result.is_good, result.is_late = episode.ending, episode.outcome == "won", episode.is_late
    return result


def play_many(run: Run, plot: Plot | Story | None = None) -> list[Result]:
    """Each game is played in both styles, by ready-made heroes. Without a plot, it is in a campaign."""
    results = []
    chronicles: dict[str, Chronicle] = {}
    for number, dice in enumerate(run.each_game()):
        campaign, episode_number = divmod(number, 1 if plot else EPISODES_A_CAMPAIGN)
        for style in (SENSIBLE, RANDOM):
            if episode_number == 0:
                chronicles[style] = Chronicle()
            episode = ADVENTURE.sample(
                run.players or 1 + campaign % MAX_HEROES, dice, chronicles[style], plot
            )
            results.append(measure(episode, style, dice))
            planning.remember(chronicles[style], episode)
    return results


def _share(flags: Sequence[bool]) -> str:
    return f"{mean(flags):.0%}" if flags else "-"


def _overlap(results: Sequence[Result]) -> str:
    """Of all the places and obstacles that either of two runs met, the share that both did."""
    by_plot = defaultdict(list)
    for result in results:
        by_plot[result.title].append(result.met)
    shares = [
        len(one & other) / len(one | other) for runs in by_plot.values() for one, other in pairwise(runs)
    ]
    return f"{median(shares):.0%}" if shares else "-"


def _row(name: str, results: Sequence[Result]) -> str:
    sensible = [result for result in results if result.style == SENSIBLE]
    rolls = [roll for result in sensible for roll in result.rolls]
    cells = [
        len(sensible),
        _share([not roll.failed for roll in rolls]),
        _share([roll.check.parts[1].value == 0 for roll in rolls]),
        _share([result.is_good for result in sensible]),
        _share([result.is_good for result in results if result.style == RANDOM]),
        _overlap(sensible),
        f"{median([len(result.rolls) for result in sensible] or [0]):.0f}",
        f"{median([result.presses for result in sensible] or [0]):.0f}",
    ]
    return f"{name[:24]:<24}" + "".join(f"{cell:>9}" for cell in cells)


def summary(results: Sequence[Result]) -> list[str]:
    headings = ("episodes", "succeed", "skill 0", "good end", "random", "shared", "rolls", "presses")
    lines = [
        "Sensible play: rolls that succeed before any Hero Point, rolls at skill 0, and good endings.",
        "Then random play's good endings, what two runs share (median), and the median rolls and presses.",
        " " * 24 + "".join(f"{heading:>9}" for heading in headings),
        _row("all", results),
    ]
    for size in sorted({result.size for result in results}):
        lines.append(_row(f"crew of {size}", [result for result in results if result.size == size]))
    titles = sorted({result.title for result in results})
    by_title = {title: [result for result in results if result.title == title] for title in titles}
    lines += [_row(title, own) for title, own in by_title.items()]
    for title, own in by_title.items():
        endings = Counter(result.ending for result in own)
        reached = ", ".join(f"{ending} {count}" for ending, count in endings.most_common())
        lines.append(f"{title} reached {len(endings)} endings: {reached}")
    decisions = [is_fair for result in results for is_fair in result.fair_decisions]
    late = _share([result.is_late for result in results if result.style == SENSIBLE])
    return [
        *lines,
        f"Sensible play ran out of time in {late} of episodes.",
        f"The spotlit hero had a way at 50% or better in {sum(decisions):,} of {len(decisions):,} decisions.",
        f"Dead ends, with nothing left to do but wait: {sum(result.was_stuck for result in results)}.",
    ]


def require_no_dead_end(results: Sequence[Result]) -> None:
    for result in results:
        require(not result.was_stuck, f"{result.title} left a crew with nothing to do but wait")


def report(run: Run) -> list[str]:
    results = play_many(run)
    require_no_dead_end(results)
    return summary(results)
