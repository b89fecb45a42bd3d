"""The six uses of a Hero Point. Each checks everything before it changes anything."""

from collections.abc import Sequence
from enum import StrEnum

from games.data import Data, load
from games.dice.source import Dice
from games.errors import Refusal
from games.operation_future.facts import HitAnswered, PointsAwarded, Rescued
from games.operation_future.rules.house_rules import HouseRules
from games.operation_future.rules.judgement import Judgement
from games.operation_future.rules.skills import STARTER_SKILLS, group_of
from games.operation_future.sheets import damage
from games.operation_future.sheets.edits import skill_meant
from games.operation_future.sheets.sheet import MAX_POINTS, Hit, Item, Kind, Sheet, add_gear, set_skill
from games.text import counted, find_exact, listed, pick_name


class Use(StrEnum):
    SUCCEED = "succeed"
    DODGE = "dodge"
    REDUCE = "reduce"
    PROTECT = "protect"
    ITEM = "item"
    SKILL = "skill"


class _Consequences(Data):
    any: list[str]
    groups: dict[str, list[str]]


_CONSEQUENCES = load("games.operation_future", "consequences.toml", _Consequences)


def check_has_point(hero: Sheet) -> None:
    if hero.hero_points < 1:
        top_up = ", and ⟦/session start⟧ tops them up" if hero.kind is Kind.HERO else ""
        raise Refusal(f"{hero.name} has no Hero Points left. The GM can ⟦/hero award⟧ one{top_up}.")


def succeed(hero: Sheet, judgement: Judgement, dice: Dice, consequence: str = "") -> None:
    if judgement.consequence:
        raise Refusal("That roll has already been rescued. No point was spent.")
    if not judgement.failed:
        raise Refusal("That roll succeeded, so it needs no Hero Point.")
    check_has_point(hero)
    groups = [group_of(part.name) or "" for part in judgement.check.parts]
    fitting = [text for group in groups for text in _CONSEQUENCES.groups.get(group, [])]
    judgement.consequence = consequence or dice.pick(fitting * 2 + _CONSEQUENCES.any)
    hero.hero_points -= 1


def rescue(hero: Sheet, judgement: Judgement, attempt: str, dice: Dice, consequence: str = "") -> Rescued:
    """`succeed`, told as a fact."""
    succeed(hero, judgement, dice, consequence)
    return Rescued(hero=hero.name, attempt=attempt, consequence=judgement.consequence or "")


def _open_hit(sheet: Sheet, use: Use, number: int | None) -> Hit:
    """The hit with this number or, with none, the latest that is open."""
    for hit in reversed(sheet.open_hits):
        if number in (None, hit.number):
            return hit
    deed = "be protected from" if use is Use.PROTECT else use
    raise Refusal(f"{sheet.name} has no fresh hit to {deed}. A hit is recorded with ⟦/hero damage⟧.")


def dodge(hero: Sheet, struck: Sheet | None = None, number: int | None = None) -> None:
    """`struck` is the hero unless it is the starship, whose crew spend for it."""
    struck = struck or hero
    hit = _open_hit(struck, Use.DODGE, number)
    if hit.taken_for_another:
        raise Refusal(f"{hero.name} stepped in front of that attack, so can't dodge it. Reduce it instead.")
    check_has_point(hero)
    damage.lift(struck, hit)
    hero.hero_points -= 1


def reduce(hero: Sheet, struck: Sheet | None = None, number: int | None = None) -> None:
    """Spend a point to take one Damage Rank off a fresh hit."""
    struck = struck or hero
    hit = _open_hit(struck, Use.REDUCE, number)
    check_has_point(hero)
    struck.damage -= 1
    hit.taken -= 1
    hit.damage = hit.taken
    struck.keep_open([other for other in struck.open_hits if other.taken])
    hero.hero_points -= 1


def protect(hero: Sheet, other: Sheet, rules: HouseRules, number: int | None = None) -> None:
    """Spend a point to take another's fresh hit in their place."""
    if other == hero:
        raise Refusal(f"{hero.name} can only step in front of someone else. Dodge or reduce instead.")
    hit = _open_hit(other, Use.PROTECT, number)
    if damage.is_down(hero, rules):
        raise Refusal(f"{hero.name} is {rules.rank_name(hero.damage)}, and can't step in front of anyone.")
    check_has_point(hero)
    damage.lift(other, hit)
    damage.deal(hero, hit.damage, rules).taken_for_another = True
    hero.hero_points -= 1


