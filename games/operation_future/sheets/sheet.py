"""A character sheet, and the checked ways to change one.

Limits are enforced on each change and never on loading, so a stored sheet always opens.
"""

import re
from collections.abc import Iterable, Sequence
from enum import StrEnum
from itertools import count
from typing import TypeVar

from games.data import Model
from games.errors import Refusal
from games.operation_future.rules.house_rules import HouseRules
from games.operation_future.rules.roll_words import check_not_reserved
from games.text import checked_name, clean, clean_lines, counted, find_exact, fold, pick_name

MAX_RANK = 10
MAX_POINTS = 99
MAX_SKILLS = 100
MAX_ITEMS = 250
MAX_NOTES = 2_000
MAX_LINK = 500
ADVANCES_FOR_A_STAT = 3
ONE_USE = " (one use)"
_STACK = re.compile(r"([1-9][0-9]{0,8}) (.+)")


class Kind(StrEnum):
    HERO = "hero"
    COMPANION = "companion"
    NPC = "npc"
    SHIP = "ship"

    @property
    def label(self) -> str:
        return {Kind.NPC: "NPC", Kind.SHIP: "Starship"}.get(self, self.title())


class Item(Model):
    name: str
    one_use: bool = False

    def __str__(self) -> str:
        return self.name + (ONE_USE if self.one_use else "")


class Hit(Model):
    """An attack that landed, for as long as a Hero Point can still answer it."""

    number: int
    damage: int
    # The ranks that it still costs: less than its damage if it was reduced or went past Down.
    taken: int
    taken_for_another: bool = False


class Sheet(Model):
    name: str
    kind: Kind = Kind.HERO
    stats: dict[str, int] = {}
    skills: dict[str, int] = {}
    hero_points: int = 0
    advances: int = 0
    damage: int = 0
    gear: list[Item] = []
    # On a starship, these are its special features.
    abilities: list[str] = []
    notes: str = ""
    portrait: str = ""
    last_hit: Hit | None = None
    hits_taken: int = 0
    skills_learned: int = 0
    # Points earned for daring since the last session began or episode was finished.
    daring_awards: int = 0
    # Hits before the last that are still open, oldest first.
    earlier_hits: list[Hit] = []

    @property
    def open_hits(self) -> list[Hit]:
        """Those that a Hero Point can still answer, oldest first."""
        return [*self.earlier_hits, self.last_hit] if self.last_hit else []

    def keep_open(self, hits: Sequence[Hit]) -> None:
        """Set the hits that a Hero Point may still answer."""
        self.earlier_hits, self.last_hit = list(hits[:-1]), hits[-1] if hits else None

    def close_hits(self) -> None:
        self.keep_open([])

    def stat_names(self, rules: HouseRules) -> list[str]:
        """The campaign's stats, then any that the sheet brought from elsewhere."""
        return rules.stats + [
            name for name in self.stats if name not in rules.stats and not find_exact(name, rules.stats)
        ]

    def stat(self, name: str) -> int:
        if name in self.stats:
            return self.stats[name]
        return self.stats.get(find_exact(name, self.stats) or name, 0)

    def best_skills(self) -> list[str]:
        return sorted(self.skills, key=lambda name: (-self.skills[name], fold(name)))


AnySheet = TypeVar("AnySheet", bound=Sheet)


def by_name(sheets: Iterable[AnySheet]) -> dict[str, AnySheet]:
    """Each sheet under a name of its own.

    A player may choose the name of an NPC that they can't see. Whoever sees both calls that one "Zarn NPC".
    """
    named: dict[str, AnySheet] = {}
    taken: set[str] = set()
    for sheet in sorted(sheets, key=lambda sheet: sheet.kind is Kind.NPC):
        name, numbers = sheet.name, count(2)
        if fold(name) in taken:
            name = f"{sheet.name} NPC"
        while fold(name) in taken:
            name = f"{sheet.name} NPC {next(numbers)}"
        named[name] = sheet
        taken.add(fold(name))
    return named


def new_sheet(name: str, kind: Kind, rules: HouseRules) -> Sheet:
    return Sheet(
        name=checked_name(name), kind=kind, hero_points=rules.hero_points if kind is Kind.HERO else 0
    )


def in_range(value: int, highest: int, what: str) -> int:
    if not 0 <= value <= highest:
        raise Refusal(f"{what} can be from 0 to {highest}, not {value}.")
    return value


def set_stat(sheet: Sheet, name: str, value: int) -> None:
    sheet.stats[find_exact(name, sheet.stats) or name] = in_range(value, MAX_RANK, name)


def set_skill(sheet: Sheet, name: str, value: int) -> None:
    """Set a skill's rank. Rank 0 takes it off the sheet."""
    name = find_exact(name, sheet.skills) or checked_name(name, "skill")
    check_not_reserved(name, "skill")
    if in_range(value, MAX_RANK, name) == 0:
        sheet.skills.pop(name, None)
        return
    if name not in sheet.skills and len(sheet.skills) >= MAX_SKILLS:
        raise Refusal(f"A sheet holds {MAX_SKILLS} skills at most. Set one to 0 to make room.")
    sheet.skills[name] = value


