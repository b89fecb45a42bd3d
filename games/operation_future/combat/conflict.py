"""House: the state of a fight, and the checks that are made in one. fight.py plays it."""

from collections.abc import Sequence

from games.data import Model
from games.errors import Refusal
from games.operation_future.combat.foes import MAX_FOES, RANGES, Foe
from games.operation_future.rules.house_rules import HouseRules
from games.operation_future.rules.judgement import Check, Judgement, Part, Tier, tier_of
from games.operation_future.rules.skills import usual_stat
from games.operation_future.sheets.sheet import Kind, Sheet
from games.text import find_exact, fold

# An exploding d6 averages 4.2.
ORDINARY_DIE = 4
_ATTACKS = {False: ("Blasters", "Brawling", "Blades"), True: ("Ship Weapons",)}
_DEFENCES = {
    False: ("Athletics", "Tactics", "Stealth", "Brawling", "Blades", "Blasters"),
    True: ("Piloting",),
}


class Conflict(Model):
    in_space: bool = False
    # The crew's starship, in space.
    ship: int | None = None
    round: int = 1
    # A foe keeps its place in the list for the whole conflict, so that buttons can name it.
    foes: list[Foe] = []
    heroes_acted: list[int] = []
    foes_acted: list[int] = []
    # The last round in which each hero dealt damage.
    struck_in: dict[int, int] = {}
    attacks_each: int = 1
    # More that the first foe standing makes, in this round only.
    extra_attacks: int = 0

    @property
    def standing(self) -> dict[int, Foe]:
        return {index: foe for index, foe in enumerate(self.foes) if foe.left}

    @property
    def next_foe(self) -> int | None:
        """The first that has an attack left this round."""
        for place, index in enumerate(self.standing):
            attacks = self.attacks_each + (self.extra_attacks if place == 0 else 0)
            if self.foes_acted.count(index) < attacks:
                return index
        return None


def add_foes(conflict: Conflict, foes: Sequence[Foe]) -> None:
    if len(conflict.standing) + len(foes) > MAX_FOES or len(conflict.foes) + len(foes) > 5 * MAX_FOES:
        raise Refusal(f"A conflict holds {MAX_FOES} foes at a time. Give a crowd one foe's numbers.")
    names = [fold(foe.name) for foe in foes]
    for foe in foes:
        taken = [other.name for other in conflict.foes]
        if (
            names.count(fold(foe.name)) > 1
            or find_exact(foe.name, taken)
            or find_exact(f"{foe.name} 1", taken)
        ):
            foe.name = next(name for n in range(1, 999) if not find_exact(name := f"{foe.name} {n}", taken))
        conflict.foes.append(foe)


def skill_check(sheet: Sheet, stat: str, skill: str, tn: int, rules: HouseRules) -> Check:
    rank = sheet.skills.get(find_exact(skill, sheet.skills) or "", 0)
    parts = [Part(name=stat, value=sheet.stat(stat)), Part(name=skill, value=rank)]
    return Check(parts=parts, tn=tn, strict=rules.strict_tiers)


def attack_check(sheet: Sheet, foe: Foe, in_space: bool, rules: HouseRules) -> Check:
    """The hero's best way to hit."""
    ways = [
        skill_check(sheet, rules.stat_for(usual_stat(s) or ""), s, foe.tn, rules) for s in _ATTACKS[in_space]
    ]
    return max(ways, key=lambda check: check.bonus)


def avoid_check(sheet: Sheet, tn: int, in_space: bool, rules: HouseRules) -> Check:
    """Agility and the best fitting skill."""
    ways = [skill_check(sheet, rules.stat_for("Agility"), skill, tn, rules) for skill in _DEFENCES[in_space]]
    return max(ways, key=lambda check: check.bonus)


def foe_from(sheet: Sheet, id: int, rules: HouseRules) -> Foe:
    """Only heroes roll, so each of its TNs is what it would make with an ordinary die."""
    foe = Foe(name=sheet.name, damage=min(rules.weapon_damage, RANGES["damage"]), ranks=rules.down, sheet=id)
    foe.taken, in_space = min(sheet.damage, foe.ranks), sheet.kind is Kind.SHIP
    if sheet.stats or sheet.skills:
        foe.tn = avoid_check(sheet, 0, in_space, rules).bonus + ORDINARY_DIE
        foe.avoid = attack_check(sheet, foe, in_space, rules).bonus + ORDINARY_DIE
    return foe


def damage_against(judgement: Judgement, foe: Foe, weapon: int) -> int:
    """What a roll deals to this foe. One made against an easier TN is measured against the foe's."""
    if judgement.consequence:
        return weapon
    tier = tier_of(judgement.total - max(judgement.check.tn, foe.tn), judgement.check.strict)
    if tier is Tier.FAILURE:
        return 0
    return weapon + tier + (judgement.exchange if tier > Tier.SUCCESS else 0)


def next_round(conflict: Conflict) -> None:
    conflict.round += 1
    conflict.heroes_acted, conflict.foes_acted, conflict.extra_attacks = [], [], 0
