"""Which of a person's written answers some words ask for."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from games.adventure.intents import Ask, AskScene, Say
from games.adventure.understanding.likeness import Match, ranked
from games.adventure.understanding.scene import Scene
from games.adventure.world import surroundings
from games.adventure.world.knowledge import as_cue
from games.adventure.world.passages import mark_of
from games.references import quoting

# The least score for a written answer to be given to a question, and to anything else.
ANSWERS_A_QUESTION, ANSWERS_A_REMARK = 0.58, 0.7
# A looser answer will do for a question, if it is this far ahead of every other.
LOOSELY, WELL_AHEAD = 0.47, 0.04
# What a person who isn't being spoken to must do better by, and what a topic gains on small talk.
BUTTING_IN, FOR_A_TOPIC = 0.12, 0.08


class Subject(NamedTuple):
    person: str
    topic: str = ""
    chat: int | None = None


def topics_of(scene: Scene, people: Sequence[str], with_chat: bool = True) -> dict[Subject, Sequence[str]]:
    cues: dict[Subject, Sequence[str]] = {}
    for id in people:
        person = scene.episode.story.people[id]
        for topic_id, topic in surroundings.topics(scene.episode, person).items():
            cues[Subject(id, topic_id)] = [topic.label, *topic.asks, as_cue(topic.answer)]
        for at, chat in enumerate(person.chat if with_chat else ()):
            if scene.episode.holds(chat.when):
                cues[Subject(id, chat=at)] = [*chat.asks, as_cue(chat.answer)]
    return cues


def as_intent(scene: Scene, subject: Subject, text: str, *, is_a_question: bool = True) -> Ask | Say:
    words = quoting(scene.hero.player, text)
    if subject.topic:
        return Ask(topic=subject.topic, words=words, is_a_question=is_a_question)
    return Say(to=subject.person, act="question", chat=subject.chat, words=words)


def with_its_subject(scene: Scene, sentence: str, speech: str, listener: str) -> str:
    """“You cooked for Sallow. What is he like?” asks what Sallow is like."""
    before, sentence = speech[: max(0, speech.find(sentence))], sentence.rpartition(": ")[2]
    named = [*scene.mentions(before, "person"), *scene.absent_people_in(before)]
    if others := [before[each.start : each.end] for each in named if each.id != listener]:
        return re.sub(r"(?i)\b(?:he|she|him)\b", lambda _: others[-1], sentence, count=1)
    return sentence


def told_by_the_gm(scene: Scene, question: str, *, is_of_a_person: bool) -> AskScene | None:
    """What anyone there could say, though nobody was given the words."""
    details = {each.key: each.cues for each in scene.known if each.sort == "detail"}
    is_of_them = is_of_a_person and re.search(r"(?i)\byour?\b", question)
    best = None if is_of_them else next(iter(ranked(scene.ear, [question], details, scene.names)), None)
    is_good = best and best.score >= ANSWERS_A_REMARK + 0.08 * (not best.shares_a_word)
    return AskScene(how="known", subject=best.key) if best and is_good else None


def written_answer(
    scene: Scene,
    text: str,
    readings: Sequence[str],
    hearers: Sequence[str],
    listener: str,
    *,
    only_news: bool,
) -> Match[Subject] | None:
    """The best for any of its readings, each taken with the whole speech."""
    cues, scores = topics_of(scene, hearers), dict[Subject, Match[Subject]]()
    if only_news:  # To touch on a subject is not to ask for it again.
        cues = {subject: each for subject, each in cues.items() if is_news(scene, subject)}
    for reading in readings:
        for match in ranked(scene.ear, [reading, text], cues, scene.names):
            subject = match.key
            is_butting_in = bool(listener) and subject.person != listener
            is_untold = bool(subject.topic) and subject.topic not in scene.episode.facts
            score = match.score + FOR_A_TOPIC * is_untold - BUTTING_IN * is_butting_in
            if subject not in scores or score > scores[subject].score:
                scores[subject] = match._replace(score=score)
    if not scores:
        return None
    best, *others = sorted(scores.values(), key=lambda each: -each.score)
    is_a_lead = best.key.topic and is_news(scene, best.key)
    if is_a_lead and best.score >= LOOSELY and all(each.score <= best.score - WELL_AHEAD for each in others):
        return best._replace(score=max(best.score, ANSWERS_A_QUESTION), shares_a_word=True)
    return best


def is_news(scene: Scene, subject: Subject) -> bool:
    episode, person = scene.episode, scene.people[subject.person]
    if subject.chat is not None:
        return mark_of(subject.person + person.chat[subject.chat].answer) not in episode.world.told
    return subject.topic not in episode.facts and f"refused {subject.topic}" not in episode.facts


def nearest_untold(scene: Scene, text: str, person: str) -> str:
    """The topic to steer towards, when a question has no answer."""
    cues = {
        key: each for key, each in topics_of(scene, [person], with_chat=False).items() if is_news(scene, key)
    }
    return next((match.key.topic for match in ranked(scene.ear, [text], cues, scene.names)), "")
