"""Reading what a hero says to someone: to whom, and what it amounts to."""

import re
from collections.abc import Mapping
from typing import get_args

from games.adventure.intents import Colour, Consider, Handle, Intent, Plain, Plan, Say
from games.adventure.pack.entities import Act
from games.adventure.pack.scenario import SWAY, ways_of
from games.adventure.understanding import aiming, clauses, grammar, topics, voices
from games.adventure.understanding.aiming import PROBABLY, SOCIAL_SKILLS, SURELY, Aim
from games.adventure.understanding.likeness import Match
from games.adventure.understanding.scene import Scene
from games.adventure.understanding.topics import ANSWERS_A_QUESTION, ANSWERS_A_REMARK, Subject
from games.adventure.understanding.voices import SKILLS_OF_ACTS, Words
from games.adventure.world import surroundings
from games.references import quoting
from games.text import plain

SURE_OF_AN_ACT, A_GUESS_AT_AN_ACT = 0.42, 0.28
# Words that nobody is there to answer are meant for an obstacle, if they are this near to one of its ways.
A_GO_AT_IT = 0.42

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
_ASKED_ACTS = ("wellbeing", "identity", "want", "favour", "invite", "accusation", "haggle", "greet")
# These acts are taken for others unless they have one of their own words.
_NEEDS = {
    "want": r"\b(?:want|need|help|wish|hope|hoping|after|do for)",
    "haggle": r"\b(?:pay|paid|money|fee|cut|reward|credits|double|in it for|expenses)",
    "greet": r"^\W*(?:\w+\W+){0,2}(?:hello|hi|hey|evening|morning|greetings|ahoy|good day"
    r"|how do you do)\b.{0,50}$",
    "wellbeing": r"\b(?:you|your)\b.*\b(?:right|ok|okay|well|up|feel\w*|hurt|doing|sleep|cop\w+)\b"
    r"|how are you",
    "favour": r"\b(?:(?:can|could|would|will) (?:you|we|I)|please|lend|borrow|give us|help us|we need)\b",
    "lie": r"\b(?:we're|we are|I'm|I am|sent us|orders)\b",
    "bribe": r"\b(?:credits|money|pay|worth your|price|coins?|cut|share|yours)\b",
    "identity": r"\b(?:who|name|do you do|job)\b",
}


def read(scene: Scene, words: Words) -> Intent | None:
    """None if nobody is there to hear it, and it does nothing for an obstacle."""
    called, text = voices.addressee_in(scene, words.text)
    to, story = called or words.to, scene.episode.story
    if to in story.people and to not in scene.people:
        return aiming.pressing_choice(scene, text, is_about_it=True) or Say(to=to)
    if not text:
        return _to_no_person(scene, to, text) if to and to not in story.people else _greeting(scene, to)
    if clauses.is_a_resignation(scene, text):
        return Plain(what="leaving")
    sentences = grammar.split_sentences(text) or [text]
    questions = [each for each in sentences if _asks_something(scene, each, is_all=len(sentences) == 1)]
    question = questions[-1] if questions else ""
    acts = scene.ear.kinds(question or text, "speech")
    act = words.act or _act_of(question or text, acts, is_asked=bool(question))
    listener = to if to in scene.people else "" if to else scene.likeliest_person()
    hearers = [listener] if to and listener else [] if to else list(scene.people)
    parts = [part for each in questions for part in re.split(r"(?i),? and (?=wh|how)", each)] or sentences
    readings = [topics.with_its_subject(scene, each, text, listener) for each in parts[-3:]]
    answer = topics.written_answer(
        scene, text, [*readings, *filter(None, [words.flourish])], hearers, listener
    )
    if answer and not question and not topics.is_news(scene, answer.key):
        answer = None  # To touch on a subject is not to ask for it again.
    is_among_the_crew = to in scene.entities and scene.entities[to].sort == "hero"
    if not is_among_the_crew and (attempt := _as_an_attempt(scene, words, act, listener, answer)):
        return attempt
    if answer and _is_good_enough(answer, act, acts, is_asked=bool(question), is_told=bool(words.act)):
        return topics.as_intent(scene, answer.key, text, is_a_question=bool(question))
    if to and not listener:
        return _to_no_person(scene, to, text)
    details = (topics.told_by_the_gm(scene, each) for each in readings if act == "question")
    if detail := next(filter(None, details), None):
        return detail
    listener = listener or (answer.key.person if answer else next(iter(scene.people), ""))
    if not listener:
        return None
    if act == "haggle" and scene.episode.stage == 0:
        return Consider(deeds=[Plain(what="haggle")]) if question else Plain(what="haggle")
    act = act if act in (*get_args(Act), "want") else "question" if question else "remark"
    return Say.model_validate({"to": listener, "act": act, "words": quoting(scene.hero.player, text)})


def _asks_something(scene: Scene, sentence: str, *, is_all: bool) -> bool:
    """“Agreed?” and “Will you?” only round off what came before."""
    is_a_tag = len(sentence.split()) <= 2 and not is_all and not re.match("(?i)wh|how", sentence)
    is_punctuated = re.search(r'[.!?]"', plain(scene.typed))
    is_asked = sentence.endswith("?") if is_punctuated else grammar.is_question(sentence)
    return not is_a_tag and (is_asked or bool(re.search("(?i)tell (?:me|us),? (?!and)\\w", sentence)))


