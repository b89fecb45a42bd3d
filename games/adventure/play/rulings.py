"""The GM's ruling on what a player typed, which they confirm before any die is rolled."""

from collections.abc import Sequence

from games.adventure.play import difficulty, flow
from games.adventure.play.spotlight import candidates, spotlight
from games.adventure.telling.referee import EpisodeReferee
from games.adventure.world.state import Episode, Hero, Idea, Turn
from games.errors import Refusal
from games.operation_future.rules.skills import STARTER_SKILLS
from games.references import quoting
from games.text import find_exact, shorten

MAX_IDEA = 100


def skills_to_offer(hero: Hero) -> tuple[str, ...]:
    return tuple(dict.fromkeys([*hero.sheet.best_skills(), *STARTER_SKILLS]))[:25]


def step_up(referee: EpisodeReferee, hero: Hero, obstacle: str) -> None:
    """Whoever says what they do takes the spotlight."""
    episode = referee.state
    if hero not in episode.standing:
        raise Refusal(
            f"{hero.name} is {episode.rules.rank_name(hero.sheet.damage)}, and can only look and talk."
        )
    if episode.facing != obstacle:
        flow.face(referee, obstacle, hero, quietly=True)
    elif hero not in candidates(episode):
        raise Refusal(f"{hero.name} has acted this round. It is {episode.hero.name}'s turn.")
    elif hero is not episode.hero:
        if hero.name in episode.turn.helpers:  # Nobody assists their own roll.
            episode.turn.helpers.remove(hero.name)
            hero.assisted_in = -1
        spotlight(episode, Turn(helpers=episode.turn.helpers, gm_tn=episode.turn.gm_tn), only=hero)


def best_skill_for(episode: Episode, hero: Hero, way: int) -> str:
    return difficulty.plan_for(episode, hero, episode.obstacle.ways[way]).skill


def label_of(words: str) -> str:
    return shorten(words, MAX_IDEA).rstrip(".") or words[:MAX_IDEA]


def _idea(
    episode: Episode, words: str, skills: Sequence[str], way: int | None, stat: str | None = None
) -> Idea:
    hero = episode.hero
    skill, *others = map(hero.own_skill, skills[:3])
    written = None if way is None else episode.obstacle.ways[way]
    if written and find_exact(skill, written.skills):
        stat = difficulty.stat_for(episode, hero, skill, written.stat)
        tn, why = written.tn or difficulty.STYLE_TNS[written.style], ""
    else:
        way, stat = None, stat or difficulty.stat_for(episode, hero, skill)
        tn, why = difficulty.fair_tn(episode, hero, stat, skill)
    label = quoting(hero.player, label_of(words))
    return Idea(label=label, stat=stat, skill=skill, tn=tn, why=why, way=way, others=others)


def rule(
    referee: EpisodeReferee,
    words: str,
    skills: Sequence[str],
    way: int | None = None,
    stat: str | None = None,
) -> None:
    """`skills` are the likeliest first, and `way` the written one that the words amount to."""
    episode = referee.state
    episode.turn.idea = _idea(episode, words, skills, way, stat)
    episode.ask("choose")


def use_skill(referee: EpisodeReferee, skill: str) -> None:
    idea = referee.state.turn.idea
    assert idea
    others = [other for other in (idea.skill, *idea.others) if other != skill]
    referee.state.turn.idea = _idea(referee.state, idea.label, [skill, *others], idea.way)


def withdraw(referee: EpisodeReferee) -> None:
    """Never mind. It costs nothing."""
    episode = referee.state
    if episode.query:
        return episode.ask(episode.phase)
    episode.turn.idea = None
    if episode.facing in episode.scenario.improvised:
        return flow.turn_away(referee)
    return episode.ask("choose")
