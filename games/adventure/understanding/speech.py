"""Reading what a hero says to someone: to whom, and what each thing that they say amounts to."""

import re
from collections.abc import Sequence
from typing import NamedTuple, get_args

from games.adventure.intents import Colour, Consider, Handle, Intent, Plain, Say
from games.adventure.pack.entities import Act
from games.adventure.pack.fields import ANYWHERE
from games.adventure.pack.lexicon import stems
from games.adventure.understanding import borrowing, clauses, persuading, topics, voices
from games.adventure.understanding.language import grammar
from games.adventure.understanding.language.likeness import Match
from games.adventure.understanding.persuading import PRESSING
from games.adventure.understanding.scene import Scene
from games.adventure.understanding.sources import Subject
from games.adventure.understanding.topics import ANSWERS_A_REMARK
from games.adventure.understanding.voices import Words
from games.hearing import OF_THE_SCENE, SPEECH
from games.references import quoting

SURE_OF_AN_ACT = 0.4
# These want an answer, and each gets one.
_REQUESTS = ("question", "identity", "want", "wellbeing", "haggle", "borrow", "invite", "favour")
# These leave no doubt as to what was said, so a written answer must be very near to be given instead.
_PLEASANTRIES = (
    "greet",
    "farewell",
    "thanks",
    "apology",
    "wellbeing",
    "identity",
    "touch",
    "insult",
    "flirt",
)


class Point(NamedTuple):
    """One thing that is said."""

    text: str
    act: str


class Audience(NamedTuple):
    # Whoever or whatever was named or faced, and the person who is likeliest to answer.
    to: str
    listener: str
    hearers: Sequence[str]


def read(scene: Scene, words: Words) -> list[Intent]:
    """Nothing if nobody is there to hear it, and it does nothing for an obstacle."""
    called, text = voices.addressee_in(scene, words.text)
    to, story = called or words.to, scene.episode.story
    if to in story.people and to not in scene.people:
        return [persuading.from_afar(scene, text, to) or Say(to=to)]
    if not text:
        return [_to_no_person(scene, to)] if to and to not in story.people else _greeting(scene, to)
    if not to and (extra := _extra_called(scene, text)):
        return [Colour(how="unanswered", words=quoting(scene.hero.player, extra))]
    if clauses.is_a_resignation(scene, text):
        return [Plain(what="leaving")]
    points = [Point(text, words.act)] if words.act else _points_in(scene, words.text)
    requests = [each for each in points if each.act in _REQUESTS][-2:]
    leading = requests or [Point(text, _act_of_the_whole(points))]
    heard = [(each, _audience(scene, to, text, each)) for each in leading]
    answers = [_written_answer(scene, words, text, *each) for each in heard]
    best, audience = max(filter(None, answers), key=lambda each: each.score, default=None), heard[-1][1]
    pressing = next((each.act for each in points[::-1] if each.act in PRESSING), "")
    is_among_the_crew = audience.to in scene.entities and scene.entities[audience.to].sort == "hero"
    act = pressing or leading[-1].act
    if not is_among_the_crew and (
        attempt := persuading.as_an_attempt(scene, words, act, audience.listener, best)
    ):
        return [attempt]
    replies = [_reply(scene, text, *each, answer) for each, answer in zip(heard, answers, strict=True)]
    return _best_of([intent for each in replies for intent in each])


def _extra_called(scene: Scene, speech: str) -> str:
    """Someone whom the prose names, but who has no lines. Nobody else should answer for them."""
    called = re.match(r"([A-Z][a-z]+)(?: [A-Z][a-z]+)?,", speech) or re.search(
        r", ([A-Z][a-z]+)[.!?]", speech
    )
    is_a_name = called and any(re.search(rf"[a-z,] {called[1]}\b", each.text) for each in scene.known)
    return called[1] if called and is_a_name and not (scene.mentions(called[1]) or scene.in_hand) else ""


