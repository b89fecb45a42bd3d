"""A format 1 plot as a story: its scenes are places in a row, and each beat an urgent obstacle."""

from collections.abc import Sequence
from typing import Any

from games.adventure.pack import plot as format_1
from games.adventure.pack.entities import Place
from games.adventure.pack.story import (
    Aim,
    Debt,
    Ending,
    Interlude,
    Obstacle,
    ObstacleKind,
    Step,
    Story,
    Villain,
    Way,
)
from games.data import Model

CLOCK_SIZE = 10
OMENS_AT = (3, 6, 9)
_KINDS: dict[str, ObstacleKind] = {
    "investigation": "search",
    "talk": "person",
    "chase": "chase",
    "infiltration": "sneak",
}


class Stage(Model):
    """A scene in a format 1 episode's running order, and what is told before it."""

    scene: format_1.Scene
    opening: str = ""


def place_id(stage: int) -> str:
    return f"scene_{stage}"


def obstacle_id(stage: int, step: int) -> str:
    return f"beat_{stage}_{step}"


# Format 1 has checked this text against its own limits, so these models are built without checking.


def _way(approach: format_1.Approach) -> Way:
    fields = approach.model_dump(exclude={"skill"})
    return Way.model_construct(**fields, skills=[approach.skill], tells_all=True)


def _obstacle(scene: format_1.Scene, beat: format_1.Beat, **fields: Any) -> Obstacle:
    kind = _KINDS.get(scene.kind, "hazard")
    if isinstance(beat, format_1.Fight):
        kind = "fight" if scene.kind == "fight" else "space battle"
    return Obstacle.model_construct(
        **beat.model_dump(exclude={"approaches"}),
        name=scene.title,
        kind=kind,
        ways=[_way(approach) for approach in beat.approaches],
        **fields,
    )


def interlude_of(scene: format_1.Scene) -> Interlude:
    obstacles = [_obstacle(scene, beat) for beat in scene.steps]
    return Interlude.model_construct(title=scene.title, setup=scene.setup, obstacles=obstacles)


def _obstacles(stages: Sequence[Stage]) -> dict[str, Obstacle]:
    obstacles = {}
    for number, stage in enumerate(stages):
        is_climax = number == len(stages) - 1
        for step, beat in enumerate(stage.scene.steps):
            then = []
            if step == len(stage.scene.steps) - 1:
                then = ["end"] if is_climax else [f"go {place_id(number + 1)}"]
            obstacles[obstacle_id(number, step)] = _obstacle(
                stage.scene,
                beat,
                at=[place_id(number)],
                urgent=True,
                quick=not is_climax,
                stage="finale" if is_climax else "",
                on_success=then,
                on_failure=then,
            )
    return obstacles


def _places(stages: Sequence[Stage]) -> dict[str, Place]:
    places = {}
    for number, stage in enumerate(stages):
        starts_an_act = stage.opening or number == len(stages) - 1
        time_passes = starts_an_act and any(earlier.opening for earlier in stages[:number])
        places[place_id(number)] = Place.model_construct(
            name=stage.scene.title,
            first=f"{stage.opening}\n{stage.scene.setup}".strip(),
            then=["delay"] if time_passes else [],
        )
    return places


def _debt(debt: format_1.Debt) -> Debt:
    return Debt.model_construct(name=debt.name, incurred=debt.incurred, returns=interlude_of(debt.returns))


def story_of(plot: format_1.Plot, stages: Sequence[Stage]) -> Story:
    obstacles, villain = _obstacles(stages), plot.villain
    omens = [Step.model_construct(at=at, text=text) for at, text in zip(OMENS_AT, plot.omens, strict=True)]
    too_late = f"But it has all taken too long. {villain.name} needs no more time."
    won = Ending.model_construct(
        title="Victory", kind="good", when=[list(obstacles)[-1]], text=plot.won, villain="caught"
    )
    lost = Ending.model_construct(title="Defeat", kind="bad", text=plot.lost, villain="escapes")
    return Story.model_construct(
        format=plot.format,
        version=2,
        title=plot.title,
        place=plot.place,
        hook=f"{plot.hook}\n\n{villain.plan}",
        stakes=plot.stakes,
        walk_away=f"You leave {plot.place} to {villain.name}, and keep the news turned off for a while.",
        start=place_id(0),
        villain=Villain.model_construct(
            **villain.model_dump(exclude={"plan", "returns"}),
            returns=interlude_of(villain.returns) if villain.returns else None,
        ),
        ally=plot.ally,
        debt=_debt(plot.debt) if plot.debt else None,
        aims=[Aim.model_construct(text=f"Stop {villain.name}.")],
        front=[*omens, Step.model_construct(at=CLOCK_SIZE, text=too_late)],
        places=_places(stages),
        obstacles=obstacles,
        endings={"won": won, "lost": lost},
    )