def after_a_refusal(scene: Scene, words: Words, said: Say) -> Plan | None:
    """Whoever keeps on at someone who has just refused them is trying to win them over."""
    id, hero = SWAY + said.to, scene.hero
    if id not in scene.obstacles or hero.ruling or said.chat is not None or said.act not in _WINNING:
        return None
    if scene.episode.facing != id and not _has_refused(scene, said.to):
        return None
    return aiming.plan(scene, words.text, Aim(0, id), aiming.fitting_skills(scene, words.text, SOCIAL_SKILLS))


def _has_refused(scene: Scene, person: str) -> bool:
    facts = scene.episode.facts
    return any(f"refused {id}" in facts and id not in facts for id in scene.people[person].topics)


def _greeting(scene: Scene, to: str) -> Intent | None:
    person = to or scene.likeliest_person() or next(iter(scene.people), "")
    return Say(to=person, words=quoting(scene.hero.player, scene.typed)) if person else None


def _to_no_person(scene: Scene, to: str, text: str) -> Intent:
    if (id := voices.obstacle_in(scene, to)) and not (
        grammar.is_question(text) and voices.can_be_addressed(scene, to)
    ):
        return aiming.plan(scene, text, Aim(0, id), aiming.fitting_skills(scene, text, SOCIAL_SKILLS[:3]))
    if scene.entities[to].sort == "thing":
        return Handle(verb="address", thing=to)
    return Colour(how="musing")


def _act_of(text: str, acts: Mapping[str, float], *, is_asked: bool) -> str:
    possible = [
        act
        for act in acts
        if act != "question"
        and (not is_asked or act in _ASKED_ACTS)
        and re.search(_NEEDS.get(act, ""), text, re.I)
    ]
    act = max(possible, key=acts.__getitem__)
    if is_asked:
        return act if acts[act] >= max(A_GUESS_AT_AN_ACT, acts["question"]) else "question"
    return act if acts[act] >= A_GUESS_AT_AN_ACT else "remark"


def _is_good_enough(
    answer: Match[Subject], act: str, acts: Mapping[str, float], *, is_asked: bool, is_told: bool
) -> bool:
    """A reaction that surely fits is better than an answer that only might."""
    least = ANSWERS_A_QUESTION if is_asked or act in ("favour", "invite") else ANSWERS_A_REMARK
    if act not in ("question", "remark", "favour") and (is_told or acts[act] >= SURE_OF_AN_ACT):
        least = SURELY + 0.04
    return answer.score >= least + 0.1 * (not answer.shares_a_word) + 0.08 * (answer.key.chat is not None)


def _as_an_attempt(
    scene: Scene, words: Words, act: str, listener: str, answer: Match[Subject] | None
) -> Intent | None:
    """Words are a deed when they make a choice, or work on whoever stands in the way."""
    episode, text = scene.episode, words.text
    found = aiming.aims(scene, [text, scene.typed])
    best, is_asked = next(iter(found), aiming.NO_AIM), act in ("question", *_ASKED_ACTS[:3])
    if answer and answer.score > max(best.score + 0.15 * (not is_asked), SURELY) and not words.is_an_attempt:
        return None
    least = PROBABLY - 0.06 if surroundings.must_choose(episode, scene.place) else SURELY - 0.04
    is_mere_manners = act in ("greet", "thanks", "praise", "apology")
    if best.is_choice and best.score >= (
        SURELY + 0.04 + 0.1 * is_asked if is_asked or is_mere_manners else least
    ):
        return aiming.choice(scene, best, found)
    if choice := aiming.pressing_choice(
        scene, scene.typed, best.is_choice and not is_asked and best.score >= 0.4
    ):
        return choice
    is_a_boast = not best.is_choice and best.id in scene.obstacles and not (listener or is_asked)
    if is_a_boast and best.score >= PROBABLY:  # “That pipe goes to his bath, and I'm swimming up it.”
        return aiming.plan(scene, text, best, aiming.fitting_skills(scene, text))
    is_to_no_person = not listener and not is_asked and len(text.split()) > 3
    if is_to_no_person and (aim := aiming.obstacle_for(scene, scene.typed, found)).score >= A_GO_AT_IT:
        return aiming.plan(scene, text, aim, aiming.fitting_skills(scene, scene.typed, SOCIAL_SKILLS[:3]))
    spoken = next((aim for aim in found if _is_spoken(scene, aim)), aiming.NO_AIM)
    skills = SKILLS_OF_ACTS.get(act)
    if spoken.score >= (SURELY if is_asked else PROBABLY - 0.08 * (spoken.id == scene.in_hand)) and (
        not answer or spoken.score > answer.score - (0.03 if is_asked else 0.15)
    ):
        return aiming.plan(
            scene, text, spoken, skills or aiming.fitting_skills(scene, text, SOCIAL_SKILLS[:3])
        )
    if act == "blow":
        fights = [
            id
            for id in scene.obstacles
            if id in episode.story.obstacles and aiming.concerns(scene, id, listener)
        ]
        return (
            aiming.plan(scene, text, Aim(0, fights[0]), aiming.fitting_skills(scene, text))
            if fights
            else None
        )
    id = _obstacle_that_listens(scene, listener, words.is_an_attempt) if skills else ""
    if id and skills:
        return aiming.plan(
            scene, text, Aim(0, id), [*skills, *aiming.fitting_skills(scene, text, SOCIAL_SKILLS)[:1]]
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
    if not listener:
        return ""
    for id in (each for each in scene.obstacles if each in story.obstacles):
        if scene.obstacles[id].kind in ("person", "crowd") and aiming.concerns(scene, id, listener):
            return id
    return SWAY + listener if SWAY + listener in scene.obstacles and is_an_attempt else ""
