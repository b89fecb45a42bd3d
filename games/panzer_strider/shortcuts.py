"""Moves by intent, for a player who would rather not count squares."""

from math import dist
from typing import NamedTuple

from games.panzer_strider import grid, movement, strikes
from games.panzer_strider.grid import Square, distance
from games.panzer_strider.state import Battle, Strike, Unit

FALL_BACK, TAKE_CLOUD, JUMP = "back", "cloud", "jump"


class Shortcut(NamedTuple):
    key: str
    label: str
    square: Square
    target: Unit | None = None
    is_teleport: bool = False


def shortcuts(battle: Battle, unit: Unit) -> list[Shortcut]:
    squares = movement.reach(battle, unit)
    elsewhere = [square for square in squares if square != unit.at]
    found = []
    for enemy in battle.enemies_of(unit) if not unit.is_carrier and not unit.art else ():
        found += _approaches(battle, unit, enemy, squares)
    # A unit that is cornered can still step aside, so the first mover always has a move.
    found.append(Shortcut(FALL_BACK, "Fall back", _furthest(battle, unit, elsewhere)))
    clouded = {square for middle in battle.clouds for square in grid.within(middle, 1)}.intersection(
        elsewhere
    )
    if clouded and not unit.is_carrier and not battle.in_cloud(unit.at):
        nearest = min(sorted(clouded), key=lambda square: (distance(unit.at, square), dist(unit.at, square)))
        found.append(Shortcut(TAKE_CLOUD, "Take cloud", nearest))
    return [shortcut for shortcut in (*found, *_teleports(battle, unit)) if shortcut.square != unit.at]


def _teleports(battle: Battle, unit: Unit) -> list[Shortcut]:
    """Only to squares that it couldn't walk to, as a jump costs it damage."""
    if not movement.can_teleport(battle, unit):
        return []
    squares = movement.reach(battle, unit, movement.TELEPORT_SQUARES)
    ways = [Shortcut(FALL_BACK, "Fall back", _furthest(battle, unit, squares))]
    for enemy in battle.enemies_of(unit) if not unit.art else ():
        ways += _approaches(battle, unit, enemy, squares)
    return [
        way._replace(key=f"{JUMP}{way.key}", label=f"Teleport: {way.label}", is_teleport=True)
        for way in ways
        if distance(unit.at, way.square) > unit.speed
    ]


def _furthest(battle: Battle, unit: Unit, squares: list[Square]) -> Square:
    threats = [enemy.at for enemy in battle.striders_of(1 - unit.side)]
    return max(squares, key=lambda square: min(dist(square, threat) for threat in threats))


def _approaches(battle: Battle, unit: Unit, enemy: Unit, squares: list[Square]) -> list[Shortcut]:
    guns = strikes.guns_of(unit)
    beside = sorted(
        (square for square in grid.within(enemy.at, 1) if square in squares), key=lambda at: dist(unit.at, at)
    )
    behind = [
        s for s in beside if not enemy.is_carrier and grid.arc_of(enemy.at, enemy.facing, s) == "behind"
    ]
    ahead = [square for square in beside if square not in behind]
    post = _firing_post(battle, unit, max(guns, key=lambda gun: gun.damage), enemy, squares) if guns else None
    if post is None and (guns or not beside):
        post = min(squares, key=lambda square: dist(square, enemy.at))
    ways = (
        ("close", "Close on", post),
        ("charge", "Charge", _first(ahead)),
        ("flank", "Get behind", _first(behind)),
    )
    return [Shortcut(f"{key}.{enemy.id}", f"{verb} {enemy.name}", at, enemy) for key, verb, at in ways if at]


def _first(squares: list[Square]) -> Square | None:
    return squares[0] if squares else None


def _firing_post(
    battle: Battle, unit: Unit, gun: Strike, enemy: Unit, squares: list[Square]
) -> Square | None:
    """In range. Better if it can still aim, then if it is out of arm's reach, then if it is in cloud."""

    def merit(square: Square) -> tuple[bool, bool, bool, float]:
        can_aim = strikes.is_aimed(battle, unit, gun, enemy, square)
        return can_aim, distance(square, enemy.at) > 1, battle.in_cloud(square), -dist(unit.at, square)

    return max((at for at in squares if distance(at, enemy.at) <= gun.reach), key=merit, default=None)
