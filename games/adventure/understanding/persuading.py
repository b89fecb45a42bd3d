"""When words are more than talk: a choice made aloud, or a try at whoever is in the way."""

import re
from collections.abc import Sequence

from games.adventure.intents import Intent, Plan, Say
from games.adventure.pack.scenario import SWAY, ways_of
from games.adventure.understanding import voices
from games.adventure.understanding.approaches import aiming, choosing, means
from games.adventure.understanding.approaches.aiming import PROBABLY, SOCIAL_SKILLS, SURELY, Aim
from games.adventure.understanding.language.likeness import Match
from games.adventure.understanding.scene import Scene
from games.adventure.understanding.sources import Subject
from games.adventure.understanding.voices import SKILLS_OF_ACTS, Words
from games.adventure.world import surroundings

# Words that nobody is there to answer are meant for an obstacle, if they are this near to one of its ways.
A_GO_AT_IT = 0.42
PRESSING = ("plea", "lie", "threat", "bribe", "order")
# These ask for nothing but an answer, so they are a roll only if they are nearly a written way.
_MERE_TALK = ("question", "wellbeing", "identity", "want", "greet", "farewell", "thanks", "borrow", "cheer")
_APPEALS = ("promise", "comfort", "favour", "invite", "praise", "tell", "insult", "accusation", "disagree")
_WINNING = (
    *SKILLS_OF_ACTS,
    "promise",
    "comfort",
    "praise",
    "favour",
    "disagree",
    "insult",
    "remark",
    "joke",
)


def after_a_refusal(scene: Scene, words: Words, said: Say) -> Plan | None:
    """Whoever keeps on at someone who has just refused them is trying to win them over."""
    id, hero = SWAY + said.to, scene.hero
    if id not in scene.obstacles or hero.ruling or said.chat is not None or said.act not in _WINNING:
        return None
    if scene.episode.facing != id and not _has_refused(scene, said.to):
        return None
    return means.plan(scene, words.text, Aim(0, id), means.fitting_skills(scene, words.text, SOCIAL_SKILLS))


def _has_refused(scene: Scene, person: str) -> bool:
    facts = scene.episode.facts
    return any(f"refused {id}" in facts and id not in facts for id in scene.people[person].topics)


def from_afar(scene: Scene, text: str, person: str) -> Intent | None:
    """Words for someone who can't be talked with yet may be a choice, or a go at getting through to them."""
    found, story = aiming.aims(scene, [text, scene.typed]), scene.episode.story
    theirs = [id for id in scene.obstacles if id in story.obstacles and aiming.concerns(scene, id, person)]
    if theirs and text and scene.heard.has(*PRESSING, *_APPEALS):
        aim = next((each for each in found if each.id == theirs[0]), Aim(0, theirs[0]))
        return means.plan(scene, text, aim, means.fitting_skills(scene, text, SOCIAL_SKILLS[:3]))
    if found and found[0].score >= PROBABLY and found[0].is_choice:
        return choosing.choice(scene, found[0], found)
    if found and found[0].score >= PROBABLY and found[0].id in scene.obstacles:
        return means.plan(scene, text, found[0], means.fitting_skills(scene, text))
    return choosing.pressing_choice(scene, text, is_about_it=True)


def as_an_attempt(
    scene: Scene, words: Words, act: str, listener: str, answer: Match[Subject] | None
) -> Intent | None:
    """Words are a deed when they make a choice, or work on whoever stands in the way."""
    found = aiming.aims(scene, [words.text, scene.typed])
    best, is_asked = next(iter(found), aiming.NO_AIM), act in _MERE_TALK
    is_a_friends = any(each.ruling for each in scene.episode.crew if each is not scene.hero)
    is_brief = len(words.text.split()) < 10 and aiming.is_all_that_matters(scene)
    if is_a_friends and is_brief and best.score < SURELY and not words.is_an_attempt:
        return None  # It is only encouragement.
    is_a_proposal = best.is_choice and best.score >= SURELY and re.search(r"(?i)\bwill you\b", words.text)
    is_answered = (
        not is_a_proposal and answer and answer.score > max(best.score + 0.1 * (not is_asked), SURELY)
    )
    if is_answered and not words.is_an_attempt:
        return None
    return (
        _as_a_choice(scene, found, act, is_asked, listener)
        or (
            _by_a_way(scene, words, found, act, is_asked, answer)
            if listener
            else _to_whatever_is_in_the_way(scene, words, found, act)
        )
        or _by_its_act(scene, words, act, listener)
        or _at_the_height_of_it(scene, words, act)
    )


def _at_the_height_of_it(scene: Scene, words: Words, act: str) -> Plan | None:
    """In a finale, a speech that nobody has an answer to is the hero's go at it."""
    is_a_speech = len(words.text.split()) > 10 and act not in ("cheer", "rally", "thanks", "question")
    is_free = not any(each.ruling for each in scene.episode.crew)
    if not (is_a_speech and is_free and aiming.is_all_that_matters(scene)):
        return None
    return means.plan(
        scene, words.text, Aim(0, scene.in_hand), means.fitting_skills(scene, words.text, SOCIAL_SKILLS[:3])
    )


