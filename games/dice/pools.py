"""Throwing one pool's dice, and choosing among them."""

from collections.abc import Callable, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from games.dice.tree import COMPARISONS, Explosion, Keep, Number, Pool, Selection

Throw = Callable[[int], int]


class Die(NamedTuple):
    # What it is worth.
    face: int
    kept: bool = True
    exploded: bool = False
    # What it showed, if that isn't what it is worth. A compounded die has shown several faces.
    shown: tuple[int, ...] = ()
    # 1 for a success, and -1 for a failure.
    score: int = 0


def throw_all(pool: Pool, throw: Throw) -> list[Die]:
    """In a fixed order: rerolls, explosions, least and most, keeps, and then counting."""
    dice, selection = _Thrower(pool, throw).throw(), pool.selection
    keep_among(dice, selection.keeps)
    if selection.success:
        dice = [die._replace(score=score_of(die.face, selection)) if die.kept else die for die in dice]
    if selection.order:
        dice.sort(key=lambda die: die.face, reverse=selection.order == "descending")
    return dice


def value_of(pool: Pool, dice: Sequence[Die]) -> int:
    if pool.counts_successes:
        return sum(die.score for die in dice if die.kept)
    return sum(die.face for die in dice if die.kept)


def score_of(value: Number, selection: Selection) -> int:
    if selection.success and selection.success.applies(value):
        return 1
    return -1 if selection.failure and selection.failure.applies(value) else 0


def keep_among(dice: list[Die], keeps: Sequence[Keep]) -> None:
    live = {index: die.face for index, die in enumerate(dice) if die.kept}
    for index in live.keys() - kept_of(live, keeps):
        dice[index] = dice[index]._replace(kept=False)


def kept_of(values: Mapping[int, Number], keeps: Sequence[Keep]) -> set[int]:
    """The places of the values that are left. Keeps in a row add up, so kh1kl1 keeps both ends."""
    left = set(values)
    for is_keep, run in groupby(keeps, key=lambda keep: keep[0][0] == "k"):
        among = {index: value for index, value in values.items() if index in left}
        picked = {index for keep in run for index in _picked(among, keep)}
        left = picked if is_keep else left - picked
    return left


def _picked(values: Mapping[int, Number], keep: Keep) -> list[int]:
    how, number = keep[0][1:], keep[1]
    if how in ("h", "l"):
        return sorted(values, key=values.__getitem__, reverse=how == "h")[:number]
    return [index for index, value in values.items() if COMPARISONS[how](value, number)]


class _Thrower:
    def __init__(self, pool: Pool, throw: Throw) -> None:
        self._pool, self._throw, self._explosion = pool, throw, pool.explosion or Explosion()
        self._faces, self._rerolls = pool.faces, pool.rerolls
        self._dice: list[Die] = []
        self._seen: set[int] = set()
        self._may_explode = pool.explosion is not None

    def throw(self) -> list[Die]:
        pool, dice = self._pool, self._dice
        for _ in range(self._pool.count):
            self._throw_one()
        if pool.reroll_ranked:
            live = {index: die.face for index, die in enumerate(dice) if die.kept}
            for index in _picked(live, pool.reroll_ranked):
                dice[index] = dice[index]._replace(kept=pool.reroll_ranked[0].startswith("a"))
                self._throw_one()
        return dice if pool.least is None and pool.most is None else list(map(self._limited, dice))

    def _settled_face(self) -> int:
        """Each face that is rolled again stays in view."""
        unique, has_rerolled = self._pool.unique, False
        while True:
            face = self._faces[self._throw(self._pool.sides) - 1]
            rules = (*self._rerolls, unique) if unique and face in self._seen else self._rerolls
            if not any(rule.applies(face) and not (rule.once and has_rerolled) for rule in rules):
                self._seen.add(face)
                return face
            self._dice.append(Die(face, kept=False))
            has_rerolled = True

    def _explodes(self, face: int) -> bool:
        on = self._explosion.on
        return self._may_explode and (on.applies(face) if on else face == self._faces[-1])

    def _throw_one(self) -> None:
        """One of the pool's dice, and all that it adds."""
        explosion, chain = self._explosion, list[Die]()
        while not chain or chain[-1].exploded:
            face = self._settled_face()
            exploded = self._explodes(face) and not (chain and explosion.limit)
            is_lessened = explosion.penetrates and bool(chain)
            chain.append(Die(face - is_lessened, exploded=exploded, shown=(face,) * is_lessened))
            if not explosion.compounds:
                self._dice.append(chain[-1])
        if explosion.compounds:
            faces = tuple(die.face for die in chain)
            self._dice.append(Die(sum(faces), shown=faces) if len(chain) > 1 else chain[0])
        if explosion.limit == "one" and len(chain) > 1:
            self._may_explode = False

    def _limited(self, die: Die) -> Die:
        least, most, face = self._pool.least, self._pool.most, die.face
        face = face if least is None else max(face, least)
        face = face if most is None else min(face, most)
        return (
            die._replace(face=face, shown=die.shown or (die.face,)) if die.kept and face != die.face else die
        )
