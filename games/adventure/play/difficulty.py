"""House: how hard an episode is. `space-opera simulate adventure` shows the effect of any change here."""

from collections.abc import Sequence
from typing import NamedTuple

from games.adventure.pack.scenario import SWAY, ways_of
from games.adventure.pack.story import ATTACK_SKILLS, Shift, Way
from games.adventure.world.state import Episode, Hero
from games.adventure.world.turns import Idea, Turn
from games.operation_future.combat.conflict import skill_check
from games.operation_future.combat.foes import Foe
from games.operation_future.rules.judgement import Check
from games.operation_future.rules.odds import die_reaches
from games.operation_future.rules.skills import STARTER_SKILLS, group_of, usual_stat
from games.text import find_exact

STYLE_TNS = {"careful": 8, "bold": 9, "daring": 10}
STYLE_DAMAGE = {"careful": 0, "bold": 1, "daring": 2}
FITTING_TN, RELATED_TN, UNRELATED_TN, REPEAT_PENALTY = 8, 9, 10, 1
# Each thing, clue or truth that a plan makes use of takes 1 from its TN, up to this.
MOST_EASE = 2
KINDNESSES, OFFENCES = ("thanks", "praise", "comfort", "promise", "gift"), ("insult", "threat", "blow")
COMEBACK_PENALTY = 2
# Added to each TN by crew size, before the finale and in it. A bigger crew has an expert for everything.
PRESSURES = {1: (1, 2), 2: (1, 2), 3: (1, 3), 4: (1, 3), 5: (2, 2), 6: (2, 3)}
# The most that a TN comes down, for a hero who would otherwise have no way at even odds.
MOST_MERCY = 2
# The die shows this or more half the time.
EVEN_ODDS = 4
# A finale is never a sure thing, and nor is a plan whose TN a model chose: a 1 misses.
LEAST_IN_DOUBT = 2
MAX_WEAKNESSES = 2
MAX_HELPERS = 2
MAX_AWARDS = 2
HARM = 2
ROUNDS = 3
_STARTERS = frozenset(STARTER_SKILLS)


class Means(NamedTuple):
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


def means_for(episode: Episode, hero: Hero, way: Way | Idea) -> Means:
    if isinstance(way, Idea):
        obstacle = episode.scenario.obstacle(way.obstacle or episode.facing)
        written = None if way.way is None else ways_of(obstacle)[way.way]
        bonus = hero.sheet.stat(way.stat) + rank_in(hero, way.skill)
        return Means(way.label, way.stat, way.skill, bonus, way.tn, written)
    rolls = []
    for skill in way.skills:
        stat, rank = stat_for(episode, hero, skill, way.stat), rank_in(hero, skill)
        rolls.append((hero.sheet.stat(stat) + rank, rank, stat, skill))
    bonus, _, stat, skill = max(rolls, key=lambda roll: roll[:2])
    return Means(way.label, stat, skill, bonus, way.tn or STYLE_TNS[way.style], way)


def shifts(episode: Episode, id: str) -> list[Shift]:
    written = [shift for shift in episode.scenario.obstacle(id).shifts if episode.holds(shift.when)]
    return written + (_goodwill(episode, id.removeprefix(SWAY)) if id.startswith(SWAY) else [])


def _goodwill(episode: Episode, person: str) -> list[Shift]:
    acts = {memory.act for memory in episode.world.memories.get(person, ())}
    by = max(-MOST_EASE, min(MOST_EASE, len(acts & {*OFFENCES}) - len(acts & {*KINDNESSES})))
    why = "they remember how you have treated them"
    return [Shift.model_construct(when=[], by=by, why=why)] if by else []


def with_mercy(added: int, best_margin: int) -> int:
    """The GM is a fan of the heroes: what is added to TNs leaves their best way at even odds or better.

    `best_margin` is that way's bonus less its TN.
    """
    return min(added, max(best_margin + EVEN_ODDS, -MOST_MERCY))


def _added_to_tns(episode: Episode, hero: Hero, turn: Turn, written: list[Means]) -> int:
    id = episode.facing_in(turn)
    in_scenes, in_finale = PRESSURES[episode.crew_size]
    added = in_finale - episode.weaknesses if episode.scenario.obstacle(id).stage else in_scenes
    added += episode.pressure + sum(shift.by for shift in shifts(episode, id))
    if turn.comeback and hero.player == turn.player:
        added += COMEBACK_PENALTY
    return with_mercy(added, max(means.bonus - means.base_tn for means in written))


class Offer(NamedTuple):
    means: Means
    tn: int
    odds: float


def offers_to(episode: Episode, hero: Hero, turn: Turn | None = None) -> dict[int, Offer]:
    """Each way that is open, by its place in `Episode.ways_in`.

    Without a turn, it is the one on the board.
    """
    turn = turn or episode.turn
    ways = episode.ways_in(turn)
    open_ways = {
        index: means_for(episode, hero, way)
        for index, way in enumerate(ways)
        if isinstance(way, Idea) or episode.holds(way.when)
    }
    written = [means for index, means in open_ways.items() if isinstance(ways[index], Way)]
    added, offers = _added_to_tns(episode, hero, turn, written), {}
    for index, means in open_ways.items():
        way, tn = ways[index], means.base_tn + added
        if isinstance(way, Idea) and way.most_needed:
            tn = min(tn, means.bonus + way.most_needed)
        is_framed = isinstance(way, Idea) and way.way is None and way.plan and way.plan.framing
        if is_framed or episode.scenario.obstacle(episode.facing_in(turn)).stage:
            tn = max(tn, means.bonus + LEAST_IN_DOUBT)
        tn = turn.gm_tn or max(1, tn)
        offers[index] = Offer(means, tn, float(die_reaches(tn - means.bonus, len(turn.helpers))))
    return offers


def place_of_idea(episode: Episode, turn: Turn) -> int:
    return len(episode.scenario.obstacle(episode.facing_in(turn)).ways)


def offer_for_idea(episode: Episode, turn: Turn) -> Offer:
    return offers_to(episode, episode.heroes[turn.player], turn)[place_of_idea(episode, turn)]


def check_for(episode: Episode, turn: Turn, offer: Offer) -> Check:
    sheet = episode.heroes[turn.player].sheet
    check = skill_check(sheet, offer.means.stat, offer.means.skill, offer.tn, episode.rules)
    check.helpers = list(turn.helpers)
    return check


def fair_tn(
    episode: Episode, hero: Hero, stat: str, skill: str, fitting: Sequence[str], near: Sequence[str]
) -> tuple[int, str]:
    """The TN for a deed that a player made up, and why if it isn't the usual."""
    if find_exact(skill, fitting):
        tn, reasons = FITTING_TN, []
    elif skill in near or group_of(skill) in (None, *map(group_of, fitting[:3])):
        tn, reasons = RELATED_TN, [f"{skill} is near the mark"]
    else:
        tn, reasons = UNRELATED_TN, [f"{skill} is a stretch here"]
    usual = usual_stat(skill)
    if usual and stat != episode.rules.stat_for(usual):
        tn += 1
        reasons.append(f"{stat} is an odd way to use it")
    if reasons and (repeats := hero.improvised.count(skill)):
        tn += REPEAT_PENALTY * repeats
        reasons.append(f"you have leaned on {skill} already")
    return tn, "; ".join(reasons)
