"""Telling speech from narration, and whom it is for."""

import re
from typing import NamedTuple

from games.adventure.understanding import clauses
from games.adventure.understanding.approaches import aiming
from games.adventure.understanding.approaches.aiming import SOCIAL_SKILLS
from games.adventure.understanding.language import naming
from games.adventure.understanding.language.grammar import Clause, Sentence
from games.adventure.understanding.scene import Scene
from games.text import as_sentence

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
    "speak chat add inform warn answer announce declare inquire enquire mention "
    "radio ring phone comm message".split()
)
# These are speech only if someone follows them.
_CALLING = ("call", "add", "answer", "radio", "ring", "phone", "comm", "message")
SKILLS_OF_ACTS = {
    "plea": ["Diplomacy"], "order": ["Command"], "threat": ["Command"], "lie": ["Deception"],
    "bribe": ["Streetwise", "Diplomacy"], "flirt": ["Diplomacy", "Deception"],
}  # fmt: skip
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


def addressee_in(scene: Scene, speech: str) -> tuple[str, str]:
    """Whoever is called by name, and the speech without that: “Marshal, who has the key?”"""
    for piece in re.finditer(r"[^,.!?;:]+", speech):
        name = _NOT_A_NAME.sub("", piece[0])
        is_set_off = "," in speech[max(0, piece.start() - 1) : piece.end() + 1] or piece[0] != speech
        is_set_off = is_set_off and not re.match(
            r"(?i) ?and ", piece[0]
        )  # “And Green-Twice?” asks about them.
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
        is_an_attempt = act in SKILLS_OF_ACTS
        return Words(clause.text, to, act, is_an_attempt) if to in scene.episode.story.people else None
    if to and clause.verb in ("talk", "bring") and re.match(r"(?i)a?round|into|out of|down", said):
        return Words(clause.text, to, "plea", is_an_attempt=True)
    if clause.verb not in SPEAKING or (clause.verb in _CALLING and not to):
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


def obstacle_in(scene: Scene, id: str) -> str:
    """The one that this thing is, if words might get past it."""
    thing = scene.entities[id]
    for key, obstacle in scene.obstacles.items():
        is_for_words = any(way.skills[0] in SOCIAL_SKILLS for way in obstacle.ways)
        if thing.sort == "thing" and is_for_words and aiming.names_obstacle(scene, key, thing.name):
            return key
    return ""


YOU = re.compile(r"(?i)\b(?:you|your|you're|yours|sir|madam|please|thanks|hello|hi)\b")
_TURNING_TO = re.compile(
    r"(?i)\b(?:to|at|asks?|tells?|address\w*|before|beside|next to|in front of|facing) (?:the )?$"
)


def take_speech(scene: Scene, sentences: list[Sentence]) -> tuple[Words | None, list[Sentence]]:
    """What is said, in quotation marks or reported, and the sentences without it."""
    spoken = " ".join(as_sentence(each.text) for each in sentences if each.mood == "speech")
    told, others = [], []
    for sentence in (each for each in sentences if each.mood != "speech"):
        if sentence.mood not in ("deed", "request") or sentence.is_negated:
            others.append(sentence)
            continue
        reports = {clause: reported(scene, clause) for clause in sentence.clauses}
        is_a_scheme = (
            sum(not report and not clauses.is_a_gesture(scene, clause) for clause, report in reports.items())
            > 1
        )
        is_a_scheme = is_a_scheme and not any(
            report and report.text.endswith("?") for report in reports.values()
        )
        told += [report for report in reports.values() if report and not is_a_scheme]
        left = tuple(clause for clause, report in reports.items() if not report or is_a_scheme)
        others += [sentence._replace(clauses=left)] * bool(left)
    narration = " ".join(each.text for each in sentences if each.mood != "speech")
    faced = _faced_in(scene, narration)
    to = faced if faced == scene.it != "" else next((each.to for each in told if each.to), "") or faced
    if spoken:
        act = next((each.act for each in told if each.is_an_attempt or each.act == "blow"), "")
        done = [clause for each in others for clause in each.clauses]
        shown = next((each.text for each in done if each.verb in ("show", "give", "hand")), "")
        return Words(spoken, to, act, is_an_attempt=bool(act), flourish=shown), others
    said = [each for each in told if each.text] or told
    if not said:
        return None, others
    # In “I ask her about the map. Must it be accurate?”, the second question is for her too.
    further = [each for each in others if each.mood == "question" and to and said[-1].text.endswith("?")]
    others = [each for each in others if each not in further]
    text = " ".join(
        as_sentence(each)
        for each in [*(each.text for each in said), *(each.text for each in further)]
        if each
    )
    is_asked_about = any(each.mood == "request" for each in sentences) and said[-1].act in (
        "blow",
        "threat",
        "insult",
    )
    return said[-1]._replace(text=text, to=to, is_asked_about=is_asked_about), others


def _faced_in(scene: Scene, narration: str) -> str:
    """Whom a hero turns to as they speak."""
    for mention in scene.mentions(narration):
        is_turned_to = _TURNING_TO.search(narration[: mention.start])
        can_hear = can_be_addressed(scene, mention.id) or obstacle_in(scene, mention.id)
        if mention.id in scene.people or (is_turned_to and can_hear):
            return mention.id
    for mention in scene.absent_people_in(narration):
        if re.search(r"(?i)\b(?:to|at|beside|by) $", narration[: mention.start]):
            return mention.id
    if (
        scene.it
        and re.search(r"(?i)\b(?:ask|tell|to) (?:them|it)\b", narration)
        and obstacle_in(scene, scene.it)
    ):
        return scene.it
    is_of_the_hero = re.search(rf"(?i)\b{re.escape(scene.hero.name.split()[0])}\b", narration)
    return "" if is_of_the_hero else scene.person_meant(narration)
