"""How an episode ends, and what it leaves behind."""

from games.adventure.pack.story import Ending
from games.adventure.play import effects, growth
from games.adventure.telling import facts
from games.adventure.telling.referee import EpisodeReferee
from games.adventure.world.state import WALKED_AWAY, Episode

RESCUES_FOR_A_DEBT = 3


def ending_of(episode: Episode) -> Ending | None:
    if episode.ending == WALKED_AWAY:
        return Ending.model_construct(title="You Walk Away", kind="bad", text=episode.story.walk_away)
    return episode.story.endings.get(episode.ending)


def end(referee: EpisodeReferee, id: str = "") -> None:
    """With the first ending that holds, unless one is named."""
    episode, story = referee.state, referee.state.story
    episode.ending = id or next(id for id, ending in story.endings.items() if episode.holds(ending.when))
    ending = ending_of(episode)
    assert ending
    episode.outcome = "won" if ending.kind == "good" else "lost"
    referee.report(facts.EpisodeEnded(how=episode.outcome, title=story.title, ending=ending.title))
    referee.read(ending.text)
    if id != WALKED_AWAY:
        _tell_aftermath(referee, ending)
        effects.recover(episode, episode.rules.down)
        for hero in episode.crew:
            hero.sheet.daring_awards = 0
    close(episode)


def _tell_aftermath(referee: EpisodeReferee, ending: Ending) -> None:
    episode, story = referee.state, referee.state.story
    last, is_good = episode.turn.judgement, ending.kind == "good"
    if ending.villain:
        # The Consequence of a Hero Point on the last roll is that they slip away.
        episode.villain_escaped = ending.villain == "escapes" or bool(last and last.consequence)
        referee.read(story.villain.escapes if episode.villain_escaped else story.villain.caught)
    for epilogue in story.epilogues:
        if episode.holds(epilogue.when):
            referee.read(epilogue.text)
    if is_good and story.ally:
        referee.read(story.ally.farewell)
    if story.debt and (episode.comebacks or episode.rescues >= RESCUES_FOR_A_DEBT):
        episode.in_debt = True
        referee.read(story.debt.incurred)


def close(episode: Episode) -> None:
    episode.battle = episode.struck = None
    for hero in episode.heroes.values():
        hero.ruling, hero.query, hero.elsewhere = None, None, ""
    episode.facing = episode.bound_for = ""
    episode.ask("grow" if growth.still_to_choose(episode) else "over")
