"""Ready-made heroes."""

from collections.abc import Iterable

from games.data import Data, load
from games.dice.source import Dice
from games.operation_future.rules.house_rules import HouseRules
from games.operation_future.sheets.sheet import Item, Kind, Sheet, new_sheet
from games.text import find_exact

STAT_SPREAD = (4, 3, 3, 2, 2)
SKILL_SPREAD = (3, 2, 2, 2, 1, 1)


class Role(Data):
    name: str
    pitch: str
    stats: list[str]
    skills: list[str]
    gear: list[str]


class _Heroes(Data):
    given_names: list[str]
    family_names: list[str]
    quirks: list[str]
    roles: list[Role]


_HEROES = load("games.operation_future", "heroes.toml", _Heroes)
ROLES = {role.name: role for role in _HEROES.roles}


def quirk_of(sheet: Sheet) -> str | None:
    return next((quirk for quirk in _HEROES.quirks if quirk in sheet.notes), None)


def take_role(sheet: Sheet, role: Role, rules: HouseRules, best_stat: str = "", best_skill: str = "") -> None:
    """Give a sheet the starting spread. A chosen best stat or skill goes ahead of the role's."""
    stats = _led_by(best_stat, [*map(rules.stat_for, role.stats), *rules.stats])
    spread = STAT_SPREAD + STAT_SPREAD[-1:] * len(stats)
    sheet.stats = dict(zip(stats, spread, strict=False))
    sheet.skills = dict(zip(_led_by(best_skill, role.skills), SKILL_SPREAD, strict=False))
    sheet.gear += [Item(name=name) for name in role.gear]


def _led_by(first: str, names: list[str]) -> list[str]:
    return list(dict.fromkeys([first, *names] if first else names))


def random_hero(
    rules: HouseRules,
    dice: Dice,
    taken_names: list[str],
    role: Role | None = None,
    crew: Iterable[Sheet] = (),
) -> Sheet:
    """With a quirk that none of the crew has, while there is one."""
    names = [f"{given} {family}" for given in _HEROES.given_names for family in _HEROES.family_names]
    in_use = {word for name in taken_names for word in name.split()}
    fresh = [name for name in names if in_use.isdisjoint(name.split())]
    free = fresh or [name for name in names if not find_exact(name, taken_names)] or names
    role = role or dice.pick(_HEROES.roles)
    hero = new_sheet(dice.pick(free), Kind.HERO, rules)
    take_role(hero, role, rules)
    dealt = {quirk_of(sheet) for sheet in crew}
    quirk = dice.pick([each for each in _HEROES.quirks if each not in dealt] or _HEROES.quirks)
    hero.notes = f"{role.name}. {quirk}"
    return hero
