"""Damage Ranks."""

from games.errors import Refusal
from games.operation_future.house_rules import HouseRules
from games.operation_future.sheet import Hit, Sheet


def is_down(sheet: Sheet, rules: HouseRules) -> bool:
    return sheet.damage >= rules.down


def deal(sheet: Sheet, damage: int, rules: HouseRules) -> Hit:
    if is_down(sheet, rules):
        raise Refusal(
            f"{sheet.name} is already {rules.rank_name(sheet.damage)}. ⟦/hero heal⟧ brings them back."
        )
    taken = min(damage, rules.down - sheet.damage)
    sheet.damage += taken
    sheet.hits_taken += 1
    sheet.last_hit = Hit(number=sheet.hits_taken, damage=damage, taken=taken)
    return sheet.last_hit


def heal(sheet: Sheet, ranks: int, rules: HouseRules) -> None:
    sheet.damage = max(0, min(sheet.damage, rules.down) - ranks)
    sheet.last_hit = None
