"""The course of an episode: from one decision to the next, until it ends."""

from games.adventure.play import difficulty, effects, endings, fighting
from games.adventure.play.spotlight import candidates, spotlight
from games.adventure.telling import facts
from games.adventure.telling.referee import EpisodeReferee
from games.adventure.world import surroundings
from games.adventure.world.state import EDGE, SHIP, SIDEKICK, Episode, Hero, Turn
from games.operation_future.sheets import damage, hero_points
from games.text import MAX_COUNT

ALLY_EDGES = 2
# Effects can carry the crew from place to place. A pack whose places do so in a ring is cut short.
MOST_ARRIVALS = 30


def begin(referee: EpisodeReferee) -> None:
    episode = referee.state
    story = episode.story
    episode.clock_size, episode.whim = story.clock_size, referee.dice.pick(range(1, MAX_COUNT))
    episode.facts |= {referee.dice.pick(flags) for flags in story.draws if episode.facts.isdisjoint(flags)}
    episode.facts |= {f"{person.attitude} {id}" for id, person in story.people.items()}
    for hero in episode.crew:
        top_up(referee, hero)
    if episode.ally:
        referee.read(episode.ally.returns)
        episode.edges += ALLY_EDGES
        referee.report(facts.Gained(how="edge", count=ALLY_EDGES, from_ally=episode.ally.name))
    effects.arrive(referee, episode.scenario.start)
    if not episode.standing:  # They came already Down.
        effects.recover(episode)
    proceed(referee)


def top_up(referee: EpisodeReferee, hero: Hero) -> None:
    short = referee.state.rules.hero_points - hero.sheet.hero_points
    if short > 0 and not hero.was_topped_up:
        hero_points.award(hero.sheet, short)
        referee.report(facts.ToppedUp(hero=hero.name, points=hero.sheet.hero_points), hero)
    hero.was_topped_up = True


def face(referee: EpisodeReferee, id: str, hero: Hero | None = None, *, quietly: bool = False) -> None:
    """Turn to an obstacle. Unless a hero has stepped up to it, the GM picks one."""
    episode = referee.state
    _give_back_help(episode)
    episode.facing, episode.battle = id, None
    obstacle = episode.obstacle
    if not quietly:
        referee.read(obstacle.prompt)
    if obstacle.is_fight:
        fighting.start(episode)
    spotlight(episode, Turn(), only=hero)


def _give_back_help(episode: Episode) -> None:
    """What was put towards a roll that is never made isn't used up."""
    helpers = episode.turn.helpers if episode.phase == "choose" and not episode.turn.judgement else []
    episode.edges += helpers.count(EDGE)
    episode.features_used = [name for name in episode.features_used if name not in helpers]
    for hero in episode.crew:
        if hero.name in helpers or SIDEKICK in helpers:
            hero.assisted_in = -1
        if hero.player == episode.turn.player and not {*helpers}.isdisjoint(hero.kit_used):
            hero.kit_used = [name for name in hero.kit_used if name not in helpers]
            hero.gear_used = bool(hero.kit_used)
    helpers.clear()


def may_turn_away(episode: Episode) -> bool:
    if not episode.facing:
        return True
    has_come_to_blows = episode.battle is not None and (episode.battle.round > 1 or episode.battle.acted)
    return not (episode.obstacle.urgent or episode.obstacle.stage or has_come_to_blows)


def turn_away(referee: EpisodeReferee) -> None:
    episode = referee.state
    _give_back_help(episode)
    episode.facing, episode.battle = "", None
    proceed(referee)


def carry_on(referee: EpisodeReferee) -> None:
    """After something free. A roll that was being chosen still stands, unless the world has changed it."""
    episode = referee.state
    is_upset = episode.bound_for or episode.is_late or episode.struck or effects.ENDED in episode.facts
    is_improvised = episode.facing in episode.scenario.improvised
    still_stands = is_improvised or episode.facing in surroundings.obstacles(episode)
    is_mere_thought = may_turn_away(episode) and not episode.turn.idea
    if episode.phase == "choose" and still_stands and not is_mere_thought and not is_upset:
        episode.ask("choose")
    elif episode.battle and still_stands and not may_turn_away(episode) and not episode.bound_for:
        proceed(referee)
    else:
        turn_away(referee)


def benefits_on_offer(episode: Episode) -> list[str]:
    offered = {
        "time": episode.clock > 0 and not episode.is_late,
        "edge": True,
        "weakness": episode.weaknesses < difficulty.MAX_WEAKNESSES,
        "mend": any(hero.sheet.damage for hero in episode.crew),
        "tidy": bool(episode.comebacks),
    }
    return [name for name, possible in offered.items() if possible]


def _can_answer_hit(episode: Episode) -> bool:
    if episode.struck is None or episode.sheet_of(episode.struck).last_hit is None:
        return False
    if episode.struck != SHIP and not episode.heroes[episode.struck].present:
        return False
    own = [] if episode.struck == SHIP else [episode.heroes[episode.struck]]
    return any(hero.sheet.hero_points for hero in (*own, *episode.standing))


def proceed(referee: EpisodeReferee) -> None:
    """Carry on until a player has something to decide, or the episode is over."""
    episode = referee.state
    if effects.ENDED in episode.facts:
        return endings.end(referee)
    if _can_answer_hit(episode):
        return episode.ask("hit")
    episode.struck = None
    if episode.turn.benefits and episode.hero.present and not episode.is_late:
        return episode.ask("benefit")
    episode.turn.benefits = 0
    if episode.battle:
        return None if fighting.go_on(referee) else proceed(referee)
    return _look_ahead(referee)


def _look_ahead(referee: EpisodeReferee) -> None:
    episode = referee.state
    episode.facing = ""
    if not episode.standing:
        referee.report(facts.Setback(how="nobody standing"))
        effects.tick(referee, 1)
        for hero in episode.crew:
            damage.heal(hero.sheet, 1, episode.rules)
    for _ in range(MOST_ARRIVALS):
        place, episode.bound_for = episode.bound_for, ""
        if place and place != episode.place:
            effects.arrive(referee, place)
    if effects.ENDED in episode.facts or not episode.standing or _can_answer_hit(episode):
        return proceed(referee)
    if urgent := surroundings.urgent_obstacle(episode):
        return face(referee, urgent)
    if episode.is_late:
        return endings.end(referee)
    episode.turn = Turn(player=episode.turn.player)
    return episode.ask("explore")


def has_fallen(episode: Episode) -> bool:
    """Whether Damage from outside the episode has left nobody able to do what is being asked."""
    if episode.paused:
        return False
    if episode.phase == "explore":
        return not episode.standing
    return episode.phase == "choose" and episode.hero not in candidates(episode)
