"""Choosing an episode's plot and scenes, and remembering how it ended."""

from collections.abc import Sequence
from itertools import combinations, product

from games.dice.source import Dice
from games.operation_future.adventure.plot import Plot, Scene
from games.operation_future.adventure.state import Chronicle, Episode, Stage, Thread
from games.operation_future.house_rules import HouseRules
from games.operation_future.sheet import Kind, Sheet

DEFAULT_SHIP = "Far Horizon"
LENGTHS = (4, 5, 5, 6)
REMEMBERED = 30


def next_plot(plots: Sequence[Plot], chronicle: Chronicle, dice: Dice) -> Plot:
    """One that hasn't been played, or else the one played longest ago."""
    fresh = [plot for plot in plots if plot.title not in chronicle.played]
    return dice.pick(fresh) if fresh else min(plots, key=lambda plot: chronicle.played.index(plot.title))


def plan(
    plot: Plot, chronicle: Chronicle, rules: HouseRules, dice: Dice, ship: Sheet | None = None
) -> Episode:
    thread = next((thread for thread in chronicle.threads if thread.plot != plot.title), None)
    stages = [Stage(scene=thread.scene)] if thread else []
    for act, scenes in zip(
        plot.acts, _pick_scenes(plot, [stage.scene for stage in stages], dice), strict=True
    ):
        stages += [
            Stage(scene=scene, opening="" if index else act.opening) for index, scene in enumerate(scenes)
        ]
    return Episode(
        plot=plot.model_copy(
            update={"acts": [act.model_copy(update={"scenes": act.scenes[:1]}) for act in plot.acts]}
        ),
        stages=[*stages, Stage(scene=plot.climax)],
        rules=rules,
        ship=ship or Sheet(name=DEFAULT_SHIP, kind=Kind.SHIP),
        thread=thread,
        ally=next((ally for title, ally in chronicle.allies.items() if title != plot.title), None),
    )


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


def remember(chronicle: Chronicle, episode: Episode) -> None:
    plot = episode.plot
    chronicle.played = [*(title for title in chronicle.played if title != plot.title), plot.title][
        -REMEMBERED:
    ]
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