def _points_in(scene: Scene, speech: str) -> list[Point]:
    points: list[Point] = []
    for sentence in grammar.split_sentences(speech) or [speech]:
        is_a_tag = len(sentence.split()) <= 2 and points and not re.match("(?i)wh|how", sentence)
        for piece in re.split(r"(?i),? and (?=wh|how|(?:may|can|could|will|would) (?:I|we|you))", sentence):
            act = _act_of(scene, piece + "?" * (sentence.endswith("?") and not piece.endswith("?")))
            if act in _REQUESTS and _only_checks_a_name(scene, piece):
                act = "greet"
            is_a_lead_in = "?" in speech and "?" not in sentence and len(piece.split()) < 4
            is_idle = (is_a_tag and act == "question") or (is_a_lead_in and act in _REQUESTS)
            points.append(Point(piece, "remark" if is_idle else act))
    return points


def _only_checks_a_name(scene: Scene, text: str) -> bool:
    """“Mrs Marsh?”, and “Mr Stroud, is it?”"""
    named = scene.mentions(text, "person")
    rest = text[: named[0].start] + text[named[0].end :] if named else text
    return bool(named and re.fullmatch(r"(?i)(?:mrs?|miss|ms|dr|captain|is it|I presume|\W)*", rest))


def _act_of(scene: Scene, text: str) -> str:
    """“Lovely teeth, but who is watching?” is a question, though most of its words are not."""
    last = text.rpartition(", ")[2] if text.endswith("?") else text
    part = scene.heard.of(last if len(last.split()) > 2 else text)
    if part.chance("haggle", "money") >= SURE_OF_AN_ACT + 0.2:
        return "haggle"
    act, asking = part.likeliest(SPEECH), part.chance("ask", *OF_THE_SCENE)
    if act == "ask" or asking > part.chance(act) or (text.endswith("?") and asking >= SURE_OF_AN_ACT / 2):
        return "question"
    if part.chance(act) >= SURE_OF_AN_ACT or part.chance(*PRESSING) >= SURE_OF_AN_ACT + 0.2:
        return act
    return "question" if text.endswith("?") else "remark"


def _act_of_the_whole(points: Sequence[Point]) -> str:
    """The one with most words to it, as “Thank you” may only open an apology."""
    acts = [each.act for each in points if each.act != "remark"] or ["remark"]
    return max(acts, key=lambda act: sum(len(each.text) for each in points if each.act == act))


def _audience(scene: Scene, to: str, speech: str, point: Point) -> Audience:
    to = to or next((each.id for each in scene.mentions(speech, "person") if each.start == 0), "")
    asked_of = voices.addressee_in(scene, point.text)[0]
    to = asked_of if asked_of in scene.people else to
    listener = _listener(scene, to)
    if to in scene.people:
        return Audience(to, listener, [listener])
    is_to_a_hero = to in scene.entities and not _is_a_thing(scene, to)
    return Audience(to, listener, [] if is_to_a_hero else list(scene.people))


def _readings(scene: Scene, speech: str, point: Point, listener: str) -> list[str]:
    text = voices.addressee_in(scene, point.text)[1]
    sentences = [text] if point.act in _REQUESTS else grammar.split_sentences(text)[-4:] or [text]
    return [topics.with_its_subject(scene, each, speech, listener) for each in sentences]


def _written_answer(
    scene: Scene, words: Words, speech: str, point: Point, audience: Audience
) -> Match[Subject] | None:
    readings = [*_readings(scene, speech, point, audience.listener), *filter(None, [words.flourish])]
    only_news = point.act not in _REQUESTS
    return topics.written_answer(
        scene, speech, readings, audience.hearers, audience.listener, only_news=only_news
    )


