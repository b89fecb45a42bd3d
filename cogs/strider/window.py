"""The part of the table that a picture shows: where the action is, so that it can be read on a phone."""

from typing import NamedTuple

from games.panzer_strider import grid, movement, setup, strikes
from games.panzer_strider.grid import SIZE, Square
from games.panzer_strider.state import Battle, Unit

FEWEST_COLUMNS, FEWEST_ROWS = 9, 6
# The window grows to take in the nearest enemy only as far as this.
MOST_FOR_AN_ENEMY = 13


class Window(NamedTuple):
    left: int
    bottom: int
    columns: int
    rows: int

    def holds(self, square: Square) -> bool:
        return 0 <= square[0] - self.left < self.columns and 0 <= square[1] - self.bottom < self.rows


WHOLE = Window(0, 0, SIZE, SIZE)


def actor_of(battle: Battle) -> Unit | None:
    if battle.attack:
        return battle.units[battle.attack.attacker]
    return None if battle.asks or battle.chosen is None else battle.units[battle.chosen]


def parties_of(battle: Battle) -> list[Unit]:
    """The units that the decision at hand is about."""
    if battle.asks:
        return [battle.units[battle.asks[0].unit]]
    actor = actor_of(battle)
    if actor is None:
        return []
    if battle.attack:
        return [actor, battle.units[battle.attack.target]]
    return [actor, min(battle.enemies_of(actor), key=lambda enemy: grid.distance(actor.at, enemy.at))]


def window_on(battle: Battle) -> Window:
    parties = parties_of(battle)
    if battle.phase == "terrain":
        return _around(setup.cloud_places(battle))
    if not parties:
        return _around([unit.at for unit in battle.standing])
    unit = parties[0]
    if battle.asks:
        return _around(list(grid.within(unit.at, movement.PUSH_SQUARES)))
    if battle.attack:
        return _around([each.at for each in parties])
    if battle.phase == "movement":
        needed = movement.reach(battle, unit)
    else:
        needed = [unit.at, *(target.at for _, target in strikes.in_reach(battle, unit, unit.at))]
    with_enemy = _around([*needed, parties[1].at], margin=int(battle.phase != "movement"))
    return with_enemy if with_enemy.columns <= MOST_FOR_AN_ENEMY else _around(needed, margin=0)


def _around(squares: list[Square], margin: int = 1) -> Window:
    """Never taller than it is wide."""
    across, up = [square[0] for square in squares], [square[1] for square in squares]
    bottom, rows = _span(min(up) - margin, max(up) + margin, FEWEST_ROWS)
    left, columns = _span(min(across) - margin, max(across) + margin, max(rows, FEWEST_COLUMNS))
    return Window(left, bottom, columns, rows)


def _span(low: int, high: int, least: int) -> tuple[int, int]:
    """Its start and length, on the table."""
    low, high = max(0, low), min(SIZE - 1, high)
    length = max(high - low + 1, least)
    return max(0, min(SIZE - length, (low + high + 1 - length) // 2)), length
