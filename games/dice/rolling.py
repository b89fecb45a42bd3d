"""Rolling a parsed expression."""

import math
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from games.dice import modifiers, pools
from games.dice.arithmetic import FUNCTIONS, calculate
from games.dice.notation import check_size
from games.dice.pools import Die
from games.dice.source import Dice
from games.dice.tree import (
    COMPARISONS,
    Bracket,
    Decimal,
    Digits,
    Expression,
    Function,
    Group,
    Negation,
    Node,
    Number,
    Operation,
    Pool,
    pools_in,
)
from games.errors import Refusal

MAX_THROWS = 5_000
SIGNS = {">=": "≥", "<=": "≤", "<>": "≠"}
MARKS = {1: "✓", 0: "", -1: "✗"}


class Thrown(NamedTuple):
    notation: str
    dice: list[Die]
    is_fudge: bool = False


Working = list[str | Thrown]


class Verdict(NamedTuple):
    is_success: bool
    comparison: str
    target: Working


class Result(NamedTuple):
    """A total, and the working that led to it: numbers, symbols and dice, in reading order."""

    total: int
    working: Working
    label: str = ""
    counts_successes: bool = False
    verdict: Verdict | None = None
    was_rounded: bool = False


def roll(expression: Expression, dice: Dice) -> list[Result]:
    roller = Roller(dice)
    return [roller.result(each) for each in (expression, *expression.more) for _ in range(each.repeats)]


class Roller:
    def __init__(self, dice: Dice) -> None:
        self.dice = dice
        self.throws = 0
        self._is_exact = self._was_rounded = False
        # By their pools' ids: dice that a group has thrown ahead, to choose among them.
        self._thrown_ahead: dict[int, tuple[Working, Thrown]] = {}

    def result(self, expression: Expression) -> Result:
        working: Working = []
        self._was_rounded, verdict = False, None
        value = self.evaluate(expression.root, working)
        total = math.floor(value)
        if expression.target:
            comparison, target = expression.target[0], Working()
            is_success = COMPARISONS[comparison](total, self.evaluate(expression.target[1], target))
            verdict = Verdict(is_success, comparison, target)
        was_rounded = self._was_rounded or total != value
        return Result(total, working, expression.label, expression.counts_successes, verdict, was_rounded)

    def evaluate(self, node: Node, working: Working) -> Number:
        match node:
            case int():
                working.append(str(node))
                return node
            case Pool():
                is_ahead = id(node) in self._thrown_ahead
                before, thrown = self._thrown_ahead.pop(id(node)) if is_ahead else self._throw_pool(node)
                working += [*before, thrown]
                return pools.value_of(node, thrown.dice)
            case Operation():
                return self._operation(node, working)
            case Negation():
                working.append("−")
                return -self.evaluate(node.inner, working)
            case Bracket():
                return self._listed("(", (node.inner,), working)[0]
            case Decimal():
                working.append(node.text)
                return Fraction(node.text)
            case Digits():
                tens, units = self._throw(node.tens), self._throw(node.units)
                working.append(Thrown(node.text, [Die(tens), Die(units)]))
                return 10 * tens + units
            case Function():
                return self._function(node, working)
            case Group():
                return self._group(node, working)

    def _operation(self, node: Operation, working: Working) -> Number:
        left = self.evaluate(node.left, working)
        working.append(f" {SIGNS.get(node.symbol, node.symbol)} ")
        right = self.evaluate(node.right, working)
        value = calculate(left, node.symbol, right, is_exact=self._is_exact)
        if node.symbol == "÷" and not self._is_exact and value * right != left:
            self._was_rounded = True
        return value

    def _listed(self, opening: str, nodes: tuple[Node, ...], working: Working) -> list[Number]:
        values = []
        for index, node in enumerate(nodes):
            working.append(", " if index else opening)
            values.append(self.evaluate(node, working))
        working.append(")")
        return values

    def _function(self, node: Function, working: Working) -> Number:
        was_exact, self._is_exact = self._is_exact, True
        values = self._listed(f"{node.name}(", node.arguments, working)
        self._is_exact = was_exact
        return FUNCTIONS[node.name](*values)

    def _group(self, group: Group, working: Working) -> Number:
        selection, keeps = group.selection, group.selection.keeps
        if group.selects_dice and keeps:
            self._throw_ahead(group)
            keeps = ()
        parts = [Working() for _ in group.members]
        values = {at: self.evaluate(member, parts[at]) for at, member in enumerate(group.members)}
        kept, order = pools.kept_of(values, keeps), list(values)
        if selection.order:
            order.sort(key=values.__getitem__, reverse=selection.order == "descending")
        for place, at in enumerate(order):
            mark = MARKS[pools.score_of(values[at], selection)] if at in kept else "dropped"
            working += [", " if place else group.opening, *parts[at], mark and f" {mark}"]
        working.append(group.closing)
        return sum(pools.score_of(values[at], selection) if selection.success else values[at] for at in kept)

    def _throw_ahead(self, group: Group) -> None:
        ahead = {
            id(pool): self._thrown_ahead.get(id(pool)) or self._throw_pool(pool) for pool in pools_in(group)
        }
        together = [die for _, thrown in ahead.values() for die in thrown.dice][::-1]
        pools.keep_among(together, group.selection.keeps)  # Of equal dice, rpg-dice-roller keeps the later.
        chosen = reversed(together)
        for _, thrown in ahead.values():
            thrown.dice[:] = [next(chosen) for _ in thrown.dice]
        self._thrown_ahead |= ahead

    def _throw(self, sides: int) -> int:
        self.throws += 1
        if self.throws > MAX_THROWS:
            raise Refusal(f"Rerolls and explosions passed the limit of {MAX_THROWS:,} dice. Roll fewer.")
        return self.dice.roll(sides)

    def _throw_pool(self, pool: Pool) -> tuple[Working, Thrown]:
        """Its dice, and before them the working for its count and sides if those are sums."""
        before = Working()
        if pool.count_from or pool.sides_from:
            pool = self._sized(pool, before)
        return before, Thrown(pool.text, pools.throw_all(pool, self._throw), bool(pool.marks))

    def _sized(self, pool: Pool, working: Working) -> Pool:
        count, sides, (typed_count, _, rest) = pool.count, pool.sides, pool.text.partition("d")
        if pool.count_from:
            count = max(0, math.floor(self.evaluate(pool.count_from, working)))
        working.append(f"{typed_count}d")
        if pool.sides_from:
            sides = math.floor(self.evaluate(pool.sides_from, working))
        check_size(count, sides)
        pool = replace(pool, text=rest, count=count, sides=sides)
        modifiers.check_ends(pool)
        return pool
