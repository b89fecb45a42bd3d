"""House: how hard an episode is. `space-opera simulate adventure` shows the effect of any change here."""

from typing import NamedTuple

from games.operation_future.adventure.plot import Approach, Beat
from games.operation_future.adventure.state import Episode, Hero, Idea
from games.operation_future.conflict import skill_check
from games.operation_future.foes import Foe
from games.operation_future.judgement import Check
from games.operation_future.skills import group_of, usual_stat
from games.text import fold

STYLE_TNS = {"careful": 7, "bold": 8, "daring": 10}
STYLE_DAMAGE = {"careful": 0, "bold": 1, "daring": 2}
RELATED_TN, UNRELATED_TN, REPEAT_PENALTY = 9, 10, 2
COMEBACK_PENALTY = 2
MAX_WEAKNESSES = 2
MAX_HELPERS = 2
MAX_AWARDS = 2
HARM = 2
ROUNDS = 3


class Pressure(NamedTuple):
    clock: int
    # Added to each TN, before the climax and in it.
    scenes: int
    climax: int


# By crew size. A bigger crew has more Hero Points and more hands, so it meets stiffer opposition.
PRESSURES = {
    1: Pressure(7, 0, 2),
    2: Pressure(7, 1, 2),
    3: Pressure(6, 1, 3),
    4: Pressure(7, 2, 3),
    5: Pressure(6, 2, 3),
    6: Pressure(7, 2, 4),
}


def foe_for(episode: Episode, name: str) -> Foe:
    return Foe(name=name, avoid=8, damage=1, ranks=1 + 2 * episode.crew_size)


def attacks_a_round(episode: Episode) -> int:
    return 1 if episode.in_space else (episode.crew_size + 2) // 3


def target_number(episode: Episode, approach: Approach | Idea) -> int:
    if episode.turn.gm_tn:
        return episode.turn.gm_tn
    pressure = PRESSURES[episode.crew_size]
    tn = approach.tn or STYLE_TNS[approach.style]
    tn += COMEBACK_PENALTY if episode.turn.comeback else 0
    return tn + (pressure.climax - episode.weaknesses if episode.in_climax else pressure.scenes)


def check_for(episode: Episode, hero: Hero, approach: Approach | Idea) -> Check:
    stat = approach.stat if isinstance(approach, Idea) else episode.rules.stat_for(approach.stat)
    check = skill_check(hero.sheet, stat, approach.skill, target_number(episode, approach), episode.rules)
    check.helpers = list(episode.turn.helpers)
    return check


def fair_tn(episode: Episode, beat: Beat, hero: Hero, stat: str, skill: str) -> tuple[int, str]:
    """The TN for an action that a player made up, and why."""
    same = [approach for approach in beat.approaches if fold(approach.skill) == fold(skill)]
    if same:
        tn, reasons = same[0].tn or STYLE_TNS[same[0].style], [f"{skill} suits this"]
    elif group_of(skill) in [group_of(approach.skill) or "" for approach in beat.approaches]:
        tn, reasons = RELATED_TN, [f"{skill} is near the mark"]
    else:
        tn, reasons = UNRELATED_TN, [f"{skill} is a stretch here"]
    usual = usual_stat(skill)
    if usual and stat != episode.rules.stat_for(usual):
        tn += 1
        reasons.append(f"{stat} is an odd way to use it")
    if repeats := hero.improvised.count(skill):
        tn += REPEAT_PENALTY * repeats
        reasons.append("the enemy has seen that trick")
    return tn, "; ".join(reasons)
