"""A hero's points and condition, and the terms of a check, in words."""

from cogs.common.markup import escape, meter
from games.operation_future.rules.house_rules import HouseRules
from games.operation_future.rules.judgement import Check, difficulty_name
from games.operation_future.sheets.sheet import Sheet
from games.text import counted, signed


def stars(points: int) -> str:
    return f"{'⭐' * points} {points}" if 0 < points <= 5 else f"⭐ {points}"


def points_left(sheet: Sheet) -> str:
    return f"{counted(sheet.hero_points, 'Hero Point')} left"


def condition(sheet: Sheet, rules: HouseRules) -> str:
    return f"{meter(rules.down - sheet.damage, rules.down)} {escape(rules.rank_name(sheet.damage))}"


def target_number(tn: int) -> str:
    name = difficulty_name(tn)
    return f"TN {tn} ({name})" if name else f"TN {tn}"


def bonus_terms(check: Check) -> str:
    """Plain text: Intellect 3 + Sensors 2 − 1."""
    terms = " + ".join(f"{part.name} {part.value}".strip() for part in check.parts)
    return f"{terms} {signed(check.modifier)[0]} {abs(check.modifier)}" if check.modifier else terms
