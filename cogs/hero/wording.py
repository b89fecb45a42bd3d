"""A hero's points and condition in words."""

from cogs.common.markup import escape, meter
from games.operation_future.house_rules import HouseRules
from games.operation_future.sheet import Sheet
from games.text import counted


def stars(points: int) -> str:
    return f"{'⭐' * points} {points}" if 0 < points <= 5 else f"⭐ {points}"


def points_left(sheet: Sheet) -> str:
    return f"{counted(sheet.hero_points, 'Hero Point')} left"


def condition(sheet: Sheet, rules: HouseRules) -> str:
    return f"{meter(rules.down - sheet.damage, rules.down)} {escape(rules.rank_name(sheet.damage))}"
