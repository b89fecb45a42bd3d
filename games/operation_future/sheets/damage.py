"""Damage Ranks."""

from games.errors import Refusal
from games.operation_future.facts import Wounded
from games.operation_future.rules.house_rules import HouseRules
from games.operation_future.sheets.sheet import Hit, Sheet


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
    hit = Hit(number=sheet.hits_taken, damage=damage, taken=taken)
    sheet.keep_open([*sheet.open_hits, hit])
    return hit


def wound(sheet: Sheet, damage: int, rules: HouseRules) -> Wounded:
    """`deal`, told as a fact."""
    deal(sheet, damage, rules)
    return Wounded(
        name=sheet.name, damage=damage, rank=rules.rank_name(sheet.damage), is_down=is_down(sheet, rules)
    )


def lift(sheet: Sheet, hit: Hit) -> None:
    """Take away an open hit. A later one that went past Down then costs more of its Damage."""
    others = [other for other in sheet.open_hits if other is not hit]
    freed = hit.taken
    for later in (other for other in others if other.number > hit.number):
        more = min(freed, later.damage - later.taken)
        later.taken += more
        freed -= more
    sheet.damage -= freed
    sheet.keep_open(others)


def heal(sheet: Sheet, ranks: int, rules: HouseRules) -> None:
    sheet.damage = max(0, min(sheet.damage, rules.down) - ranks)
    sheet.close_hits()
