"""The course of an episode: from one decision to the next, through scenes and fights to the epilogue."""

from games.operation_future import conflict, damage
from games.operation_future.adventure import difficulty
from games.operation_future.adventure.narrator import Narrator
from games.operation_future.adventure.state import SHIP, Battle, Episode, Hero, Phase, Turn
from games.operation_future.judgement import judge
from games.operation_future.odds import chance_of
from games.text import counted

ALLY_EDGES = 2
RESCUES_FOR_A_DEBT = 3


def ask(episode: Episode, phase: Phase) -> None:
    episode.phase = phase
    episode.decision += 1


def begin(narrator: Narrator) -> None:
    episode = narrator.episode
    episode.clock_size = difficulty.PRESSURES[len(episode.crew)].clock
    if episode.ally:
        narrator.read(episode.ally.returns)
        episode.edges += ALLY_EDGES
        narrator.tell(
            "gain", f"{episode.ally.name} gives you {ALLY_EDGES} edges. Each is an extra die on one roll."
        )
    _open_scene(narrator)


def _open_scene(narrator: Narrator) -> None:
    episode = narrator.episode
    episode.step, episode.battle, episode.crew_size = 0, None, len(episode.crew)
    opening = episode.stages[episode.stage].opening
    if opening:
        narrator.read(opening)
    number = "Climax" if episode.in_climax else f"Scene {episode.stage + 1}"
    narrator.tell("scene", f"{number}: {episode.scene.title}")
    narrator.read(episode.scene.setup)
    if not episode.standing:  # Only a crew that arrived already Down.
        _recover(episode)
    _open_beat(narrator)


def _open_beat(narrator: Narrator) -> None:
    episode = narrator.episode
    if episode.scene.fight and episode.step == len(episode.scene.beats):
        episode.battle = Battle(foe=difficulty.foe_for(episode, episode.scene.fight.foe))
    due = next((comeback for comeback in episode.comebacks if comeback.planted_in < episode.stage), None)
    if due:
        episode.comebacks.remove(due)
    spotlight(episode, Turn(comeback=due.text if due else ""))


def candidates(episode: Episode) -> list[Hero]:
    return [
        hero for hero in episode.standing if not episode.battle or hero.player not in episode.battle.acted
    ]


def spotlight(episode: Episode, turn: Turn, but: Hero | None = None) -> None:
    """Whoever has had the fewest turns goes next. Among those, whoever suits the moment best."""
    episode.turn = turn

    def claim(hero: Hero) -> tuple[int, float]:
        odds = [chance_of(difficulty.check_for(episode, hero, way)) for way in episode.beat.approaches]
        return -hero.turns, float(sum(odds))

    turn.player = max((hero for hero in candidates(episode) if hero is not but), key=claim).player
    ask(episode, "choose")


def benefits_on_offer(episode: Episode) -> list[str]:
    offered = {
        "time": episode.clock > 0,
        "edge": True,
        "weakness": episode.weaknesses < difficulty.MAX_WEAKNESSES,
        "mend": any(hero.sheet.damage for hero in episode.crew),
        "tidy": bool(episode.comebacks),
    }
    return [name for name, possible in offered.items() if possible]


def strike(narrator: Narrator, who: int, amount: int) -> None:
    episode = narrator.episode
    sheet = episode.sheet_of(who)
    if not damage.is_down(sheet, episode.rules):
        damage.deal(sheet, amount, episode.rules)
        narrator.tell(
            "hit", f"{sheet.name} takes {amount} Damage, and is {episode.rules.rank_name(sheet.damage)}."
        )
        episode.struck = who


def _can_answer_hit(episode: Episode) -> bool:
    if episode.struck is None or episode.sheet_of(episode.struck).last_hit is None:
        return False
    if episode.struck != SHIP and not episode.heroes[episode.struck].present:
        return False
    own = [] if episode.struck == SHIP else [episode.heroes[episode.struck]]
    return any(hero.sheet.hero_points for hero in (*own, *episode.standing))


