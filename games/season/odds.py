"""How hard a season's rolls are. `space-opera simulate season` shows the effect of any change here."""

from collections.abc import Sequence

from games.adventure.play.difficulty import with_mercy
from games.operation_future.combat.conflict import skill_check
from games.operation_future.rules.judgement import Check
from games.operation_future.rules.skills import group_of, usual_stat
from games.season.world.state import CLOCK_SIZE, Season
from games.season.writing import content
from games.season.writing.storylets import Choice
from games.text import find_exact

# The heroes' skills grow, so TNs rise by 1 after this many episodes, and again for the finale.
HARDER_AFTER = 4
MOST_FEATURES = 2


def pressure(season: Season) -> int:
    is_finale = season.journey is not None and season.journey.job.source == "finale"
    return (season.episodes >= HARDER_AFTER) + is_finale


def head_start(season: Season) -> int:
    """Where the villain's clock starts. A side job's is too short to start any further on."""
    journey = season.journey
    assert journey
    if journey.job.source == "finale":
        is_expected = season.factions[journey.job.against].clock == CLOCK_SIZE
    else:
        holder = season.holder_of(journey.job.cell)
        is_expected = holder is not None and holder.is_hostile
    return int(journey.is_delayed or is_expected)


def are_features_working(season: Season) -> bool:
    """Not when one more hit would cripple the ship."""
    return season.ship.damage < max(1, season.rules.down - 1)


def features_for(season: Season, skill: str) -> list[str]:
    """One that the season doesn't know of, having come from a story or a player, helps with flying."""
    known = {feature.name: feature.skills for feature in content.setting().features}

    def helps(name: str) -> bool:
        found = find_exact(name, known)
        return skill in known[found] if found else group_of(skill) == "Spacefaring"

    return [name for name in season.ship.abilities if helps(name) and are_features_working(season)][
        :MOST_FEATURES
    ]


def _unhurried(season: Season, choice: Choice) -> Check:
    """With the hero's best of its skills."""
    scene, rules = season.scene, season.rules
    assert scene
    sheet = season.crew[scene.player].sheet
    checks = [
        skill_check(sheet, rules.stat_for(usual_stat(skill) or "Intellect"), skill, choice.tn, rules)
        for skill in choice.skills
    ]
    return max(checks, key=lambda each: each.bonus)


def check_for(season: Season, choice: Choice, written: Sequence[Choice]) -> Check:
    """As in an episode, the pressure gives way to keep the best written roll at even odds."""
    assert season.scene
    check = _unhurried(season, choice)
    rolls = [_unhurried(season, each) for each in written if each.skills] or [check]
    check.tn += with_mercy(pressure(season), max(each.bonus - each.tn for each in rolls))
    check.helpers = [*season.scene.helpers, *features_for(season, check.parts[1].name)]
    return check