def _as_a_choice(
    scene: Scene, found: Sequence[Aim], act: str, is_asked: bool, listener: str
) -> Intent | None:
    if not (found and found[0].is_choice):
        return None
    is_pressing = surroundings.must_choose(scene.episode, scene.place)
    if is_asked or act in ("greet", "thanks", "praise", "apology"):
        least = SURELY + 0.14 * bool(listener) * (not re.search(r"(?i)\b(?:will|would) you\b", scene.typed))
    else:
        least = (
            0.34 if is_pressing else PROBABLY + 0.06 - 0.16 * (act in ("plea", "tell", "promise", "invite"))
        )
    least = min(least, PROBABLY) if choosing.has_label_of(scene, found[0], scene.typed) else least
    return choosing.choice(scene, found[0], found) if found[0].score >= least else None


def _to_whatever_is_in_the_way(scene: Scene, words: Words, found: Sequence[Aim], act: str) -> Plan | None:
    aim = aiming.obstacle_for(scene, scene.typed, found)
    spoken_to = voices.addressee_in(scene, words.text)[0] or words.to
    theirs = voices.obstacle_in(scene, spoken_to) if spoken_to in scene.entities else ""
    if spoken_to and aim.id != theirs and aim.score < PROBABLY and not aiming.is_all_that_matters(scene):
        aim = Aim(0, theirs)
    if not aim.id and act in PRESSING:
        aim = Aim(0, _obstacle_that_listens(scene, "", is_an_attempt=True))
    obstacle = scene.obstacles.get(aim.id)
    has_ears = obstacle and (obstacle.kind in ("person", "crowd") or obstacle.is_fight or aim.id == theirs)
    least = SURELY if act in _MERE_TALK else A_GO_AT_IT if act in PRESSING else PROBABLY
    is_a_pitch = aim.id == theirs and act not in _MERE_TALK and len(words.text.split()) > 8
    is_meant = aim.score >= least or is_a_pitch or (has_ears and act in (*PRESSING, *_APPEALS))
    if not (obstacle and is_meant):
        return None
    among = SOCIAL_SKILLS[:3] if has_ears or aim.score < PROBABLY else ()
    return means.plan(scene, words.text, aim, means.fitting_skills(scene, scene.typed, among))


def _by_a_way(
    scene: Scene, words: Words, found: Sequence[Aim], act: str, is_asked: bool, answer: Match[Subject] | None
) -> Plan | None:
    aim = next((each for each in found if each.id == scene.in_hand or _is_spoken(scene, each)), aiming.NO_AIM)
    least = SURELY if is_asked else PROBABLY + 0.06 * (act not in PRESSING) - 0.08 * (aim.id == scene.in_hand)
    if aim.score < least or (answer and aim.score <= answer.score - (0.03 if is_asked else 0.15)):
        return None
    skills = SKILLS_OF_ACTS.get(act) or means.fitting_skills(scene, words.text, SOCIAL_SKILLS[:3])
    return means.plan(scene, words.text, aim, skills)


def _by_its_act(scene: Scene, words: Words, act: str, listener: str) -> Plan | None:
    text, story = words.text, scene.episode.story
    if act == "blow":
        fights = [
            id for id in scene.obstacles if id in story.obstacles and aiming.concerns(scene, id, listener)
        ]
        return (
            means.plan(scene, text, Aim(0, fights[0]), means.fitting_skills(scene, text)) if fights else None
        )
    is_an_appeal = act in ("promise", "comfort", "favour", "invite") and len(text.split()) > 14
    is_an_attempt = words.is_an_attempt or (act in ("plea", "bribe") and len(text.split()) > 10)
    skills = SKILLS_OF_ACTS.get("plea" if is_an_appeal else act, [])
    if id := _obstacle_that_listens(scene, listener, is_an_attempt) if skills else "":
        return means.plan(
            scene, text, Aim(0, id), [*skills, *means.fitting_skills(scene, text, SOCIAL_SKILLS)[:1]]
        )
    return None


def _is_spoken(scene: Scene, aim: Aim) -> bool:
    if aim.is_choice or aim.way is None or aim.id not in scene.obstacles:
        return False
    return not {*ways_of(scene.obstacles[aim.id])[aim.way].skills}.isdisjoint(SOCIAL_SKILLS)


def _obstacle_that_listens(scene: Scene, listener: str, is_an_attempt: bool) -> str:
    story = scene.episode.story
    in_hand = scene.obstacles.get(scene.in_hand)
    if in_hand and (in_hand.kind in ("person", "crowd", "creature") or in_hand.is_fight):
        return scene.in_hand
    for id in (each for each in scene.obstacles if each in story.obstacles):
        is_meant = aiming.concerns(scene, id, listener) if listener else is_an_attempt
        if scene.obstacles[id].kind in ("person", "crowd") and is_meant:
            return id
    return SWAY + listener if SWAY + listener in scene.obstacles and is_an_attempt else ""
