"""A typed deed that takes a roll: which way it amounts to, and which skill."""

from games.adventure.pack.scenario import PREPARE, TEND
from games.adventure.pack.story import ATTACK_SKILLS
from games.adventure.play import exploring, rulings
from games.adventure.telling.referee import EpisodeReferee
from games.adventure.understanding import wording
from games.adventure.understanding.readings import Reading
from games.adventure.world import surroundings
from games.hearing import Heard
from games.operation_future import listening
from games.operation_future.rules.skills import STARTER_SKILLS, usual_stat

# How alike the text and a written way must be for the hero's best at it to be rolled, and for its own prose
# and risks to apply. Below the second, a skill that the listener is this sure of overrules the way's.
LIKE_A_WAY, SAME_WAY, SURE_OF_A_SKILL = 0.5, 0.63, 0.45
# A text this like an obstacle's name, and no more like a skill than this, names a goal but no means.
SAME_GOAL, NO_MEANS = 0.7, 0.5
LIKE_A_SKILL = 0.2
SEARCHES = ("Investigation", "Sensors")


def is_surely_one(reading: Reading, heard: Heard) -> bool:
    is_like_a_way = reading.way is not None and heard.nearest(reading.phrases) >= LIKE_A_WAY
    return is_like_a_way or max(heard.kinds[skill] for skill in STARTER_SKILLS) >= LIKE_A_SKILL


def rule_on(referee: EpisodeReferee, reading: Reading, heard: Heard, text: str) -> None:
    episode, hero = referee.state, referee.actor
    assert hero
    scores = listening.skill_scores(heard, hero.sheet)
    if reading.key == "prepare":
        return _improvise(referee, listening.best_three(scores), text)
    rulings.step_up(referee, hero, reading.id)
    skills = listening.best_three(scores)
    if (
        reading.way is None
        and heard.likeness[reading.phrases[0]] > SAME_GOAL
        and scores[skills[0]] < NO_MEANS
    ):
        referee.read(episode.obstacle.prompt)
        episode.turn.idea = None
        return episode.ask("choose")
    way = None
    is_own_choice = scores[skills[0]] > 1 or not usual_stat(skills[0])  # A skill named outright, or invented.
    if reading.way is not None and not is_own_choice:
        likeness, first = heard.nearest(reading.phrases), skills[0]
        way = reading.way if likeness >= SAME_WAY else None
        is_overruled = way is None and scores[first] >= SURE_OF_A_SKILL and first not in reading.kinds
        if likeness >= LIKE_A_WAY and not is_overruled:
            first = rulings.best_skill_for(episode, hero, reading.way)
        elif not is_overruled:
            first = max(reading.kinds, key=lambda skill: scores.get(skill, 0))
        skills = list(dict.fromkeys([first, *skills]))[:3]
    stat = None if usual_stat(skills[0]) else episode.rules.stat_for(listening.likely_stat(heard))
    return rulings.rule(referee, text, skills, way, stat)


def _improvise(referee: EpisodeReferee, skills: list[str], text: str) -> None:
    """A skilful deed with nothing in its way: a search finds what is here, and the rest is preparation."""
    episode, hero = referee.state, referee.actor
    assert hero
    for id, person in surroundings.people(episode).items():
        if skills[0] in ATTACK_SKILLS and wording.naming(wording.names_of(person), text):
            question = f"Turn on {person.name}? It will win you nothing but an enemy."
            return exploring.put_query(referee, question, f"menace.{id}")
    unseen = [key for key in surroundings.free_leads(episode) if key.startswith("look.")]
    if skills[0] in SEARCHES and unseen:
        referee.read(f"{{hero}}'s eye falls on {episode.story.things[unseen[0].removeprefix('look.')].name}.")
        return exploring.look(referee, unseen[0].removeprefix("look."))
    is_tending = skills[0] == "Medicine" and any(each.sheet.damage for each in episode.crew)
    id = (TEND if is_tending else PREPARE) + episode.place
    if f"tried {id}" in episode.facts:
        return referee.read("You have done all that can be done of that sort here.")
    rulings.step_up(referee, hero, id)
    return rulings.rule(referee, text, skills)
