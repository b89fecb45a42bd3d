"""Pool against pool, and its exact odds.

Ruling: a side's roll is its best single die, top faces ranking first, and a tie is the defender's.
An empty pool stands for a defence that counts as a 1.
"""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import combinations
from math import prod

MOST_DICE = 3
_TOP = 100

Pool = tuple[int, ...]


def pool_of(dice: Iterable[int]) -> Pool:
    return tuple(sorted(dice, reverse=True))


def written(dice: Iterable[int]) -> str:
    return " ".join(f"d{sides}" for sides in pool_of(dice))


def rank(sides: int, face: int) -> int:
    return face + _TOP * (face == sides)


def roll_of(dice: Sequence[int], faces: Sequence[int]) -> int:
    """The best die's rank."""
    return max(map(rank, dice, faces), default=1)


def damage_of(attack: int, defence: int, weapon: int, from_behind: bool) -> int:
    """For a hit, given the two rolls' ranks."""
    return attack % _TOP - 1 if from_behind or defence == 1 else weapon


@lru_cache(maxsize=128)
def _ways(pool: Pool) -> dict[int, int]:
    """In how many ways each rank is the pool's best."""
    dice = [[rank(sides, face) for face in range(1, sides + 1)] for sides in pool]
    ways, below = {}, 0
    for best in sorted({1}.union(*dice)):
        up_to = prod(sum(each <= best for each in die) for die in dice)
        ways[best], below = up_to - below, up_to
    return ways


@lru_cache(maxsize=2048)
def damage_odds(attack: Pool, defence: Pool, weapon: int, from_behind: bool) -> dict[int, Fraction]:
    """The chance of a hit for each amount of damage. The rest is a miss."""
    ways: dict[int, int] = {}
    for ours, our_ways in _ways(attack).items():
        for theirs, their_ways in _ways(defence).items():
            if ours > theirs:
                damage = damage_of(ours, theirs, weapon, from_behind)
                ways[damage] = ways.get(damage, 0) + our_ways * their_ways
    return {damage: Fraction(count, prod(attack) * prod(defence)) for damage, count in ways.items()}


@lru_cache(maxsize=4096)
def hit_chance(attack: Pool, defence: Pool) -> Fraction:
    return sum(damage_odds(attack, defence, 0, False).values(), Fraction(0))


def hands_of(pool: Pool) -> list[Pool]:
    """What may be rolled: all of the dice, or any three if there are more."""
    return list(dict.fromkeys(combinations(pool, min(len(pool), MOST_DICE))))


def best_defence(attack: Pool, pool: Pool) -> Pool:
    return min(hands_of(pool), key=lambda hand: hit_chance(attack, hand))


def chance_against(attack: Pool, defence_pool: Pool) -> Fraction:
    """With the defender rolling their best three."""
    return hit_chance(attack, best_defence(attack, defence_pool))


@lru_cache(maxsize=2048)
def best_hands(attack_pool: Pool, defence_pool: Pool) -> tuple[Pool, Pool]:
    attack = max(hands_of(attack_pool), key=lambda hand: chance_against(hand, defence_pool))
    return attack, best_defence(attack, defence_pool)


def holds_through_reroll(ours: Pool, theirs: Pool, wins_ties: bool) -> Fraction:
    """The chance that our roll wins, even if a lone winning die must be rolled again."""
    dice = [[rank(sides, face) for face in range(1, sides + 1)] for sides in ours] or [[1]]
    total = Fraction(0)
    for best, ways in _ways(theirs).items():
        wins = [Fraction(sum(each + wins_ties > best for each in die), len(die)) for die in dice]
        alone = [win * prod(1 - other for other in wins[:at] + wins[at + 1 :]) for at, win in enumerate(wins)]
        turned = sum(only * (1 - win) for only, win in zip(alone, wins, strict=True))
        total += ways * (1 - prod(1 - win for win in wins) - turned)
    return total / prod(theirs)
