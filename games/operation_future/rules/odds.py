"""A judgement's exact chances, in closed form."""

from fractions import Fraction
from functools import lru_cache

from games.operation_future.rules.judgement import Check, Tier, least_margin


@lru_cache(maxsize=1024)
def die_reaches(needed: int, extra_dice: int) -> Fraction:
    """The chance that the die which counts is `needed` or more."""
    if needed <= 1:
        return Fraction(1)
    if needed <= 6:
        return 1 - Fraction(needed - 1, 6) ** (1 + extra_dice)
    # Past 6 only the base die can get there: so many 6s, then one face high enough.
    sixes, short = divmod(needed - 1, 6)
    return Fraction(6 - short, 6 ** (sixes + 1))


def chance_of(check: Check, tier: Tier = Tier.SUCCESS, more_dice: int = 0) -> Fraction:
    """The chance of this tier of success or a better one."""
    needed = check.tn + least_margin(tier, check.strict) - check.bonus
    return die_reaches(needed, len(check.helpers) + more_dice)


def tier_chances(check: Check) -> dict[Tier, Fraction]:
    at_least = [Fraction(1), *(chance_of(check, tier) for tier in Tier if tier >= Tier.SUCCESS), Fraction(0)]
    return {tier: at_least[index] - at_least[index + 1] for index, tier in enumerate(Tier)}


def percent(odds: float) -> str:
    """Only a certainty is 100%."""
    return f"{min(odds, 0.99) if odds < 1 else 1:.0%}"
