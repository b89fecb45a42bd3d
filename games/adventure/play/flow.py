"""The course of an episode: from one decision to the next, until it ends."""

from games.adventure.play import difficulty, effects, endings, fighting, gathering, helping, outcomes
from games.adventure.play.spotlight import candidates, spotlight
from games.adventure.telling import facts
from games.adventure.telling.referee import EpisodeReferee
from games.adventure.world import surroundings, truths
from games.adventure.world.state import SHIP, Episode, Hero
from games.adventure.world.turns import Turn
from games.operation_future.sheets import damage, hero_points
from games.references import ref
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


def face(referee: EpisodeReferee, id: str, hero: Hero | None = None) -> None:
    """Turn to an obstacle. Unless a hero has stepped up to it, the GM picks one."""
    episode, obstacle = referee.state, referee.state.scenario.obstacle(id)
    if referee.is_first_telling(obstacle.prompt):  # After that, the card has it.
        referee.read(obstacle.prompt)
    if truth := truths.that_beats(episode, id):
        helping.give_back_on_board(episode)
        episode.facing, episode.turn = id, Turn(player=episode.turn.player)
        referee.say(f"But you have seen to that already. {ref(truth.text)}", "story")
        referee.read(obstacle.success)
        outcomes.conclude(referee, won=True, steps=0)
        return proceed(referee)
    step_up_to(referee, id)
    return spotlight(episode, Turn(), only=hero)


def step_up_to(referee: EpisodeReferee, id: str) -> None:
    episode = referee.state
    helping.give_back_on_board(episode)
    episode.facing, episode.battle = id, None
    if episode.obstacle.is_fight or episode.obstacle.stage:
        gathering.gather(referee)
    if episode.obstacle.is_fight:
        fighting.start(episode)


def may_turn_away(episode: Episode) -> bool:
    if not episode.facing:
        return True
    has_come_to_blows = episode.battle is not None and (episode.battle.round > 1 or episode.battle.acted)
    return not (episode.obstacle.urgent or episode.obstacle.stage or has_come_to_blows)


def turn_away(referee: EpisodeReferee) -> None:
    episode = referee.state
    helping.give_back_on_board(episode)
    episode.facing, episode.battle = "", None
    proceed(referee)


def carry_on(referee: EpisodeReferee) -> None:
    """After something free. A roll that was being chosen still stands, unless the world has changed it."""
    episode = referee.state
    if not episode.is_between_rolls:
        return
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
    if episode.is_late:
        gathering.gather(referee)
    if episode.crew and not episode.crew_at(episode.place):  # Those who were there have left the game.
        gathering.cut_to(referee, episode.crew[0].elsewhere)
    if not episode.standing:
        referee.report(facts.Setback(how="nobody standing"))
        effects.tick(referee, 1)
        for hero in episode.crew:
            damage.heal(hero.sheet, 1, episode.rules)
    for _ in range(MOST_ARRIVALS):
        place, episode.bound_for = episode.bound_for, ""
        if place and place != episode.place:
            effects.arrive(referee, place)
    gathering.meet(episode)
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
