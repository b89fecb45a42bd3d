"""Roll again: the roll that was made, whatever has become of the macro that made it."""

import re

from cogs.operation_future.roll.facts import Roll, roll_of
from db.log import Audience, Entry
from games.dice.labels import parse_with_labels
from games.errors import Refusal
from games.operation_future.roll_syntax.check_reader import parts_from
from games.operation_future.roll_syntax.request import Request
from games.operation_future.rules.house_rules import HouseRules
from games.operation_future.rules.roll_words import split_privacy
from games.operation_future.sheets.sheet import Item, Sheet

_FACES_IN_A_WORKING = re.compile(r"(?<=[\w%!]) \([^()]*\)")


def repeat_of(entry: Entry, sheet: Sheet | None, rules: HouseRules) -> Request:
    """The request that made an entry's roll, with the sheet's ranks as they are now."""
    made = roll_of(entry)
    privacy = _privacy_of(entry, made)
    if made.judgement is None:
        dice = made.dice or _dice_of_working(made)
        return Request(parse_with_labels(dice), made.label, privacy, dice=dice)
    check = made.judgement.check.model_copy(update={"strict": rules.strict_tiers, "notes": []})
    stat, skill, *_ = [*(part.name for part in check.parts), ""]
    if sheet and stat:
        check.parts, check.notes = parts_from(sheet, stat, skill, rules)
    used_up = [Item(name=name, one_use=True) for name in made.used_up]
    if any(sheet is None or item not in sheet.gear for item in used_up):
        raise Refusal("That roll's item has been used up. Type the roll again without it.")
    return Request(check, made.label, privacy, sheet, used_up)


def _privacy_of(entry: Entry, made: Roll) -> str:
    """A roll stored without its privacy has only its audience and its words to go by."""
    if entry.audience != Audience.PUBLIC:
        return entry.audience
    return made.privacy or split_privacy(made.text.partition("#")[0])[1]


def _dice_of_working(made: Roll) -> str:
    """For a roll stored without its notation: "2d6 (4, 5) + 3" was 2d6 + 3."""
    dice = _FACES_IN_A_WORKING.sub("", made.workings[0]).replace(" ", "")
    return f"{len(made.workings)}x {dice}" if len(made.workings) > 1 else dice