def _reply(
    scene: Scene, speech: str, point: Point, audience: Audience, answer: Match[Subject] | None
) -> list[Intent]:
    to, listener, is_asked = audience.to, audience.listener, point.act in _REQUESTS
    has_residents = any(each.at == [scene.place] for each in scene.people.values())
    is_unprompted = not listener and bool(to or (scene.folk and not has_residents))
    readings = _readings(scene, speech, point, listener)
    if point.act == "borrow" and listener and (loans := borrowing.read(scene, point.text, listener, answer)):
        return loans
    if point.act == "question":
        hearers = [] if is_unprompted else audience.hearers
        wordings = [readings[0], *_with_what_it_is_about(speech, point.text)]
        if found := [
            *filter(None, (topics.in_answer_to(scene, each, hearers, listener) for each in wordings))
        ]:
            return [max(found, key=_sureness)]
        if listener and (untold := topics.led_up_to(scene, speech, point.text, listener)):
            return [untold]
    elif answer and answer.score >= _least_for(answer, point.act) + 0.1 * is_unprompted:
        return [topics.as_intent(scene, answer.key, point.text, is_a_question=is_asked or "?" in scene.typed)]
    if point.act in ("cheer", "rally") and to not in scene.people:
        return [Colour(how="musing")]
    if is_unprompted:
        crowd = next((id for id in scene.folk if id == scene.hero.minding), "")
        return [_to_no_person(scene, to or crowd or scene.folk[0])]
    listener = listener or (answer.key.person if answer else next(iter(scene.people), ""))
    return [_reaction(scene, point, listener)] if listener else []


def _with_what_it_is_about(speech: str, question: str) -> list[str]:
    """“That money from the bank. Where is it coming from?”"""
    before = grammar.split_sentences(speech[: max(0, speech.find(question.rstrip("?")))])[-1:]
    leans_on_it = re.search(r"(?i)\b(?:it|that|they|them|those|one)\b", question) or len(stems(question)) < 2
    return [f"{each}, {question}" for each in before if leans_on_it]


def _reaction(scene: Scene, point: Point, listener: str) -> Intent:
    if point.act == "haggle" and scene.episode.stage == 0:
        return Consider(deeds=[Plain(what="haggle")]) if "?" in point.text else Plain(what="haggle")
    act = {"borrow": "favour", "haggle": "question"}.get(point.act, point.act)
    act = act if act in (*get_args(Act), "want") else "remark"
    near = topics.nearest_untold(scene, point.text, listener) if act == "question" else ""
    words = quoting(scene.hero.player, point.text)
    return Say.model_validate({"to": listener, "act": act, "words": words, "near": near})


def _sureness(reply: Intent) -> int:
    is_unanswered = isinstance(reply, Say) and reply.chat is None and reply.act in ("question", "remark")
    return 0 if is_unanswered or isinstance(reply, Colour) else 1 if getattr(reply, "is_near", False) else 2


def _best_of(replies: Sequence[Intent]) -> list[Intent]:
    """A lead-in often sounds like a question. Beside a real answer, a shrug at it would be absurd."""
    sure = {each.model_dump_json(exclude={"words", "near"}): each for each in replies if _sureness(each) == 2}
    return list(sure.values()) or sorted(replies, key=_sureness)[-1:]


def _least_for(answer: Match[Subject], act: str) -> float:
    """A reaction that surely fits is better than an answer that only might."""
    is_chat = answer.key.chat is not None
    if act in _PLEASANTRIES:
        least = ANSWERS_A_REMARK + 0.1
    else:
        least = ANSWERS_A_REMARK + 0.08 * (is_chat and act not in _REQUESTS)
    return least + 0.1 * (not answer.shares_a_word) + 0.08 * is_chat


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


def _greeting(scene: Scene, to: str) -> list[Intent]:
    person = to or scene.likeliest_person() or next(iter(scene.people), "")
    return [Say(to=person, words=quoting(scene.hero.player, scene.typed))] if person else []


def _to_no_person(scene: Scene, to: str) -> Intent:
    return Handle(verb="address", thing=to) if _is_a_thing(scene, to) else Colour(how="musing")
