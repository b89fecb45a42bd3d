"""House: how hard an episode is. `space-opera simulate adventure` shows the effect of any change here."""

from typing import NamedTuple

from games.adventure.pack.scenario import general_ways
from games.adventure.pack.story import ATTACK_SKILLS, Shift, Way
from games.adventure.world.state import Episode, Hero, Idea
from games.operation_future.combat.conflict import skill_check
from games.operation_future.combat.foes import Foe
from games.operation_future.rules.judgement import Check
from games.operation_future.rules.odds import die_reaches
from games.operation_future.rules.skills import STARTER_SKILLS, group_of, usual_stat
from games.text import find_exact

STYLE_TNS = {"careful": 8, "bold": 9, "daring": 10}
STYLE_DAMAGE = {"careful": 0, "bold": 1, "daring": 2}
FITTING_TN, RELATED_TN, UNRELATED_TN, REPEAT_PENALTY = 8, 9, 10, 1
COMEBACK_PENALTY = 2
# Added to each TN by crew size, before the finale and in it. A bigger crew has an expert for everything.
PRESSURES = {1: (1, 2), 2: (1, 2), 3: (1, 3), 4: (1, 3), 5: (2, 2), 6: (2, 3)}
# The most that a TN comes down, for a hero who would otherwise have no way at even odds.
MOST_MERCY = 2
# The die shows this or more half the time.
EVEN_ODDS = 4
MAX_WEAKNESSES = 2
MAX_HELPERS = 2
MAX_AWARDS = 2
HARM = 2
ROUNDS = 3
_STARTERS = frozenset(STARTER_SKILLS)


class Plan(NamedTuple):
    """A way or an idea, as one hero would roll it."""

    label: str
    stat: str
    skill: str
    bonus: int
    base_tn: int
    # The written way whose style, risk and prose it has, if any.
    way: Way | None

    @property
    def style(self) -> str:
        return self.way.style if self.way else "careful"

    @property
    def is_attack(self) -> bool:
        return self.way.is_attack if self.way else self.skill in ATTACK_SKILLS


def foe_for(episode: Episode, name: str) -> Foe:
    return Foe(name=name, avoid=8, damage=1, ranks=2 + episode.crew_size)


def attacks_a_round(episode: Episode) -> int:
    return 1 if episode.in_space else (episode.crew_size + 2) // 3


def stat_for(episode: Episode, hero: Hero, skill: str, written: str | None = None) -> str:
    """A skill of the player's own invention has no usual stat, so it takes the hero's best."""
    if usual := written or usual_stat(skill):
        return episode.rules.stat_for(usual)
    return max(hero.sheet.stat_names(episode.rules), key=hero.sheet.stat)


def rank_in(hero: Hero, skill: str) -> int:
    skills = hero.sheet.skills
    if skill in skills or (skill in _STARTERS and skills.keys() <= _STARTERS):
        return skills.get(skill, 0)
    return skills.get(find_exact(skill, skills) or "", 0)


def plan_for(episode: Episode, hero: Hero, way: Way | Idea) -> Plan:
    if isinstance(way, Idea):
        written = None if way.way is None else episode.obstacle.ways[way.way]
        bonus = hero.sheet.stat(way.stat) + rank_in(hero, way.skill)
        return Plan(way.label, way.stat, way.skill, bonus, way.tn, written)
    rolls = []
    for skill in way.skills:
        stat, rank = stat_for(episode, hero, skill, way.stat), rank_in(hero, skill)
        rolls.append((hero.sheet.stat(stat) + rank, rank, stat, skill))
    bonus, _, stat, skill = max(rolls, key=lambda roll: roll[:2])
    return Plan(way.label, stat, skill, bonus, way.tn or STYLE_TNS[way.style], way)


def shifts(episode: Episode) -> list[Shift]:
    return [shift for shift in episode.obstacle.shifts if episode.holds(shift.when)]


def _added_to_tns(episode: Episode, hero: Hero, plans: list[Plan]) -> int:
    """The GM is a fan of the heroes: a hero's best written way is kept at even odds or better."""
    in_scenes, in_finale = PRESSURES[episode.crew_size]
    added = in_finale - episode.weaknesses if episode.in_climax else in_scenes
    added += episode.pressure + sum(shift.by for shift in shifts(episode))
    if episode.turn.comeback and hero.player == episode.turn.player:
        added += COMEBACK_PENALTY
    room = max(plan.bonus + EVEN_ODDS - plan.base_tn for plan in plans)
    return min(added, max(room, -MOST_MERCY))


class Offer(NamedTuple):
    plan: Plan
    tn: int
    odds: float


def offers_to(episode: Episode, hero: Hero) -> dict[int, Offer]:
    """Each way that is open, by its place in `Episode.ways`."""
    ways = episode.ways
    plans = {
        index: plan_for(episode, hero, way)
        for index, way in enumerate(ways)
        if isinstance(way, Idea) or episode.holds(way.when)
    }
    added = _added_to_tns(episode, hero, [plan for at, plan in plans.items() if isinstance(ways[at], Way)])
    offers = {}
    for index, plan in plans.items():
        tn = episode.turn.gm_tn or max(1, plan.base_tn + added)
        offers[index] = Offer(plan, tn, float(die_reaches(tn - plan.bonus, len(episode.turn.helpers))))
    return offers


def offer_for_idea(episode: Episode) -> Offer:
    return offers_to(episode, episode.hero)[len(episode.obstacle.ways)]


def check_for(episode: Episode, hero: Hero, offer: Offer) -> Check:
    check = skill_check(hero.sheet, offer.plan.stat, offer.plan.skill, offer.tn, episode.rules)
    check.helpers = list(episode.turn.helpers)
    return check


def fair_tn(episode: Episode, hero: Hero, stat: str, skill: str) -> tuple[int, str]:
    """The TN for an action that a player made up, and why if it isn't the usual."""
    obstacle = episode.obstacle
    own = [each for way in obstacle.ways for each in way.skills]
    fitting = [*own, *(each for way in general_ways(obstacle) for each in way.skills)]
    if find_exact(skill, fitting) or episode.facing in episode.scenario.improvised:
        tn, reasons = FITTING_TN, []
    elif group_of(skill) in (None, *map(group_of, own)):
        tn, reasons = RELATED_TN, [f"{skill} is near the mark"]
    else:
        tn, reasons = UNRELATED_TN, [f"{skill} is a stretch here"]
    usual = usual_stat(skill)
    if usual and stat != episode.rules.stat_for(usual):
        tn += 1
        reasons.append(f"{stat} is an odd way to use it")
    if reasons and (repeats := hero.improvised.count(skill)):
        tn += REPEAT_PENALTY * repeats
        reasons.append("the enemy has seen that trick")
    return tn, "; ".join(reasons)
