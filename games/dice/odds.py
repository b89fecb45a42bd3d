"""The chance of each total of plain dice: exact where that is quick, and otherwise from many rolls."""

import math
import operator
from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import replace
from itertools import combinations_with_replacement, product
from typing import NamedTuple

from games.dice import pools
from games.dice.arithmetic import calculate
from games.dice.rolling import Roller, Working
from games.dice.source import Dice
from games.dice.tree import (
    COMPARISONS,
    Bracket,
    Expression,
    Negation,
    Node,
    Number,
    Operation,
    Pool,
    Selection,
)
from games.errors import Refusal

# In steps of about a microsecond.
MOST_STEPS = 2_000_000
STEPS_TO_A_THROW = 5
# A run of explosions or rerolls is followed until it is this unlikely.
NEGLIGIBLE = 1e-12
MOST_SAMPLES, LEAST_SAMPLES = 20_000, 300

Chances = dict[Number, float]


class Odds(NamedTuple):
    # In order of total.
    chances: dict[int, float]
    # The chance of meeting its target, if it has one.
    success: float | None
    # How many rolls they are estimated from. 0 if they were worked out.
    samples: int = 0
    # Whether explosions or rerolls could go on for longer than they were followed.
    is_open_ended: bool = False

    @property
    def mean(self) -> float:
        return sum(total * chance for total, chance in self.chances.items())

    def total_at(self, share: float) -> int:
        """The least total that at least this share of rolls don't exceed."""
        for total, chance in self.chances.items():
            share -= chance
            if share <= NEGLIGIBLE:
                return total
        return max(self.chances)


class _TooLong(Exception):
    pass


class _Undecided(Exception):
    def __init__(self, sides: int) -> None:
        self.sides = sides


class _Path(Dice):
    """One way for the dice to fall, as far as it has been chosen."""

    def __init__(self, faces: tuple[int, ...]) -> None:
        self._faces = iter(faces)

    def roll(self, sides: int = 6) -> int:
        if face := next(self._faces, 0):
            return face
        raise _Undecided(sides)


def _worked_out(expression: Expression) -> Odds | None:
    """None if it would take too many steps."""
    reckoner = _Reckoner(MOST_STEPS)
    try:
        totals = reckoner.combined(reckoner.of(expression.root), {0: 1}, lambda value, _: math.floor(value))
        success = None
        if expression.target:
            test, targets = COMPARISONS[expression.target[0]], reckoner.of(expression.target[1])
            success = reckoner.combined(totals, targets, test).get(True, 0)
    except _TooLong:
        return None
    return Odds({int(total): totals[total] for total in sorted(totals)}, success, 0, reckoner.is_open_ended)


def odds_of(expression: Expression) -> Odds:
    """It may take a few seconds."""
    return _worked_out(expression) or _sampled(expression)


def _sampled(expression: Expression) -> Odds:
    dice, totals, successes, steps = Dice(seed=1), Counter[int](), 0, MOST_STEPS
    while steps > 0 and totals.total() < MOST_SAMPLES:
        roller = Roller(dice)
        result = roller.result(expression)
        totals[result.total] += 1
        successes += bool(result.verdict and result.verdict.is_success)
        steps -= STEPS_TO_A_THROW * (roller.throws + len(result.working))
    if (samples := totals.total()) < LEAST_SAMPLES:
        raise Refusal("That is too many dice to give odds for. Try fewer.")
    chances = {total: totals[total] / samples for total in sorted(totals)}
    return Odds(chances, successes / samples if expression.target else None, samples)


class _Reckoner:
    def __init__(self, steps: int) -> None:
        self._steps, self.is_open_ended = steps, False

    def _spend(self, steps: int) -> None:
        self._steps -= steps
        if self._steps < 0:
            raise _TooLong

    def of(self, node: Node) -> Chances:
        match node:
            case Bracket():
                return self.of(node.inner)
            case Negation():
                return {-value: chance for value, chance in self.of(node.inner).items()}
            case Operation(left, symbol, right):
                return self.combined(self.of(left), self.of(right), lambda a, b: calculate(a, symbol, b))
            case Pool() if node.count > 1 and _are_independent(node):
                return self._of_kept(node) if node.selection.keeps else self._of_sum(node)
        return self._by_every_path(node)

    def combined(self, left: Chances, right: Chances, how: Callable[[Number, Number], Number]) -> Chances:
        self._spend(len(left) * len(right))
        chances: Chances = defaultdict(float)
        for (one, chance), (other, other_chance) in product(left.items(), right.items()):
            chances[how(one, other)] += chance * other_chance
        return chances

    def _by_every_path(self, node: Node) -> Chances:
        """It uses the roller itself, so the odds can't disagree with the dice."""
        chances: Chances = defaultdict(float)
        paths: list[tuple[tuple[int, ...], float]] = [((), 1)]
        while paths:
            faces, chance = paths.pop()
            working = Working()
            try:
                chances[Roller(_Path(faces)).evaluate(node, working)] += chance
            except _Undecided as throw:
                if chance < NEGLIGIBLE:
                    self.is_open_ended = True
                else:
                    self._spend(throw.sides)
                    paths += [((*faces, face), chance / throw.sides) for face in range(1, throw.sides + 1)]
            self._spend(STEPS_TO_A_THROW * (2 + len(faces) + len(working)))
        return chances

    def _of_sum(self, pool: Pool) -> Chances:
        one = chances = self._by_every_path(replace(pool, count=1))
        for _ in range(pool.count - 1):
            chances = self.combined(chances, one, operator.add)
        return chances

    def _of_kept(self, pool: Pool) -> Chances:
        one = self._by_every_path(replace(pool, count=1, selection=Selection()))
        self._spend(math.comb(len(one) + pool.count - 1, pool.count) * (10 + pool.count))
        chances: Chances = defaultdict(float)
        selection = pool.selection
        for faces in combinations_with_replacement(one, pool.count):
            kept = [faces[at] for at in pools.kept_of(dict(enumerate(faces)), selection.keeps)]
            value = sum(pools.score_of(face, selection) if selection.success else face for face in kept)
            chances[value] += _chance_of_these(faces, one)
        return chances


def _chance_of_these(faces: tuple[Number, ...], one: Chances) -> float:
    """In any order. It is in logarithms, as the number of orders can be past a float."""
    parts = (times * math.log(one[face]) - math.lgamma(times + 1) for face, times in Counter(faces).items())
    return math.exp(math.lgamma(len(faces) + 1) + sum(parts))


def _are_independent(pool: Pool) -> bool:
    """Whether each die is thrown without regard to the others, and is one value if some are to be kept."""
    explosion = pool.explosion
    is_linked = pool.unique or pool.reroll_ranked or pool.count_from or pool.sides_from
    adds_dice_to_keep = pool.selection.keeps and explosion and not explosion.compounds
    return not (is_linked or adds_dice_to_keep or (explosion and explosion.limit == "one"))
