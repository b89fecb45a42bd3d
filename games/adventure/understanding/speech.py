"""Reading what a hero says to someone: to whom, and what it amounts to."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple, get_args

from games.adventure.intents import Ask, AskScene, Colour, Consider, Handle, Intent, Plain, Plan, Say
from games.adventure.pack.entities import Act
from games.adventure.pack.scenario import SWAY, ways_of
from games.adventure.understanding import aiming, grammar, naming
from games.adventure.understanding.aiming import PROBABLY, SOCIAL_SKILLS, SURELY, Aim
from games.adventure.understanding.grammar import Clause
from games.adventure.understanding.likeness import Match, ranked
from games.adventure.understanding.scene import Scene
from games.adventure.world import surroundings
from games.adventure.world.knowledge import as_cue
from games.adventure.world.passages import mark_of
from games.references import quoting
from games.text import plain

# The least score for a written answer to be given to a question, and to anything else.
ANSWERS_A_QUESTION, ANSWERS_A_REMARK = 0.58, 0.7
SURE_OF_AN_ACT, A_GUESS_AT_AN_ACT = 0.42, 0.28
# Words that nobody is there to answer are meant for an obstacle, if they are this near to one of its ways.
A_GO_AT_IT = 0.42
# A looser answer will do for a question, if it is this far ahead of every other.
LOOSELY, WELL_AHEAD = 0.47, 0.04
# What a person who isn't being spoken to must do better by, and what a topic gains on small talk.
BUTTING_IN, FOR_A_TOPIC = 0.12, 0.08

_ACTS_OF_VERBS = {
    "greet": "greet introduce hail welcome", "thanks": "thank", "apology": "apologise apologize",
    "comfort": "comfort reassure console soothe calm", "praise": "compliment praise flatter congratulate",
    "insult": "insult mock taunt tease", "threat": "threaten intimidate menace blackmail",
    "accusation": "accuse confront", "bribe": "bribe pay tip", "flirt": "flirt seduce",
    "lie": "lie bluff trick con",
    "plea": "persuade convince beg plead charm befriend urge reason coax win", "order": "order command",
    "invite": "invite recruit", "promise": "promise", "joke": "joke",
    "touch": "hug embrace kiss pat squeeze cuddle", "farewell": "",
    "blow": "punch hit slap kick shoot stab attack tackle strike stun kill strangle fight headbutt zap",
}  # fmt: skip
ACT_OF_VERB = {verb: act for act, verbs in _ACTS_OF_VERBS.items() for verb in verbs.split()}
SPEAKING = frozenset(
    "ask question quiz interrogate tell say whisper shout yell call mutter murmur reply explain talk "
    "speak chat add inform warn answer announce declare inquire enquire mention".split()
)
_SKILLS_OF_ACTS = {
    "plea": ["Diplomacy"], "order": ["Command"], "threat": ["Command"], "lie": ["Deception"],
    "bribe": ["Streetwise", "Diplomacy"], "flirt": ["Diplomacy", "Deception"],
}  # fmt: skip
_WINNING = (
    *_SKILLS_OF_ACTS,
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
_AS_AN_OBJECT = (
    r"(?=$|,| (?:that|to|about|if|wh\w+|how|for|the|an?|we|I|she|it|with|in|on|into|and|\w+ly|my|our|there"
    r"|over|round)\b)"
)
_NOT_A_NAME = re.compile(
    r"(?i)\b(?:my|dear|good|old|oh|hello|hi|hey|well|sir|madam|mrs?|miss|ms|please|so|and|thanks?|you)\b"
)


class Words(NamedTuple):
    """What is said. An act is known already if it was told and not spoken, as in “I thank her”."""

    text: str
    to: str = ""
    act: str = ""
    # Whether the player has said outright that they are trying to move someone.
    is_an_attempt: bool = False
    # As in “can I threaten him?”
    is_asked_about: bool = False
    # What is shown or handed over with the words, as it was put.
    flourish: str = ""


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


def addressee_in(scene: Scene, speech: str) -> tuple[str, str]:
    """Whoever is called by name, and the speech without that: “Marshal, who has the key?”"""
    for piece in re.finditer(r"[^,.!?;:]+", speech):
        name = _NOT_A_NAME.sub("", piece[0])
        is_set_off = "," in speech[max(0, piece.start() - 1) : piece.end() + 1] or piece[0] != speech
        for mention in (*scene.mentions(name), *scene.absent_people_in(name)) if is_set_off else ():
            is_an_aside = mention.id not in scene.entities and re.search("[.!?]", speech[: piece.start()])
            if (
                naming.is_only_a_name(name, mention)
                and can_be_addressed(scene, mention.id)
                and not is_an_aside
            ):
                is_bare = naming.is_only_a_name(piece[0], mention._replace(start=0, end=0)) or not re.search(
                    r"(?i)hello|hi\b|hey|thank", piece[0]
                )
                rest = speech[: piece.start()].rstrip(", ") + speech[piece.end() :] if is_bare else speech
                return mention.id, rest.strip(" ,.!:") or speech
    return "", speech


def can_be_addressed(scene: Scene, id: str) -> bool:
    entity = scene.entities.get(id)
    if entity is None or entity.sort in ("person", "hero"):
        return True
    return "folk" in entity.traits or bool(entity.written and "address" in entity.written.does)


def reported(scene: Scene, clause: Clause) -> Words | None:
    """“Ask the cook about rats” is “tell me about rats”, said to the cook."""
    rest = re.sub(r"(?i)^(?:out |back |over )?(?:to|with|at) ", "", clause.rest + clause.purpose)
    found = [*scene.mentions(rest), *scene.absent_people_in(rest)]
    to, said = "", rest
    if pronoun := re.match(rf"(?i)(him|them|everyone|her{_AS_AN_OBJECT})\b", rest):
        to, said = scene.person_meant(pronoun[1]) or scene.likeliest_person(), rest[pronoun.end() :]
    elif first := next((each for each in found if len(rest[: each.start].split()) <= 1), None):
        is_the_topic = re.match(r"(?i)about|if|wh|how|for", rest)
        if not is_the_topic and (
            can_be_addressed(scene, first.id) or clause.verb in ("talk", "speak", "ask")
        ):
            to, said = first.id, rest[first.end :]
    said = said.strip(" ,:")
    if act := ACT_OF_VERB.get(clause.verb):
        is_an_attempt = act in _SKILLS_OF_ACTS
        return Words(clause.text, to, act, is_an_attempt) if to in scene.episode.story.people else None
    if to and clause.verb in ("talk", "bring") and re.match(r"(?i)a?round|into|out of|down", said):
        return Words(clause.text, to, "plea", is_an_attempt=True)
    if clause.verb not in SPEAKING or (clause.verb in ("call", "add", "answer") and not to):
        return None
    if not said or re.fullmatch(r"\w+ly", said):
        return Words("", to, "greet")
    if about := re.match(r"(?i)(?:about|regarding|re) (.+)", said):
        return Words(f"tell me about {about[1]}" + "?" * (clause.verb != "tell"), to)
    if re.match(r"(?i)(?:to|for) ", said):
        is_asked = clause.verb == "ask"
        wish = re.sub(r"(?i)^to ", "", re.sub(r"(?i)^for ", "give us ", said))
        return Words(f"{'please ' * is_asked}{wish}", to, "favour" if is_asked else "order")
    said = re.sub(r"(?i)^(?:that|if|whether) ", "", said)
    if to and clause.verb in ("ask", "question", "quiz", "interrogate"):
        said = re.sub(r"(?i)\b(?:his|her)\b", "your", re.sub(r"(?i)\bs?he\b(?:'s)?", "you", said))
    return Words(said + "?" * (clause.verb in ("ask", "question", "quiz", "interrogate", "inquire")), to)


def read(scene: Scene, words: Words) -> Intent | None:
    """None if nobody is there to hear it, and it does nothing for an obstacle."""
    called, text = addressee_in(scene, words.text)
    to, story = called or words.to, scene.episode.story
    if to in story.people and to not in scene.people:
        return aiming.pressing_choice(scene, text, is_about_it=True) or Say(to=to)
    if not text:
        return _to_no_person(scene, to, text) if to and to not in story.people else _greeting(scene, to)
    if is_a_resignation(scene, text):
        return Plain(what="leaving")
    sentences = grammar.split_sentences(text) or [text]
    questions = [each for each in sentences if _asks_something(scene, each, is_all=len(sentences) == 1)]
    question = questions[-1] if questions else ""
    acts = scene.ear.kinds(question or text, "speech")
    act = words.act or _act_of(question or text, acts, is_asked=bool(question))
    listener = to if to in scene.people else "" if to else scene.likeliest_person()
    hearers = [listener] if to and listener else [] if to else list(scene.people)
    parts = [part for each in questions for part in re.split(r"(?i),? and (?=wh|how)", each)] or sentences
    readings = [_with_its_subject(scene, each, text, listener) for each in parts[-3:]]
    answer = _written_answer(scene, text, [*readings, *filter(None, [words.flourish])], hearers, listener)
    if answer and not question and not _is_news(scene, answer.key):
        answer = None  # To touch on a subject is not to ask for it again.
    is_among_the_crew = to in scene.entities and scene.entities[to].sort == "hero"
    if not is_among_the_crew and (attempt := _as_an_attempt(scene, words, act, listener, answer)):
        return attempt
    if answer and _is_good_enough(answer, act, acts, is_asked=bool(question), is_told=bool(words.act)):
        return as_intent(scene, answer.key, text, is_a_question=bool(question))
    if to and not listener:
        return _to_no_person(scene, to, text)
    details = (_told_by_the_gm(scene, each) for each in readings if act == "question")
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


def _with_its_subject(scene: Scene, sentence: str, speech: str, listener: str) -> str:
    """“You cooked for Sallow. What is he like?” asks what Sallow is like."""
    before, sentence = speech[: max(0, speech.find(sentence))], sentence.rpartition(": ")[2]
    named = [*scene.mentions(before, "person"), *scene.absent_people_in(before)]
    if others := [before[each.start : each.end] for each in named if each.id != listener]:
        return re.sub(r"(?i)\b(?:he|she|him)\b", lambda _: others[-1], sentence, count=1)
    return sentence


def _told_by_the_gm(scene: Scene, question: str) -> AskScene | None:
    """What anyone there could say, though nobody was given the words."""
    details = {each.key: each.cues for each in scene.known if each.sort == "detail"}
    is_of_them = re.search(r"(?i)\byour?\b", question)
    best = None if is_of_them else next(iter(ranked(scene.ear, [question], details, scene.names)), None)
    is_good = best and best.score >= ANSWERS_A_REMARK + 0.08 * (not best.shares_a_word)
    return AskScene(how="known", subject=best.key) if best and is_good else None


def obstacle_in(scene: Scene, id: str) -> str:
    """The one that this thing is, if words might get past it."""
    thing = scene.entities[id]
    for key, obstacle in scene.obstacles.items():
        is_for_words = any(way.skills[0] in SOCIAL_SKILLS for way in obstacle.ways)
        if thing.sort == "thing" and is_for_words and aiming.names_obstacle(scene, key, thing.name):
            return key
    return ""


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


def is_a_resignation(scene: Scene, text: str) -> bool:
    is_of_the_job = re.search(
        r"(?i)\b(?:quit|job|contract|mission|we're out|I'm out|home|deal's off|give up)\b", text
    )
    return (
        bool(is_of_the_job)
        and not grammar.is_question(text)
        and scene.ear.kinds(text, "lines")["refuse"] >= 0.4
    )


def _greeting(scene: Scene, to: str) -> Intent | None:
    person = to or scene.likeliest_person() or next(iter(scene.people), "")
    return Say(to=person, words=quoting(scene.hero.player, scene.typed)) if person else None


def _to_no_person(scene: Scene, to: str, text: str) -> Intent:
    if (id := obstacle_in(scene, to)) and not (grammar.is_question(text) and can_be_addressed(scene, to)):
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


def _written_answer(
    scene: Scene, text: str, readings: Sequence[str], hearers: Sequence[str], listener: str
) -> Match[Subject] | None:
    """The best for any of its readings, each taken with the whole speech."""
    cues, scores = topics_of(scene, hearers), dict[Subject, Match[Subject]]()
    for reading in readings:
        for match in ranked(scene.ear, [reading, text], cues, scene.names):
            subject = match.key
            is_butting_in = bool(listener) and subject.person != listener
            is_news = bool(subject.topic) and subject.topic not in scene.episode.facts
            score = match.score + FOR_A_TOPIC * is_news - BUTTING_IN * is_butting_in
            if subject not in scores or score > scores[subject].score:
                scores[subject] = match._replace(score=score)
    if not scores:
        return None
    best, *others = sorted(scores.values(), key=lambda each: -each.score)
    is_a_lead = best.key.topic and _is_news(scene, best.key)
    if is_a_lead and best.score >= LOOSELY and all(each.score <= best.score - WELL_AHEAD for each in others):
        return best._replace(score=max(best.score, ANSWERS_A_QUESTION), shares_a_word=True)
    return best


def _is_news(scene: Scene, subject: Subject) -> bool:
    episode, person = scene.episode, scene.people[subject.person]
    if subject.chat is not None:
        return mark_of(subject.person + person.chat[subject.chat].answer) not in episode.world.told
    return subject.topic not in episode.facts and f"refused {subject.topic}" not in episode.facts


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
    skills = _SKILLS_OF_ACTS.get(act)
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
