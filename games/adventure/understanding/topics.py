"""Which of a person's written answers some words ask for."""

import re
from collections.abc import Sequence

from games.adventure.intents import Ask, AskScene, Say
from games.adventure.understanding import sources
from games.adventure.understanding.language import fitness
from games.adventure.understanding.language.fitness import ANSWERS, IS_NEAR, Fit, Passage
from games.adventure.understanding.language.likeness import Match, ranked
from games.adventure.understanding.scene import Scene
from games.adventure.understanding.sources import Source, Subject, Told
from games.adventure.world import surroundings
from games.adventure.world.passages import mark_of
from games.references import quoting

# The least score for a written answer to be given to words that aren't a question.
ANSWERS_A_REMARK = 0.7
# How like a speech an untold topic must be, to be given in place of a shrug.
LED_UP_TO = 0.3
# A person may answer a little beside the point without the GM's excusing it.
NO_NEED_TO_HEDGE = 0.48
# What a person who isn't being spoken to must do better by, and what a topic gains on small talk.
BUTTING_IN, FOR_A_TOPIC = 0.12, 0.08


def topics_of(scene: Scene, people: Sequence[str]) -> dict[Subject, Passage]:
    return {key: each for id in people for key, each in sources.of_a_person(scene.episode, id).items()}


def in_answer_to(
    scene: Scene, question: str, hearers: Sequence[str], listener: str
) -> Ask | Say | AskScene | None:
    """The listener's own words come first. The GM tells what anyone there could, if nobody was given them."""
    theirs = fitness.ranked(
        scene.ear, question, topics_of(scene, [listener] if listener else hearers), scene.names
    )
    best = max(theirs, key=lambda fit: _worth_of(scene, fit), default=None)
    if best and _worth_of(scene, best) >= ANSWERS:
        return as_intent(scene, best.key, question)
    if sure := _from_another(scene, question, [each for each in hearers if listener and each != listener]):
        return sure
    if best and is_worth_a_guess(scene, best):
        return as_intent(scene, best.key, question, is_near=_worth_of(scene, best) < NO_NEED_TO_HEDGE)
    return None


def _worth_of(scene: Scene, fit: Fit[Subject]) -> float:
    """Whoever presses on after an answer is more likely to want the next than the same again."""
    return fit.chance + FOR_A_TOPIC * (bool(fit.key.topic) if is_news(scene, fit.key) else -1)


def is_worth_a_guess(scene: Scene, fit: Fit[Subject]) -> bool:
    """Nothing that can't be unsaid is, and what has been heard before must be nearer."""
    then = scene.episode.scenario.topics[fit.key.topic][1].then if fit.key.topic else []
    least = IS_NEAR if is_news(scene, fit.key) else (IS_NEAR + ANSWERS) / 2
    return _worth_of(scene, fit) >= least + (0 if surroundings.is_mere_knowledge(then) else 0.25)


def _from_another(scene: Scene, question: str, bystanders: Sequence[str]) -> Ask | Say | AskScene | None:
    if scene.people and re.search(r"(?i)\byour?\b", question):
        return None
    details = sources.of_the_known([each for each in scene.known if each.sort == "detail"])
    others: dict[Source, Passage] = {**details}
    others.update(topics_of(scene, bystanders).items())
    for chance, source in fitness.ranked(scene.ear, question, others, scene.names)[:1]:
        if chance >= ANSWERS and isinstance(source, Told):
            return AskScene(how="known", subject=source.key)
        if chance >= ANSWERS + BUTTING_IN and isinstance(source, Subject):
            return as_intent(scene, source, question)
    return None


def as_intent(
    scene: Scene, subject: Subject, text: str, *, is_a_question: bool = True, is_near: bool = False
) -> Ask | Say:
    words = quoting(scene.hero.player, text)
    if subject.topic:
        return Ask(topic=subject.topic, words=words, is_a_question=is_a_question, is_near=is_near)
    return Say(to=subject.person, act="question", chat=subject.chat, words=words, is_near=is_near)


def with_its_subject(scene: Scene, sentence: str, speech: str, listener: str) -> str:
    """“You cooked for Sallow. What is he like?” asks what Sallow is like."""
    before, sentence = speech[: max(0, speech.find(sentence))], sentence.rpartition(": ")[2]
    named = [*scene.mentions(before, "person"), *scene.absent_people_in(before)]
    if others := [before[each.start : each.end] for each in named if each.id != listener]:
        return re.sub(r"(?i)\b(?:he|she|him)\b", lambda _: others[-1], sentence, count=1)
    return sentence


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
    cues = {key: each.cues for key, each in topics_of(scene, hearers).items()}
    scores: dict[Subject, Match[Subject]] = {}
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
    return max(scores.values(), key=lambda each: each.score, default=None)


def is_news(scene: Scene, subject: Subject) -> bool:
    episode, person = scene.episode, scene.people[subject.person]
    if subject.chat is not None:
        return mark_of(subject.person + person.chat[subject.chat].answer) not in episode.world.told
    return subject.topic not in episode.facts and f"refused {subject.topic}" not in episode.facts


def led_up_to(scene: Scene, speech: str, question: str, person: str) -> Ask | None:
    """Players ask what the story has made them curious about, so a topic not yet raised is a fair guess."""
    for score, subject, _ in ranked(scene.ear, [speech, question], _untold(scene, person), scene.names)[:1]:
        then = scene.episode.scenario.topics[subject.topic][1].then
        if score >= LED_UP_TO and surroundings.is_mere_knowledge(then):
            return Ask(topic=subject.topic, words=quoting(scene.hero.player, question), is_near=True)
    return None


def _untold(scene: Scene, person: str) -> dict[Subject, list[str]]:
    theirs = topics_of(scene, [person])
    return {key: each.cues for key, each in theirs.items() if key.topic and is_news(scene, key)}


def nearest_untold(scene: Scene, text: str, person: str) -> str:
    """The topic to steer towards, when a question has no answer."""
    return next(
        (match.key.topic for match in ranked(scene.ear, [text], _untold(scene, person), scene.names)), ""
    )
