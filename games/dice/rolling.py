"""Rolling a parsed expression."""

from typing import NamedTuple

from games.dice.notation import Bracket, Expression, Negation, Node, Pool
from games.dice.source import Dice
from games.errors import Refusal

MAX_THROWS = 5_000
MAX_TOTAL = 10**15


class Die(NamedTuple):
    face: int
    kept: bool = True
    exploded: bool = False


class Thrown(NamedTuple):
    notation: str
    dice: list[Die]


class Result(NamedTuple):
    """A total, and the working that led to it: numbers, symbols and dice, in reading order."""

    total: int
    working: list[str | Thrown]


def roll(expression: Expression, dice: Dice) -> list[Result]:
    roller = _Roller(dice)
    results = []
    for _ in range(expression.repeats):
        working: list[str | Thrown] = []
        results.append(Result(roller.evaluate(expression.root, working), working))
    return results


class _Roller:
    def __init__(self, dice: Dice) -> None:
        self.dice = dice
        self.throws = 0

    def evaluate(self, node: Node, working: list[str | Thrown]) -> int:
        if isinstance(node, int):
            working.append(str(node))
            return node
        if isinstance(node, Pool):
            thrown = _keep(self._throw_pool(node), node.keep)
            working.append(Thrown(node.text, thrown))
            return sum(die.face for die in thrown if die.kept)
        if isinstance(node, Negation):
            working.append("−")
            return -self.evaluate(node.inner, working)
        if isinstance(node, Bracket):
            working.append("(")
            value = self.evaluate(node.inner, working)
            working.append(")")
            return value
        left = self.evaluate(node.left, working)
        working.append(f" {node.symbol} ")
        return _calculate(left, node.symbol, self.evaluate(node.right, working))

    def _throw(self, sides: int) -> int:
        self.throws += 1
        if self.throws > MAX_THROWS:
            raise Refusal(f"Rerolls and explosions passed the limit of {MAX_THROWS:,} dice. Roll fewer.")
        return self.dice.roll(sides)

    def _throw_pool(self, pool: Pool) -> list[Die]:
        thrown = []
        owed = pool.count
        while owed:
            face = self._throw(pool.sides)
            while pool.reroll and pool.reroll.applies(face):
                thrown.append(Die(face, kept=False))
                face = self._throw(pool.sides)
                if pool.reroll.once:
                    break
            exploded = pool.explodes and face == pool.sides
            thrown.append(Die(face, exploded=exploded))
            owed -= not exploded
        return thrown


def _keep(thrown: list[Die], rule: tuple[str, int] | None) -> list[Die]:
    if rule is None:
        return thrown
    how, number = rule
    live = [index for index, die in enumerate(thrown) if die.kept]
    live.sort(key=lambda index: thrown[index].face, reverse=how[1] == "h")
    for index in live[number:] if how[0] == "k" else live[:number]:
        thrown[index] = thrown[index]._replace(kept=False)
    return thrown


def _calculate(left: int, symbol: str, right: int) -> int:
    if symbol == "÷":
        if right == 0:
            raise Refusal("That divides by zero. Change what follows the ÷.")
        return left // right
    value = left + right if symbol == "+" else left - right if symbol == "−" else left * right
    if abs(value) > MAX_TOTAL:
        raise Refusal(f"The total is past the limit of {MAX_TOTAL:,}. Use smaller numbers.")
    return value
