"""The challenge, deployment and terrain."""

from copy import deepcopy
from dataclasses import replace

from games.dice.source import Dice
from games.errors import Refusal
from games.panzer_strider import grid
from games.panzer_strider.content import (
    CARRIER_DIE,
    CARRIER_HP,
    CARRIER_SQUARES,
    HULL,
    READY_MADE,
    SQUARES_A_POINT,
)
from games.panzer_strider.crew import Crew, build
from games.panzer_strider.grid import SIZE, Square
from games.panzer_strider.state import COLOURS, Battle, Side, Unit
from games.turns import Referee

CLOUDS = 4
# House: where Blue's captain, other striders and carrier start. Red's are opposite them.
_PLACES = ((8, 3), (4, 3), (13, 3), (8, 0))


def ready_made(name: str) -> Crew:
    return build(READY_MADE[name], name)


def challenge(challenger: int, crew: Crew, opponent: int) -> Battle:
    battle = Battle(sides=[Side(challenger), Side(opponent)])
    _deploy(battle, 0, crew)
    return battle


def accept(battle: Battle, crew: Crew) -> None:
    _deploy(battle, 1, crew)
    battle.phase = "terrain"


def _deploy(battle: Battle, side: int, crew: Crew) -> None:
    battle.sides[side] = replace(battle.sides[side], crew=crew.name, faction=crew.faction, trait=crew.trait)
    places = [(SIZE - 1 - column, SIZE - 1 - row) if side else (column, row) for column, row in _PLACES]
    facing, units = (grid.NORTH, grid.SOUTH)[side], battle.units
    for strider, at in zip(deepcopy(crew.striders), places, strict=False):
        speed, pools = strider.movement * SQUARES_A_POINT, (strider.attack, strider.defence)
        units.append(Unit(len(units), at, facing, speed, *pools, strider.hp, {**strider.hp}, strider.weapons))
    hull = {HULL: CARRIER_HP}
    units.append(Unit(len(units), places[-1], facing, CARRIER_SQUARES, [], [CARRIER_DIE], hull, {**hull}))


def cloud_rows(battle: Battle) -> range:
    """Where the middle of a cloud may be, for all of it to lie on the other side's half."""
    edge = 0 if battle.up else SIZE // 2
    return range(edge + 1, edge + SIZE // 2 - 1)


def cloud_places(battle: Battle) -> list[Square]:
    """House: a cloud is 3 × 3 squares, and clouds don't overlap."""
    return [
        (column, row)
        for row in cloud_rows(battle)
        for column in range(1, SIZE - 1)
        if all(grid.distance((column, row), other) > 2 for other in battle.clouds)
    ]


def likely_cloud(battle: Battle, dice: Dice) -> Square:
    """Near the middle line, where one's own striders can use it."""
    return dice.pick([(c, row) for c, row in cloud_places(battle) if abs(row - SIZE / 2) <= 3 and 2 < c < 15])


def place_cloud(referee: Referee[Battle], middle: Square) -> None:
    battle, rows = referee.state, cloud_rows(referee.state)
    if middle not in cloud_places(battle):
        raise Refusal(
            f"A cloud's middle must be in columns B to Q and rows {rows[0] + 1} to {rows[-1] + 1}, "
            "with room for 3 × 3 squares clear of other clouds."
        )
    battle.clouds.append(middle)
    referee.tell("cloud", f"{COLOURS[battle.up]} places a cloud at {grid.name_of(middle)}.")
    battle.up = 1 - battle.up