def answers_to(hit: Hit, hero: Sheet, struck: Sheet, rules: HouseRules) -> list[Use]:
    """What this hero could do about a hit, given a point to spend."""
    is_able = not damage.is_down(hero, rules)
    if struck is hero or (struck.kind is Kind.SHIP and is_able):
        return [Use.REDUCE] if hit.taken_for_another else [Use.DODGE, Use.REDUCE]
    return [Use.PROTECT] if is_able else []


def answer_hit(
    hero: Sheet, use: Use, struck: Sheet, rules: HouseRules, number: int | None = None
) -> HitAnswered:
    """Dodge, reduce or protect, told as a fact."""
    if use is Use.PROTECT:
        protect(hero, struck, rules, number)
    else:
        (dodge if use is Use.DODGE else reduce)(hero, struck, number)
    ranks = {"hero_rank": rules.rank_name(hero.damage), "struck_rank": rules.rank_name(struck.damage)}
    return HitAnswered.model_validate({"how": use.value, "hero": hero.name, "struck": struck.name} | ranks)


def find_item(hero: Sheet, name: str) -> Item:
    """Spend a point to have a one-use item."""
    check_has_point(hero)
    item = add_gear(hero, name, one_use=True)
    hero.hero_points -= 1
    return item


def may_learn(hero: Sheet, rules: HouseRules) -> bool:
    return bool(hero.skills) and hero.skills_learned < rules.skills_per_session


def learnable(hero: Sheet) -> list[str]:
    """The starter skills that are related to one on the sheet, and not on it yet."""
    groups = {group_of(skill) for skill in hero.skills}
    return [name for name in STARTER_SKILLS if group_of(name) in groups and not find_exact(name, hero.skills)]


def learn_skill(hero: Sheet, typed: str, related: str, rules: HouseRules) -> tuple[str, str]:
    """Gain a skill at rank 1. Returns its name and that of the skill it grew from."""
    name = skill_meant(typed, hero, rules)
    if find_exact(name, [*hero.skills, *hero.stat_names(rules)]):
        raise Refusal(f"{name} is already on {hero.name}'s sheet. Choose a skill that isn't.")
    if not hero.skills:
        raise Refusal(f"A new skill grows from one on the sheet, and {hero.name} has none. Use ⟦/sheet set⟧.")
    if not may_learn(hero, rules):
        raise Refusal(
            f"A hero may gain {counted(rules.skills_per_session, 'skill')} this way each game session. "
            "⟦/session start⟧ begins the next."
        )
    source = _related_skill(hero, name, related)
    check_has_point(hero)
    set_skill(hero, name, 1)
    hero.skills_learned += 1
    hero.hero_points -= 1
    return name, source


def _related_skill(hero: Sheet, name: str, typed: str) -> str:
    group = group_of(name)
    if typed:
        source = pick_name(typed, list(hero.skills), f"skill of {hero.name}'s")
        # Only the starter list says what is related. For any other skill the table judges.
        if not group or group_of(source) in (group, None):
            return source
    elif group and (kin := [skill for skill in hero.best_skills() if group_of(skill) == group]):
        return kin[0]
    elif not group or not all(map(group_of, hero.skills)):
        raise Refusal(
            f"Say which of {hero.name}'s skills {name} is related to: "
            f"⟦/hero spend use:skill {name} from {hero.best_skills()[0]}⟧."
        )
    options = f" Related ones are {listed(learnable(hero)[:8])}." if learnable(hero) else ""
    relative = source if typed else "a skill on the sheet"
    raise Refusal(f"{name} isn't related to {relative}.{options}")


def award(hero: Sheet, points: int) -> int:
    """Add or take away points, stopping at 0 and at the limit. Returns the real change."""
    before = hero.hero_points
    hero.hero_points = min(MAX_POINTS, max(0, before + points))
    return hero.hero_points - before


def award_all(heroes: Sequence[Sheet], points: int, reason: str) -> PointsAwarded:
    changes = [award(hero, points) for hero in heroes]
    return PointsAwarded(heroes=[hero.name for hero in heroes], points=points, changes=changes, reason=reason)


def start_session(hero: Sheet, rules: HouseRules) -> int:
    """Top the points up, never down. Returns how many were added."""
    hero.skills_learned = hero.daring_awards = 0
    hero.close_hits()
    return award(hero, max(0, rules.hero_points - hero.hero_points))