def proceed(narrator: Narrator) -> None:
    """Carry on until a player has something to decide, or the episode is over."""
    episode = narrator.episode
    if episode.clock >= episode.clock_size:
        narrator.tell(
            "story", f"But it has all taken too long. {episode.plot.villain.name} needs no more time."
        )
        return end(narrator, won=False)
    if _can_answer_hit(episode):
        return ask(episode, "hit")
    episode.struck = None
    if episode.turn.benefits and episode.hero.present:
        return ask(episode, "benefit")
    if episode.battle:
        return _fight_on(narrator, episode.battle)
    if not episode.standing:
        narrator.tell("note", "With nobody left standing, the moment is lost.")
        if episode.in_climax:
            return end(narrator, won=False)
        narrator.tick(1)
    elif episode.step + 1 < len(episode.scene.steps):
        episode.step += 1
        return _open_beat(narrator)
    return next_scene(narrator)


def _recover(episode: Episode) -> None:
    for sheet in (episode.ship, *(hero.sheet for hero in episode.crew)):
        damage.heal(sheet, 1, episode.rules)


def next_scene(narrator: Narrator) -> None:
    episode = narrator.episode
    _recover(episode)
    episode.struck = None
    upcoming = episode.stages[episode.stage + 1]
    is_new_act = upcoming is episode.stages[-1] or upcoming.opening
    if is_new_act and any(stage.opening for stage in episode.stages[: episode.stage + 1]):
        narrator.tick(1, "Time passes")
    episode.stage += 1
    _open_scene(narrator)


def _fight_on(narrator: Narrator, battle: Battle) -> None:
    episode = narrator.episode
    crippled = episode.in_space and damage.is_down(episode.ship, episode.rules)
    if not battle.foe.left or not episode.standing or crippled or battle.round > difficulty.ROUNDS:
        if battle.foe.left and battle.round > difficulty.ROUNDS:
            narrator.tell(
                "note", f"{counted(difficulty.ROUNDS, 'round')} have gone, and time is on their side."
            )
        hero = episode.hero if episode.hero.present else episode.crew[0]
        narrator.read(episode.beat.failure if battle.foe.left else episode.beat.success, hero)
        narrator.tick(2 if battle.foe.left else 0)
        return next_scene(narrator)
    if not battle.foes_turn:
        if candidates(episode):
            return spotlight(episode, Turn(gm_tn=episode.turn.gm_tn))
        battle.foes_turn = True
        battle.attacks_left += difficulty.attacks_a_round(episode)
    if battle.attacks_left:
        _foe_attacks(narrator, battle)
    else:
        battle.round, battle.acted, battle.foes_turn = battle.round + 1, [], False
    return proceed(narrator)


def _foe_attacks(narrator: Narrator, battle: Battle) -> None:
    episode, fight = narrator.episode, narrator.episode.scene.fight
    assert fight
    checks = {
        hero.player: conflict.avoid_check(hero.sheet, battle.foe.avoid, episode.in_space, episode.rules)
        for hero in episode.standing
    }
    player = (
        max(checks, key=lambda id: checks[id].bonus) if episode.in_space else narrator.dice.pick(list(checks))
    )
    if battle.attacks_made < len(fight.attacks):
        narrator.read(fight.attacks[battle.attacks_made], episode.heroes[player])
    battle.attacks_made += 1
    battle.attacks_left -= 1
    judgement = judge(checks[player], narrator.dice)
    narrator.tell_roll(episode.heroes[player], "avoiding the attack", judgement)
    if judgement.failed:
        strike(narrator, SHIP if episode.in_space else player, battle.foe.damage)


def end(narrator: Narrator, won: bool) -> None:
    episode, plot = narrator.episode, narrator.episode.plot
    last = episode.turn.judgement
    episode.outcome = "won" if won else "lost"
    episode.villain_escaped = (
        not won or bool(last and last.consequence) or episode.clock >= episode.clock_size - 2
    )
    episode.in_debt = plot.debt is not None and (
        not won or bool(episode.comebacks) or episode.rescues >= RESCUES_FOR_A_DEBT
    )
    narrator.tell("scene", f"Epilogue: {plot.title}, {episode.outcome}")
    narrator.read(plot.won if won else plot.lost)
    narrator.read(plot.villain.escapes if episode.villain_escaped else plot.villain.caught)
    if won and plot.ally:
        narrator.read(plot.ally.farewell)
    if episode.in_debt and plot.debt:
        narrator.read(plot.debt.incurred)
    for sheet in (episode.ship, *(hero.sheet for hero in episode.crew)):
        damage.heal(sheet, sheet.damage, episode.rules)
        sheet.daring_awards = 0
    close(episode)


def close(episode: Episode) -> None:
    episode.battle = episode.struck = None
    ask(episode, "over")
