"""A sensible computer player. It sees only what a player would: labels, odds and prices."""

from games.operation_future.rules.odds import chance_of
from games.season import journey, moves
from games.season.world.state import Season

# Below this it would rather take a choice that needs no roll.
_WORTH_ROLLING = 0.6
# With this many credits it buys edges for any job.
_PLENTY = 12


def _in_a_scene(season: Season) -> str:
    choices = journey.choices_of(season)
    chances = {at: chance_of(journey.check_for(season, each)) for at, each in choices.items() if each.skills}
    sure = [at for at in choices if at not in chances]
    best = max(chances, key=lambda at: chances[at], default=None)
    if best is not None and (chances[best] >= _WORTH_ROLLING or not sure):
        return f"pick.{best}"
    return f"pick.{sure[season.decision % len(sure)]}"


def choose(season: Season, player: int, *, spends: bool = True) -> str:
    legal = [option.move.key for option in moves.options(season, player, {}) if not option.move.by_command]
    if season.phase == "failed":
        can_spare = spends and season.crew[player].sheet.hero_points > 2
        return moves.RESCUE if can_spare else moves.ACCEPT
    if season.phase == "scene" and season.scene and season.scene.player == player:
        return _in_a_scene(season)
    if season.phase == "port":
        is_last_chance = season.jobs[0].source == "finale"
        fittings = [key for key in legal if key.startswith("fit.")]
        wanted = ["repair", *([] if is_last_chance else fittings[season.decision % 3 :][:1])]
        wanted += ["edge"] * (is_last_chance or season.credits >= _PLENTY)
        worst = max(range(len(season.jobs)), key=lambda at: season.factions[season.jobs[at].against].clock)
        return next((key for key in wanted if key in legal), f"job.{worst}")
    return moves.BEGIN if moves.BEGIN in legal else legal[0]
