"""Reading `intellect 3 sensors 2` into changes to a sheet."""

import re
from typing import NamedTuple

from games.errors import Refusal
from games.operation_future.rules.house_rules import HouseRules
from games.operation_future.rules.skills import STARTER_SKILLS
from games.operation_future.sheets import sheet as sheets
from games.operation_future.sheets.sheet import Sheet
from games.text import checked_name, find_exact, fold, is_typo_of, listed, plain, shorten, starts_like

POINTS, DAMAGE, ADVANCES = "Hero Points", "Damage", "Advances"
COUNTERS = {
    "hero points": POINTS,
    "hero point": POINTS,
    "points": POINTS,
    "hp": POINTS,
    "damage": DAMAGE,
    "damage rank": DAMAGE,
    "advances": ADVANCES,
}
MAX_LENGTH = 4_000

_PAIR = re.compile(
    r"""[\s,;]* (?:(?i:and|&)\s+)?
        (?: "(?P<quoted>[^"]+)" [\s:=]* | (?P<name>[^",;:=]+?) (?:\s*[:=]\s*|\s+(?:to\s+)?|(?=\+)) )
        (?P<number>[+-]?[0-9]{1,6}) (?:\.0)? \.? (?![^\s,;]) [\s,;]*""",
    re.VERBOSE,
)


class Pair(NamedTuple):
    name: str
    number: str
    quoted: bool = False


class Change(NamedTuple):
    name: str
    before: int
    after: int


def read_pairs(text: str) -> list[Pair]:
    typed = plain(text)
    if len(typed) > MAX_LENGTH:
        raise Refusal(f"That is too long. The limit is {MAX_LENGTH:,} characters.")
    pairs: list[Pair] = []
    at = 0
    while at < len(typed) or not pairs:
        found = _PAIR.match(typed, at)
        if not found:
            raise Refusal(
                f"I need a name and then a whole number at “{shorten(typed[at:], 40)}”, "
                "as in ⟦intellect 3 sensors 2⟧."
            )
        pairs.append(Pair(found["quoted"] or found["name"], found["number"], bool(found["quoted"])))
        at = found.end()
    return pairs


def name_meant(pair: Pair, sheet: Sheet, rules: HouseRules, begun_skills: bool = True) -> str:
    """The stat, counter or skill that a typed name means. A slip never becomes a new skill."""
    stats = sheet.stat_names(rules)
    known = [*stats, *sheet.skills, *STARTER_SKILLS]
    if exact := find_exact(pair.name, stats) or COUNTERS.get(fold(pair.name)) or find_exact(pair.name, known):
        return exact
    name = checked_name(pair.name, "skill")
    if not pair.quoted:
        for names in (stats, list(sheet.skills), STARTER_SKILLS) if begun_skills else (stats,):
            begun = [option for option in names if len(name) > 2 and starts_like(name, option)]
            if len(begun) == 1:
                return begun[0]
            if begun:
                raise _unsure(name, begun)
        # In a whole sheet, two skills of one's own may well be spelt alike.
        spellings = [*(known if begun_skills else [*stats, *STARTER_SKILLS]), POINTS]
        if slips := [option for option in dict.fromkeys(spellings) if is_typo_of(name, option)]:
            raise _unsure(name, slips)
        if stat := next((stat for stat in stats if f" {fold(stat)} " in f" {fold(name)} "), None):
            raise Refusal(f'Give {stat} alone and then its number. If “{name}” is a skill, write ⟦"{name}"⟧.')
    # A capital may be two letters, as ß's is, which could take a name past its limit.
    takes_capitals = name.islower() and "'" not in name and len(name.title()) == len(name)
    return name.title() if takes_capitals and not pair.quoted else name


def skill_meant(typed: str, sheet: Sheet, rules: HouseRules) -> str:
    """`name_meant` for one name on its own, which may be in quotes."""
    text = plain(typed)
    name = name_meant(Pair(text.strip('"'), "1", quoted=text.startswith('"')), sheet, rules)
    if name in COUNTERS.values():
        raise Refusal(f"{name} isn't a skill. Name something learned, such as Piloting.")
    return name


def _unsure(name: str, options: list[str]) -> Refusal:
    return Refusal(
        f"Did you mean {listed(options[:3], 'or')}? If “{name}” is a skill of its own, "
        f'put it in quotes: ⟦"{name}"⟧.'
    )


def value_of(sheet: Sheet, name: str, rules: HouseRules) -> int:
    if name in sheet.stat_names(rules):
        return sheet.stat(name)
    counters = {POINTS: sheet.hero_points, DAMAGE: sheet.damage, ADVANCES: sheet.advances}
    return counters.get(name, sheet.skills.get(name, 0))


def set_value(sheet: Sheet, name: str, value: int, rules: HouseRules) -> None:
    if name in sheet.stat_names(rules):
        sheets.set_stat(sheet, name, value)
    elif name == POINTS:
        sheet.hero_points = sheets.in_range(value, sheets.MAX_POINTS, name)
    elif name == ADVANCES:
        sheet.advances = sheets.in_range(value, sheets.MAX_POINTS, name)
    elif name == DAMAGE:
        sheets.set_damage(sheet, value, rules)
    else:
        sheets.set_skill(sheet, name, value)


def apply_edits(sheet: Sheet, text: str, rules: HouseRules) -> list[Change]:
    """Set each named value. A number with a sign is added to what is there."""
    changes: dict[str, Change] = {}
    for pair in read_pairs(text):
        name = name_meant(pair, sheet, rules)
        if name in changes:
            raise Refusal(f"{name} is given twice. Keep one.")
        before = value_of(sheet, name, rules)
        after = int(pair.number) + (before if pair.number[0] in "+-" else 0)
        set_value(sheet, name, after, rules)
        changes[name] = Change(name, before, after)
    return list(changes.values())
