"""Rolling a volley, and marking up the roster."""

from dataclasses import dataclass, field

from games.dice.source import Dice
from games.starguard.matrices import EXPLODES, ChartCell, Damage
from games.starguard.roster import ROBOT_PENETRATIONS, Unit
from games.starguard.volley import Need, Volley


@dataclass
class Rolls:
    tries: int = 0
    successes: int = 0
    faces: list[int] = field(default_factory=list)


@dataclass
class Result:
    screen: Rolls
    hits: Rolls
    penetrations: Rolls
    casualties: int = 0
    carried: int = 0
    # For a vehicle: the d6 with what the chart says for it, and each special-damage roll.
    chart: tuple[int, ChartCell] | None = None
    damage: list[tuple[int, Damage]] = field(default_factory=list)


def _roll(need: Need, tries: int, dice: Dice) -> Rolls:
    if not need.is_rolled:
        return Rolls(tries, tries if need.cell else 0)
    faces = [dice.roll(10) for _ in range(tries)]
    return Rolls(tries, sum(face <= need.number for face in faces), faces)


def _batter_screen(volley: Volley, dice: Dice) -> Rolls:
    """Ruling: each shot is spent on the screen, up to and including the one that flares it."""
    screen = Rolls()
    while volley.to_flare and screen.tries < volley.count and not screen.successes:
        shot = _roll(volley.to_flare, 1, dice)
        screen = Rolls(screen.tries + 1, shot.successes, screen.faces + shot.faces)
    return screen


def casualties_of(volley: Volley, points: int) -> int:
    fallen = (volley.carried + points) // ROBOT_PENETRATIONS if volley.kind == "robots" else points
    return fallen if volley.figures is None else min(fallen, volley.figures)


def resolve(volley: Volley, dice: Dice) -> Result:
    screen = _batter_screen(volley, dice)
    hits = _roll(volley.to_hit, volley.count - screen.tries, dice)
    result = Result(screen, hits, _roll(volley.to_penetrate, hits.successes * volley.weapon.dice, dice))
    points = result.penetrations.successes
    if volley.special and points:
        face = dice.roll(6)
        cell = volley.book.chart_row(points)[face - 1]
        rolls = [] if cell == EXPLODES else [dice.roll(len(volley.special.faces)) for _ in range(int(cell))]
        result.chart, result.damage = (face, cell), [(roll, volley.special.faces[roll - 1]) for roll in rolls]
        result.casualties = int(cell == EXPLODES or any(damage.destroys for _, damage in result.damage))
    elif volley.kind in ("squad", "robots"):
        result.casualties = casualties_of(volley, points)
    # When every robot under fire has fallen, none is left to carry the rest.
    if volley.kind == "robots" and result.casualties != volley.figures:
        result.carried = (volley.carried + points) % ROBOT_PENETRATIONS
    return result


def mark(unit: Unit, result: Result) -> None:
    unit.lost, unit.carried = unit.lost + result.casualties, result.carried
    unit.points += result.penetrations.successes * (unit.kind == "structure")
    unit.is_flared |= bool(result.screen.successes)
    for _, damage in result.damage:
        unit.damage[damage.result] = unit.damage.get(damage.result, 0) + 1
