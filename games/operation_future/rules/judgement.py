"""The judgement roll: stat + skill + an exploding d6 against a target number."""

from bisect import bisect_right
from enum import IntEnum

from games.data import Model
from games.dice.source import Dice
from games.errors import Refusal
from games.references import Name, Prose, Words

STANDARD = 8
DIFFICULTIES = {
    "Very Easy": 3,
    "Fairly Easy": 4,
    "Easy": 6,
    "Standard": STANDARD,
    "Tricky": 9,
    "Difficult": 10,
    "Very Difficult": 12,
    "Extremely Difficult": 15,
}
_DIFFICULTY_NAMES = {tn: name for name, tn in DIFFICULTIES.items()}


class Tier(IntEnum):
    """A result. A success's value is its extra Damage, and also its Benefits."""

    FAILURE = -1
    SUCCESS = 0
    EFFECTIVE = 1
    CRITICAL = 2
    EXTRAORDINARY = 3
    LEGENDARY = 4

    @property
    def label(self) -> str:
        return self.name.title() + (" Success" if self > Tier.SUCCESS else "")


def least_margin(tier: Tier, strict: bool = False) -> int:
    """The margin at which a tier of success starts."""
    return 5 * tier + (strict and Tier.SUCCESS < tier < Tier.LEGENDARY)


_TIERS = tuple(Tier)
_EDGES = {strict: [least_margin(tier, strict) for tier in _TIERS[1:]] for strict in (False, True)}


def tier_of(margin: int, strict: bool = False) -> Tier:
    """The result for a total that is this far over its TN."""
    return _TIERS[bisect_right(_EDGES[strict], margin)]


def difficulty_name(tn: int) -> str | None:
    return _DIFFICULTY_NAMES.get(tn)


class Part(Model):
    """A stat or a skill in the sum. A bare number has no name."""

    name: Words = ""
    value: int


class Check(Model):
    """All that is settled before the dice fall."""

    parts: list[Part]
    tn: int
    modifier: int = 0
    helpers: list[Name] = []
    strict: bool = False
    hidden_tn: bool = False
    # The weapon's Damage, if the roll states it.
    weapon: int | None = None
    notes: list[Prose] = []

    @property
    def bonus(self) -> int:
        return sum([part.value for part in self.parts]) + self.modifier


class Judgement(Model):
    check: Check
    base: list[int]
    extra: list[int] = []
    # Points moved from Benefits to Damage: −1, 0 or 1.
    exchange: int = 0
    consequence: Prose | None = None

    @property
    def die(self) -> int:
        return max([sum(self.base), *self.extra])

    @property
    def counting_helper(self) -> int | None:
        """Which extra die counts, or None if the base die does."""
        return self.extra.index(self.die) if self.die > sum(self.base) else None

    @property
    def total(self) -> int:
        return self.check.bonus + self.die

    @property
    def margin(self) -> int:
        return self.total - self.check.tn

    @property
    def tier(self) -> Tier:
        return Tier.SUCCESS if self.consequence else tier_of(self.margin, self.check.strict)

    @property
    def failed(self) -> bool:
        return self.tier is Tier.FAILURE

    @property
    def outcome(self) -> str:
        return "Success with a Consequence" if self.consequence else self.tier.label

    @property
    def damage(self) -> int:
        return max(self.tier, 0) + self.exchange

    @property
    def benefits(self) -> int:
        return max(self.tier, 0) - self.exchange


def judge(check: Check, dice: Dice) -> Judgement:
    """Roll the base die, again on each 6, and one extra die for each helper."""
    base = [dice.roll()]
    while base[-1] == 6:
        base.append(dice.roll())
    return Judgement(check=check, base=base, extra=[dice.roll() for _ in check.helpers])


def exchange(judgement: Judgement, toward_damage: int) -> None:
    """Set where the one movable point lies. It is a position, not a step, so it can't be stacked."""
    if judgement.tier <= Tier.SUCCESS:
        raise Refusal("Only an Effective Success or better has a point to move.")
    if abs(toward_damage) > 1:
        raise Refusal("One point, and only one, may move between Damage and Benefits.")
    judgement.exchange = toward_damage
