"""Whether play could have made a value. Typed input is checked as it comes, but a file can be edited."""

from games.errors import Refusal
from games.operation_future.combat.conflict import Conflict
from games.operation_future.combat.foes import MAX_FOES, RANGES, Foe
from games.operation_future.roll_syntax.check_reader import MAX_BONUS, MAX_EXTRA_DICE, MAX_TN
from games.operation_future.rules.house_rules import HouseRules, read_names
from games.operation_future.rules.judgement import Check, Judgement
from games.operation_future.sheets import sheet as sheets
from games.operation_future.sheets.sheet import MAX_POINTS, MAX_RANK, Sheet
from games.text import MAX_COUNT, is_name

MAX_WEAPON = 9
MAX_NOTE = 1_000


def is_sound_rules(rules: HouseRules) -> bool:
    try:
        for names in (rules.stats, rules.damage_ranks):
            if read_names(",".join(names) + ",", "name") != names:
                return False
    except Refusal:
        return False
    return (
        1 <= rules.default_tn <= MAX_TN
        and 0 <= rules.hero_points <= MAX_POINTS
        and 0 <= rules.skills_per_session <= MAX_POINTS
        and 1 <= rules.weapon_damage <= MAX_WEAPON
    )


def is_sound_sheet(sheet: Sheet) -> bool:
    names = [sheet.name, *sheet.stats, *sheet.skills, *sheet.abilities, *(item.name for item in sheet.gear)]
    ranks = [*sheet.stats.values(), *sheet.skills.values()]
    points = [sheet.hero_points, sheet.advances, sheet.damage]
    counts = [sheet.hits_taken, sheet.skills_learned, sheet.daring_awards]
    hits = sheet.open_hits
    return (
        max(len(sheet.stats), len(sheet.skills), len(sheet.abilities)) <= sheets.MAX_SKILLS
        and len(sheet.gear) <= sheets.MAX_ITEMS
        and len(sheet.notes) <= sheets.MAX_NOTES
        and all(map(is_name, names))
        and all(0 <= rank <= MAX_RANK for rank in ranks)
        and all(0 <= number <= MAX_POINTS for number in points)
        and all(0 <= number <= MAX_COUNT for number in counts)
        and (not sheet.portrait or sheets.is_link(sheet.portrait))
        and len(sheet.earlier_hits) <= MAX_POINTS
        and sum(hit.taken for hit in hits) <= sheet.damage
        and all(0 <= hit.taken <= hit.damage <= MAX_POINTS and 0 <= hit.number <= MAX_COUNT for hit in hits)
    )


def is_sound_check(check: Check) -> bool:
    texts = [*check.helpers, *check.notes, *(part.name for part in check.parts)]
    return (
        1 <= check.tn <= MAX_TN
        and abs(check.modifier) <= MAX_BONUS
        and 1 <= len(check.parts) <= 2
        and all(0 <= part.value <= MAX_BONUS for part in check.parts)
        and max(len(check.helpers), len(check.notes)) <= MAX_EXTRA_DICE
        and all(len(text) <= MAX_NOTE for text in texts)
        and (check.weapon is None or 1 <= check.weapon <= MAX_WEAPON)
    )


def is_sound_judgement(judgement: Judgement) -> bool:
    *exploded, last = judgement.base or [0]
    return (
        is_sound_check(judgement.check)
        and len(exploded) < 100
        and all(face == 6 for face in exploded)
        and 1 <= last <= 5
        and len(judgement.extra) == len(judgement.check.helpers)
        and all(1 <= face <= 6 for face in judgement.extra)
        and abs(judgement.exchange) <= 1
        and len(judgement.consequence or "") <= MAX_NOTE
    )


def is_sound_foe(foe: Foe) -> bool:
    in_range = all(1 <= getattr(foe, key) <= highest for key, highest in RANGES.items())
    return (
        in_range and is_name(foe.name) and 0 <= foe.taken <= 2 * MAX_POINTS and 0 <= (foe.sheet or 0) < 2**40
    )


def is_sound_conflict(conflict: Conflict) -> bool:
    return (
        1 <= conflict.round <= MAX_COUNT
        and 1 <= conflict.attacks_each <= MAX_FOES
        and 0 <= conflict.extra_attacks <= MAX_FOES
        and len(conflict.foes) <= 5 * MAX_FOES
        and all(map(is_sound_foe, conflict.foes))
        and all(0 <= index < len(conflict.foes) for index in conflict.foes_acted)
    )
