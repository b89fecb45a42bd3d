"""A volley's exact chances.

A distribution is a polynomial whose kth coefficient counts the ways to do k damage points. Counts
are whole numbers out of one total, which keeps 200 weapons exact and still quick.
"""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from math import comb

from games.starguard.matrices import EXPLODES
from games.starguard.volley import Volley


@dataclass
class Odds:
    ways: list[int]
    flare: Fraction
    any_hit: Fraction

    def mean(self, value: Callable[[int], int]) -> Fraction:
        """Of anything that follows from the damage points. For a yes or no, that is its chance."""
        return Fraction(sum(ways * value(points) for points, ways in enumerate(self.ways)), sum(self.ways))


def odds_of(volley: Volley) -> Odds:
    count, dice, hit, through = (
        volley.count,
        volley.weapon.dice,
        volley.to_hit.faces,
        volley.to_penetrate.faces,
    )
    shot = [hit * comb(dice, k) * through**k * (10 - through) ** (dice - k) for k in range(dice + 1)]
    shot[0] += (10 - hit) * 10**dice
    miss = Fraction(10 - hit, 10)
    if volley.to_flare is None:
        return Odds(_power(shot, count), Fraction(0), 1 - miss**count)
    flare = volley.to_flare.faces
    holds = Fraction(10 - flare, 10)
    any_hit = sum(
        (holds**spent * (1 - holds) * (1 - miss ** (count - spent - 1)) for spent in range(count)),
        Fraction(0),
    )
    return Odds(_behind_screen(shot, count, flare * 10**dice), 1 - holds**count, any_hit)


def _power(shot: list[int], count: int) -> list[int]:
    """By Miller's recurrence, which takes one pass. It can't start from a zero, so those are shifted out."""
    shift = next(k for k, ways in enumerate(shot) if ways)
    base, ways = shot[shift:], [shot[shift] ** count]
    for k in range(1, (len(base) - 1) * count + 1):
        terms = ((j * (count + 1) - k) * base[j] * ways[k - j] for j in range(1, min(k + 1, len(base))))
        ways.append(sum(terms) // (k * base[0]))
    return [0] * (shift * count) + ways


def _behind_screen(shot: list[int], count: int, flares: int) -> list[int]:
    """Summed over which shot flares it, a geometric series: flares × (shotⁿ − holdsⁿ) / (shot − holds)."""
    holds = sum(shot) - flares
    degree = max(k for k, ways in enumerate(shot) if ways)
    if not degree or not flares:
        return [1]
    shot = shot[: degree + 1]
    rest, divisor = _power(shot, count), [shot[0] - holds, *shot[1:]]
    ways = [0] * (len(rest) - degree)
    for k in reversed(range(len(ways))):  # Long division. Only the remainder depends on holdsⁿ.
        ways[k] = rest[k + degree] // divisor[-1]
        for j, coefficient in enumerate(divisor):
            rest[k + j] -= ways[k] * coefficient
    return [flares * ways[0] + holds**count, *(flares * each for each in ways[1:])]


def vehicle_odds(volley: Volley, odds: Odds) -> tuple[Fraction, Fraction, Fraction]:
    """The chances that it takes special damage, that it explodes, and that it is destroyed either way."""
    assert volley.special
    survives = Fraction(
        sum(not damage.destroys for damage in volley.special.faces), len(volley.special.faces)
    )
    damaged = explodes = destroyed = Fraction(0)
    rows, total = len(volley.book.chart), sum(odds.ways)
    for points in range(1, rows + 1):
        chance = Fraction(sum(odds.ways[points : points + 1 if points < rows else None]), 6 * total)
        for cell in volley.book.chart_row(points):
            explodes += chance * (cell == EXPLODES)
            damaged += chance * (cell not in (0, EXPLODES))
            destroyed += chance * (1 if cell == EXPLODES else 1 - survives ** int(cell))
    return damaged, explodes, destroyed
