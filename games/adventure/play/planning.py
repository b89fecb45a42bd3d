"""Choosing an episode's plot and scenes, and remembering how it ended."""

from collections.abc import Sequence
from itertools import combinations, product

from games.adventure.pack.linear import Stage
from games.adventure.pack.plot import Plot, Scene
from games.adventure.pack.story import Story
from games.adventure.world.state import WALKED_AWAY, Chronicle, Episode, Thread
from games.dice.source import Dice
from games.operation_future.rules.house_rules import HouseRules
from games.operation_future.sheets.sheet import Kind, Sheet

DEFAULT_SHIP = "Far Horizon"
LENGTHS = (4, 5, 5, 6)
REMEMBERED = 30


def next_title(titles: Sequence[str], chronicle: Chronicle, dice: Dice) -> str:
    """Of a plot that hasn't been played, or else of the one played longest ago."""
    fresh = [title for title in titles if title not in chronicle.played]
    return dice.pick(fresh) if fresh else min(titles, key=chronicle.played.index)


def plan(
    plot: Plot | Story, chronicle: Chronicle, rules: HouseRules, dice: Dice, ship: Sheet | None = None
) -> Episode:
    thread = next((thread for thread in chronicle.threads if thread.plot != plot.title), None)
    stages = []
    if isinstance(plot, Plot):
        stages = _stages(plot, thread, dice)
        # The episode needs only the scenes that were picked.
        acts = [act.model_copy(update={"scenes": act.scenes[:1]}) for act in plot.acts]
        plot = plot.model_copy(update={"acts": acts})
    return Episode(
        plot=plot,
        stages=stages,
        rules=rules,
        ship=ship or Sheet(name=DEFAULT_SHIP, kind=Kind.SHIP),
        thread=thread,
        ally=next((ally for title, ally in chronicle.allies.items() if title != plot.title), None),
    )


def _stages(plot: Plot, thread: Thread | None, dice: Dice) -> list[Stage]:
    before = [thread.scene] if thread and isinstance(thread.scene, Scene) else []
    stages = [Stage(scene=scene) for scene in before]
    for act, (first, *others) in zip(plot.acts, _pick_scenes(plot, before, dice), strict=True):
        stages += [Stage(scene=first, opening=act.opening), *(Stage(scene=scene) for scene in others)]
    return [*stages, Stage(scene=plot.climax)]


def _pick_scenes(plot: Plot, before: list[Scene], dice: Dice) -> tuple[tuple[Scene, ...], ...]:
    """One or two scenes from each act, with no kind twice if the plot allows."""
    wanted = dice.pick(LENGTHS)

    def faults(choice: tuple[tuple[Scene, ...], ...]) -> tuple[int, int]:
        kinds = [scene.kind for scenes in (before, *choice) for scene in scenes]
        return len(kinds) - len(set(kinds)) + (len(kinds) < min(LENGTHS)), abs(len(kinds) - wanted)

    choices = list(
        product(
            *(
                [*combinations(act.scenes, 1), *combinations(act.scenes, 2 - act.pick_one)]
                for act in plot.acts
            )
        )
    )
    fewest = min(map(faults, choices))
    return dice.pick([choice for choice in choices if faults(choice) == fewest])


def names_in_use(episode: Episode) -> list[str]:
    """So that no hero is dealt a name from the story, or a friend's."""
    story = episode.story
    cast = [story.villain, story.ally, story.debt, episode.thread, *story.people.values(), *episode.crew]
    return [each.name for each in cast if each]


def remember(chronicle: Chronicle, episode: Episode) -> None:
    plot = episode.plot
    chronicle.played = [*(title for title in chronicle.played if title != plot.title), plot.title][
        -REMEMBERED:
    ]
    # A season has its own memory. A crew who walk away at once have dealt with nothing that came back.
    if episode.in_season or (episode.ending == WALKED_AWAY and episode.stage == 0):
        return
    chronicle.threads = [
        thread for thread in chronicle.threads if thread != episode.thread and thread.plot != plot.title
    ]
    chronicle.allies = {title: ally for title, ally in chronicle.allies.items() if ally != episode.ally}
    if episode.villain_escaped and plot.villain.returns:
        chronicle.threads.append(Thread(plot=plot.title, name=plot.villain.name, scene=plot.villain.returns))
    if episode.in_debt and plot.debt:
        chronicle.threads.append(Thread(plot=plot.title, name=plot.debt.name, scene=plot.debt.returns))
    if episode.outcome == "won" and plot.ally:
        chronicle.allies[plot.title] = plot.ally
    chronicle.threads = chronicle.threads[-6:]
