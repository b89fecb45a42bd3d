"""Players coming, going and pausing, and a human GM stepping in."""

from games.adventure.play import attempts, endings, flow, growth, outcomes, rulings
from games.adventure.play.spotlight import candidates, spotlight
from games.adventure.telling import facts
from games.adventure.telling.referee import EpisodeReferee
from games.adventure.world import surroundings
from games.adventure.world.state import Hero
from games.adventure.world.turns import Turn
from games.errors import Refusal


def join(referee: EpisodeReferee, hero: Hero) -> None:
    episode = referee.state
    was_empty = not episode.crew
    # Level with the least-used hero, or a newcomer would take every turn.
    hero.turns = max(hero.turns, min((other.turns for other in episode.crew), default=0))
    hero.present = True
    referee.report(facts.CrewChanged(how="joined", hero=hero.name), hero)
    if episode.phase != "lobby":
        flow.top_up(referee, hero)
    if was_empty and episode.phase != "lobby":
        episode.paused = False
        _carry_on_without(referee)


def leave(referee: EpisodeReferee, hero: Hero) -> None:
    episode = referee.state
    rulings.withdraw(episode, hero)
    for id, standing in episode.world.things.items():  # What they picked up stays in the story.
        is_own_gear = id in episode.world.props and episode.world.props[id].gear_of == hero.player
        if standing.holder == hero.player and not is_own_gear:
            standing.holder, standing.place = 0, episode.place_of(hero)
            standing.states.pop("worn", None)
    hero.present, hero.query, hero.elsewhere = False, None, ""
    referee.report(facts.CrewChanged(how="left", hero=hero.name), hero)
    if episode.phase == "lobby":
        return
    if episode.phase == "grow":
        growth.close_if_all_have_chosen(episode)
    elif not episode.crew:
        episode.paused = True
        episode.decision += 1
    elif episode.phase == "hit" or (episode.phase != "explore" and episode.hero is hero):
        _carry_on_without(referee)
    elif episode.is_between_rolls and not episode.crew_at(episode.place):
        flow.turn_away(referee)


def pass_over_fallen(referee: EpisodeReferee) -> None:
    episode = referee.state
    if episode.phase == "choose" and (hero := episode.hero) not in episode.standing:
        referee.report(facts.SpotlightMoved(how="fell", hero=hero.name), hero)
    _carry_on_without(referee)


def _carry_on_without(referee: EpisodeReferee) -> None:
    episode = referee.state
    if episode.phase == "failed" and not episode.hero.present:
        attempts.settle(referee)
    elif episode.phase == "choose" and episode.facing in episode.scenario.improvised:
        flow.turn_away(referee)
    elif episode.phase == "choose" and candidates(episode):
        spotlight(episode, episode.turn.model_copy(update={"idea": None}))
    elif episode.phase != "failed":
        flow.proceed(referee)


def pass_spotlight(referee: EpisodeReferee) -> None:
    episode, hero, turn = referee.state, referee.state.hero, referee.state.turn
    hero.turns += 1
    spotlight(episode, Turn(gm_tn=turn.gm_tn, passed=True), but=hero)
    referee.report(facts.SpotlightMoved(how="passed", hero=hero.name, to=episode.hero.name))


def set_paused(referee: EpisodeReferee, paused: bool) -> None:
    referee.state.paused = paused
    referee.state.decision += 1


def set_tn(referee: EpisodeReferee, tn: int) -> None:
    episode = referee.state
    turns = [hero.ruling for hero in episode.crew if hero.ruling]
    turns += [episode.turn] * (episode.phase == "choose")
    if not turns:
        raise Refusal("A TN can be changed while a hero is choosing an approach, before the dice fall.")
    for turn in turns:
        turn.gm_tn = tn
    episode.decision += 1
    referee.report(facts.GmSteppedIn(how="set tn", tn=tn))


def skip_scene(referee: EpisodeReferee) -> None:
    """The obstacle in hand, and any others that bar the way out, count as beaten. No time passes."""
    episode = referee.state
    if not episode.facing or episode.in_climax or not episode.crew:
        raise Refusal(
            "Only an obstacle before the climax can be skipped, while the crew face it. "
            "⟦/adventure end⟧ stops the episode."
        )
    referee.report(facts.GmSteppedIn(how="skipped"))
    episode.turn, episode.struck = Turn(player=episode.turn.player), None
    while episode.facing and not episode.in_climax:
        if f"tried {episode.facing}" not in episode.facts:
            outcomes.conclude(referee, won=True, steps=0)
        episode.facing = "" if episode.bound_for else surroundings.urgent_obstacle(episode) or ""
    flow.proceed(referee)


def abandon(referee: EpisodeReferee) -> None:
    episode = referee.state
    if episode.phase == "grow":
        return growth.settle_for_all(referee)
    episode.outcome = "abandoned"
    referee.report(facts.EpisodeEnded(how="abandoned", title=episode.plot.title))
    return endings.close(episode)
