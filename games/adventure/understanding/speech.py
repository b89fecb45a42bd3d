"""Reading what a hero says to someone: to whom, and what it amounts to."""

import re
from collections.abc import Mapping
from typing import get_args

from games.adventure.intents import Colour, Consider, Handle, Intent, Plain, Say
from games.adventure.pack.entities import Act
from games.adventure.pack.fields import ANYWHERE
from games.adventure.understanding import clauses, grammar, persuading, topics, voices
from games.adventure.understanding.aiming import SURELY
from games.adventure.understanding.likeness import Match
from games.adventure.understanding.scene import Scene
from games.adventure.understanding.topics import ANSWERS_A_QUESTION, ANSWERS_A_REMARK, Subject
from games.adventure.understanding.voices import Words
from games.references import quoting
from games.text import plain

# In a speech of more words, a question only rounds off an argument.
LONG_SPEECH = 24
SURE_OF_AN_ACT, A_GUESS_AT_AN_ACT = 0.42, 0.28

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
    "thanks": r"(?<!no, )(?<!no )\b(?:thank|grateful|obliged|cheers|appreciate|owe)",
    "identity": r"\b(?:who|name|do you do|job)\b",
}


def read(scene: Scene, words: Words) -> Intent | None:
    """None if nobody is there to hear it, and it does nothing for an obstacle."""
    called, text = voices.addressee_in(scene, words.text)
    to, story = called or words.to, scene.episode.story
    if to in story.people and to not in scene.people:
        return persuading.from_afar(scene, text) or Say(to=to)
    if not text:
        return _to_no_person(scene, to) if to and to not in story.people else _greeting(scene, to)
    if clauses.is_a_resignation(scene, text):
        return Plain(what="leaving")
    sentences = grammar.split_sentences(text) or [text]
    questions = [each for each in sentences if _asks_something(scene, each, is_all=len(sentences) == 1)]
    question = questions[-1] if questions else ""
    acts = scene.ear.kinds(question or text, "speech")
    act = words.act or _act_of(question or text, acts, is_asked=bool(question))
    to = to or next((each.id for each in scene.mentions(sentences[0], "person") if each.start == 0), "")
    asked_of = voices.addressee_in(scene, question)[0] if question else ""
    to = asked_of if asked_of in scene.people else to
    listener = _listener(scene, to)
    parts = [part for each in questions for part in re.split(r"(?i),? and (?=wh|how)", each)] or sentences
    is_long = len(text.split()) > LONG_SPEECH
    parts = [*sentences[-4:-1], question] if is_long and question else parts
    readings = [topics.with_its_subject(scene, each, text, listener) for each in parts[-4:]]
    hearers = (
        [listener]
        if to in scene.people
        else []
        if to in scene.entities and not _is_a_thing(scene, to)
        else list(scene.people)
    )
    answer = topics.written_answer(
        scene,
        text,
        [*readings, *filter(None, [words.flourish])],
        hearers,
        listener,
        only_news=not question or is_long,
    )
    is_among_the_crew = to in scene.entities and scene.entities[to].sort == "hero"
    if not is_among_the_crew and (attempt := persuading.as_an_attempt(scene, words, act, listener, answer)):
        return attempt
    has_residents = any(each.at == [scene.place] for each in scene.people.values())
    is_unprompted = not listener and bool(to or (scene.folk and not has_residents))
    if answer and answer.score >= _least_for(answer, act, acts, bool(question), words) + 0.1 * is_unprompted:
        return topics.as_intent(scene, answer.key, text, is_a_question=bool(question) or "?" in scene.typed)
    details = (
        topics.told_by_the_gm(scene, each, is_of_a_person=bool(listener)) for each in readings if question
    )
    if detail := next(filter(None, details), None):
        return detail
    if is_unprompted:
        return _to_no_person(
            scene, to or next((id for id in scene.folk if id == scene.hero.minding), scene.folk[0])
        )
    listener = listener or (answer.key.person if answer else next(iter(scene.people), ""))
    if not listener:
        return None
    if act == "haggle" and scene.episode.stage == 0:
        return Consider(deeds=[Plain(what="haggle")]) if question else Plain(what="haggle")
    act = act if act in (*get_args(Act), "want") else "question" if question else "remark"
    near = topics.nearest_untold(scene, text, listener) if act == "question" else ""
    return Say.model_validate(
        {"to": listener, "act": act, "words": quoting(scene.hero.player, text), "near": near}
    )


def _is_a_thing(scene: Scene, id: str) -> bool:
    return scene.entities[id].sort == "thing"


def _listener(scene: Scene, to: str) -> str:
    """A companion who has come along isn't taken to be meant, where there are others to speak to."""
    if to:
        return to if to in scene.people else ""
    honorific = re.search(r"(?i)\b(?:(madam|ma'am|my lady)|sir|my lord)\b", scene.typed)
    pronoun = ("she" if honorific[1] else "he") if honorific else ""
    named = [id for id, each in scene.people.items() if pronoun and each.pronoun == pronoun]
    likeliest = named[0] if len(named) == 1 else scene.likeliest_person(pronoun)
    is_engaged = (
        likeliest in (scene.hero.talking_to, scene.episode.talking_to)
        and scene.hero.minding not in scene.folk
    )
    is_a_companion = likeliest and scene.people[likeliest].at != [scene.place]
    residents = [id for id, each in scene.people.items() if len(each.at) == 1 and each.at != [ANYWHERE]]
    if is_a_companion and not is_engaged and len(residents) == 1:
        return residents[0]
    return "" if is_a_companion and scene.folk and not is_engaged else likeliest


def _asks_something(scene: Scene, sentence: str, *, is_all: bool) -> bool:
    """“Agreed?” and “Will you?” only round off what came before."""
    is_a_tag = len(sentence.split()) <= 2 and not is_all and not re.match("(?i)wh|how", sentence)
    is_punctuated = re.search(r'[.!?]"', plain(scene.typed))
    is_asked = sentence.endswith("?") if is_punctuated else grammar.is_question(sentence)
    return not is_a_tag and (is_asked or bool(re.search("(?i)tell (?:me|us),? (?!and)\\w", sentence)))


def _greeting(scene: Scene, to: str) -> Intent | None:
    person = to or scene.likeliest_person() or next(iter(scene.people), "")
    return Say(to=person, words=quoting(scene.hero.player, scene.typed)) if person else None


def _to_no_person(scene: Scene, to: str) -> Intent:
    return Handle(verb="address", thing=to) if _is_a_thing(scene, to) else Colour(how="musing")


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


def _least_for(
    answer: Match[Subject], act: str, acts: Mapping[str, float], is_asked: bool, words: Words
) -> float:
    """A reaction that surely fits is better than an answer that only might."""
    is_a_request, is_chat = is_asked or act in ("favour", "invite"), answer.key.chat is not None
    least = ANSWERS_A_QUESTION if is_a_request else ANSWERS_A_REMARK + 0.08 * is_chat
    if act not in ("question", "remark", "favour") and (words.act or acts[act] >= SURE_OF_AN_ACT):
        least = max(least, SURELY + 0.04)
    return least + 0.1 * (not answer.shares_a_word) + 0.08 * is_chat
