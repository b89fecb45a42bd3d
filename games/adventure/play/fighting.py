"""An obstacle that is a fight, played on the shared fight engine."""

from games.adventure.play import difficulty, outcomes
from games.adventure.play.spotlight import spotlight
from games.adventure.telling import facts
from games.adventure.telling.referee import EpisodeReferee
from games.adventure.world.state import SHIP, Episode
from games.adventure.world.turns import Battle, Turn
from games.operation_future.combat.fight import Fight, Phase
from games.operation_future.sheets import damage


def start(episode: Episode) -> None:
    episode.battle = Battle(foe=difficulty.foe_for(episode, episode.obstacle.foe or ""))
    if episode.in_space and damage.is_down(episode.ship, episode.rules):  # It came here already crippled.
        damage.heal(episode.ship, 1, episode.rules)


def go_on(referee: EpisodeReferee) -> bool:
    """Take the fight one step further. True if a hero now has a turn."""
    episode = referee.state
    fight = episode.fight
    assert fight
    if fight.phase in (Phase.WON, Phase.LOST):
        end(referee, won=fight.phase is Phase.WON)
    elif fight.conflict.round > difficulty.ROUNDS:
        referee.report(facts.Setback(how="out of rounds", rounds=difficulty.ROUNDS))
        end(referee, won=False)
    elif fight.phase is Phase.HEROES:
        spotlight(episode, Turn())
        return True
    else:
        _foe_attacks(referee, fight)
    return False


def end(referee: EpisodeReferee, won: bool) -> None:
    episode, obstacle = referee.state, referee.state.obstacle
    assert episode.battle
    referee.actor = episode.hero if episode.hero.present else episode.crew[0]
    is_peace = won and episode.battle.was_talked_down
    if is_peace:
        referee.read(obstacle.peace or obstacle.success)
    else:
        referee.read(obstacle.success if won else obstacle.failure)
    steps = outcomes.time_taken(episode.obstacle, missed=not won)
    outcomes.conclude(referee, won, steps, obstacle.on_peace if is_peace else ())


def _foe_attacks(referee: EpisodeReferee, fight: Fight) -> None:
    episode = referee.state
    battle, written = episode.battle, episode.obstacle.attacks
    assert battle
    if not battle.foes_acted:
        battle.attacks_each = difficulty.attacks_a_round(episode)
    attack, player = fight.foe_attacks(referee.dice)
    if battle.attacks_made < len(written):
        referee.read(written[battle.attacks_made], episode.heroes[player])
    battle.attacks_made += 1
    referee.report(attack, episode.heroes[player])
    if attack.wound:
        referee.report(attack.wound)
        episode.struck = SHIP if episode.in_space else player