def set_damage(sheet: Sheet, ranks: int, rules: HouseRules) -> None:
    sheet.damage = in_range(ranks, rules.down, "Damage")
    sheet.close_hits()


def set_notes(sheet: Sheet, text: str) -> None:
    notes = clean_lines(text)
    if len(notes) > MAX_NOTES:
        raise Refusal(f"Notes hold {MAX_NOTES:,} characters at most, and these have {len(notes):,}.")
    sheet.notes = notes


def is_link(text: str) -> bool:
    return len(text) <= MAX_LINK and bool(re.fullmatch(r"https?://[\w-]+(\.[\w-]+)+(/[!-~]*)?", text, re.A))


def set_portrait(sheet: Sheet, link: str) -> None:
    link = clean(link)
    if link and not is_link(link):
        raise Refusal(f"A portrait's link starts with https:// and has {MAX_LINK} characters at most.")
    sheet.portrait = link


def add_gear(sheet: Sheet, text: str, one_use: bool = False) -> Item:
    name = clean(text)
    if name.lower().endswith(ONE_USE):
        name, one_use = name[: -len(ONE_USE)], True
    if len(sheet.gear) >= MAX_ITEMS:
        raise Refusal(f"A sheet holds {MAX_ITEMS} items at most. Make room with ⟦/sheet remove⟧.")
    sheet.gear.append(Item(name=checked_name(name, "item"), one_use=one_use))
    return sheet.gear[-1]


def _stack_of(sheet: Sheet, what: str) -> tuple[Item, int] | None:
    """An item such as "500 credits", and its number."""
    for item in sheet.gear:
        stack = _STACK.fullmatch(item.name)
        if stack and fold(stack[2]).removesuffix("s") == fold(what).removesuffix("s"):
            return item, int(stack[1])
    return None


def _move_some(giver: Sheet, taker: Sheet, wanted: int, item: Item, held: int) -> Item:
    what = item.name.partition(" ")[2]
    if not 0 < wanted <= held:
        raise Refusal(f"{giver.name} has {item.name}. Give a number from 1 to {held}.")
    if theirs := _stack_of(taker, what):
        theirs[0].name = checked_name(f"{theirs[1] + wanted} {what}", "item")
    else:
        add_gear(taker, f"{wanted} {what}", item.one_use)
    item.name = f"{held - wanted} {what}"
    if wanted == held:
        giver.gear.remove(item)
    return Item(name=f"{wanted} {what}", one_use=item.one_use)


def move_item(giver: Sheet, taker: Sheet, typed: str) -> Item:
    """With a number, it may be part of a stack: "200 credits" of "500 credits"."""
    if (some := _STACK.fullmatch(clean(typed))) and (stack := _stack_of(giver, some[2])):
        return _move_some(giver, taker, int(some[1]), *stack)
    names = list(dict.fromkeys(item.name for item in giver.gear))
    name = pick_name(
        typed, names, f"item of {giver.name}'s", "" if names else f"{giver.name} carries nothing."
    )
    item = next(item for item in giver.gear if item.name == name)
    if whole := _STACK.fullmatch(name):
        return _move_some(giver, taker, int(whole[1]), item, int(whole[1]))
    moved = add_gear(taker, item.name, item.one_use)
    giver.gear.remove(item)
    return moved


def add_ability(sheet: Sheet, text: str) -> str:
    name = checked_name(text, "ability")
    if find_exact(name, sheet.abilities):
        raise Refusal(f"{sheet.name} already has {name}. List it once.")
    if len(sheet.abilities) >= MAX_SKILLS:
        raise Refusal(f"A sheet holds {MAX_SKILLS} abilities at most. Make room with ⟦/sheet remove⟧.")
    sheet.abilities.append(name)
    return name


def belongings(sheet: Sheet) -> list[str]:
    return list(dict.fromkeys([*(item.name for item in sheet.gear), *sheet.abilities, *sheet.skills]))


def remove(sheet: Sheet, typed: str) -> str:
    """Take an item, an ability or a skill off the sheet. Returns its full name."""
    name = pick_name(typed, belongings(sheet), f"item, ability or skill of {sheet.name}'s")
    if item := next((item for item in sheet.gear if item.name == name), None):
        sheet.gear.remove(item)
    elif name in sheet.abilities:
        sheet.abilities.remove(name)
    else:
        del sheet.skills[name]
    return name


def spend_advances(sheet: Sheet, name: str, rules: HouseRules) -> int:
    """Raise a stat or skill by one, and return its new rank."""
    is_stat = name in sheet.stat_names(rules)
    cost = ADVANCES_FOR_A_STAT if is_stat else 1
    if sheet.advances < cost:
        raise Refusal(
            f"Raising {name} takes {counted(cost, 'advance')}, and {sheet.name} has {sheet.advances}. "
            "The GM awards them with ⟦/hero advance⟧."
        )
    rank = (sheet.stat(name) if is_stat else sheet.skills.get(name, 0)) + 1
    (set_stat if is_stat else set_skill)(sheet, name, rank)
    sheet.advances -= cost
    return rank
