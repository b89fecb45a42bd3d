"""Which sentences of a line are speech, which are questions and which are deeds.

The grammar's guess stands unless the listener is fairly sure of another.
"""

import re
from itertools import pairwise

from games.adventure.understanding import voices
from games.adventure.understanding.language import grammar
from games.adventure.understanding.language.grammar import Sentence
from games.adventure.understanding.language.parts import Part
from games.adventure.understanding.scene import Scene
from games.hearing import DEEDS, IDLE, OF_THE_GAME, OF_THE_SCENE, SPEECH

FAIRLY_SURE = 0.6
QUESTIONS = (*OF_THE_SCENE, *OF_THE_GAME)
_DOING = ("try", "handle", "look", "go", "help")
_TO_THE_GM = re.compile(r"(?i)\b(?:you (?:said|mean|describe|repeat|remind|mentioned)|gm)\b")


def sentences_of(scene: Scene, text: str) -> list[Sentence]:
    sentences = grammar.sentences_in(_with_stops(scene, text), scene.hero.name)
    has_quotes = any(each.mood == "speech" for each in sentences)
    sentences = [_as_heard(scene, each) for each in sentences]
    if has_quotes:
        return sentences
    spoken = [_is_spoken(scene, each) for each in sentences]
    return [
        each._replace(mood="speech") if is_so or (any(spoken) and each.mood == "remark") else each
        for each, is_so in zip(sentences, spoken, strict=True)
    ]


def _group_of(part: Part) -> tuple[str, ...]:
    return max((DEEDS + SPEECH, QUESTIONS, IDLE), key=lambda group: part.chance(*group))


def _with_stops(scene: Scene, text: str) -> str:
    """“Grab the rope and is it long enough” is two sentences."""
    parts = scene.heard.parts
    for part, following in pairwise(parts):
        before, joint, after = text.partition(f"{part.text} {following.text}")
        is_in_speech = f"{before}{part.text}".count('"') % 2
        is_run_on = joint and re.search(r"[\w,]$", part.text) and following.text[0] != '"'
        if is_run_on and not is_in_speech and _group_of(part) != _group_of(following):
            text = f"{before}{part.text.rstrip(',')}. {following.text}{after}"
    return text


def _as_heard(scene: Scene, sentence: Sentence) -> Sentence:
    part = scene.heard.of(sentence.text)
    if sentence.mood == "speech" or sentence.is_negated:
        return sentence
    is_supposed = sentence.mood == "request"  # “Could we…?” is best answered by the odds.
    asking = part.chance(*QUESTIONS) - is_supposed * part.chance("suppose")
    if asking >= FAIRLY_SURE + 0.2 * bool(sentence.subject):
        return Sentence("question", grammar.without_filler(sentence.text))
    if sentence.mood == "deed" and part.chance(*IDLE) >= FAIRLY_SURE + 0.2:
        return Sentence("remark", sentence.text)
    if sentence.mood == "remark" and part.chance(*_DOING) >= FAIRLY_SURE:
        return grammar.as_a_deed(sentence.text)
    return sentence


def _is_spoken(scene: Scene, sentence: Sentence) -> bool:
    """Players often leave out the quotation marks."""
    part = scene.heard.of(sentence.text)
    if any(voices.reported(scene, clause) for clause in sentence.clauses):
        return False
    is_called = bool(voices.addressee_in(scene, sentence.text)[0])
    is_to_you = voices.YOU.search(sentence.text) and not _TO_THE_GM.search(sentence.text)
    is_to_them = is_called or bool(scene.people and is_to_you)
    if sentence.mood == "question":
        return is_to_them or part.chance(*SPEECH) - part.chance("ask", "identity", "want") >= FAIRLY_SURE
    if sentence.mood == "remark":
        return is_called or part.chance(*SPEECH) >= FAIRLY_SURE - 0.3 * is_to_them
    return is_to_them and part.chance(*SPEECH) >= FAIRLY_SURE - 0.2
