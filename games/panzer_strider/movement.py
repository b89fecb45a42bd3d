"""Moving, teleporting and being pushed."""

from math import dist

from games.errors import Refusal
from games.panzer_strider import damage, grid
from games.panzer_strider.content import INCHES_A_SQUARE, TELEPORT
from games.panzer_strider.grid import Square, name_of
from games.panzer_strider.state import Battle, Unit
from games.text import counted
from games.turns import Referee

TELEPORT_SQUARES, PUSH_SQUARES = 18 // INCHES_A_SQUARE, 6 // INCHES_A_SQUARE


def moves_left(battle: Battle) -> int | None:
    """The first mover's limit: half of their units, rounding down, but at least one."""
    units = battle.units_of(battle.up)
    moved = sum(unit.moved is not None for unit in units)
    return max(1, len(units) // 2) - moved if battle.stint == 0 else None


def movers(battle: Battle) -> list[Unit]:
    if (left := moves_left(battle)) is not None and left <= 0:
        return []
    return [
        unit
        for unit in battle.units_of(battle.up)
        if unit.moved is None and not unit.misses_movement and not battle.is_locked(unit)
    ]


def must_move(battle: Battle) -> bool:
    return battle.stint == 0 and all(unit.moved is None for unit in battle.units if unit.side == battle.up)


def can_teleport(battle: Battle, unit: Unit) -> bool:
    return unit.is_captain and battle.has_trait(unit.side, TELEPORT)


def reach(battle: Battle, unit: Unit, squares: int | None = None) -> list[Square]:
    """House: units pass over each other, so only the last square must be free. Its own is included."""
    taken = {other.at for other in battle.standing if other is not unit}
    return [square for square in grid.within(unit.at, squares or unit.speed) if square not in taken]


def is_steady(unit: Unit, squares: int | None) -> bool:
    """Whether a move of this length still lets it aim."""
    return 2 * (squares or 0) <= unit.speed


def move(referee: Referee[Battle], unit: Unit, square: Square, facing: int | None = None) -> None:
    squares = _checked_distance(referee.state, unit, square, unit.speed)
    if not squares and must_move(referee.state):
        raise Refusal("You move first, so one of your units must leave its square.")
    _put(referee.state, unit, square, facing)
    unit.moved = squares
    went = f"moves to {name_of(square)}" if squares else f"stays on {name_of(square)}"
    turned = "" if facing is None or unit.is_carrier else f", facing {grid.DIRECTIONS[facing]}"
    referee.tell("move", f"{unit.name} {went}{', in cloud' * referee.state.in_cloud(square)}{turned}.")


def teleport(referee: Referee[Battle], unit: Unit, square: Square, facing: int | None = None) -> None:
    if not _checked_distance(referee.state, unit, square, TELEPORT_SQUARES):
        raise Refusal(f"{unit.name} is already on {name_of(square)}. Name another square.")
    _put(referee.state, unit, square, facing)
    unit.moved = unit.speed
    amount, part = referee.dice.roll(4), damage.random_part(referee, unit)
    referee.tell("move", f"{unit.name} teleports to {name_of(square)}, for {amount} damage to its {part}.")
    damage.wound(referee, unit, part, amount)


def _checked_distance(battle: Battle, unit: Unit, square: Square, limit: int) -> int:
    squares = grid.distance(unit.at, square)
    if squares > limit:
        raise Refusal(
            f"{name_of(square)} is {counted(squares, 'square')} from {unit.name} on {name_of(unit.at)}, "
            f"which can go {limit}. Name a nearer one."
        )
    for other in battle.standing:
        if other.at == square and other is not unit:
            raise Refusal(f"{other.name} is on {name_of(square)}. Name a free square.")
    return squares


def _put(battle: Battle, unit: Unit, square: Square, facing: int | None) -> None:
    """House: it faces the nearest enemy strider unless it is told otherwise."""
    nearest = min(battle.striders_of(1 - unit.side), key=lambda enemy: dist(enemy.at, square))
    unit.at, unit.facing = square, grid.bearing(square, nearest.at) if facing is None else facing


def push_landings(battle: Battle, unit: Unit) -> dict[int, Square]:
    """For each direction, the furthest free square of the three."""
    free = set(reach(battle, unit, PUSH_SQUARES))
    return {
        direction: square
        for direction, (across, up) in enumerate(grid.STEPS)
        for steps in range(1, PUSH_SQUARES + 1)
        if (square := (unit.at[0] + across * steps, unit.at[1] + up * steps)) in free
    }


def push(referee: Referee[Battle], unit: Unit, square: Square) -> None:
    """Ruling: the phase that it misses is the next in which it would have done something."""
    unit.at = square
    referee.state.unlock(unit)
    unit.misses_movement |= unit.has_acted or unit.is_carrier or bool(unit.art)
    unit.has_acted = True
    missed = "next movement" if unit.misses_movement else "action this turn"
    referee.tell("move", f"{unit.name} is pushed to {name_of(square)}, and misses its {missed}.")
