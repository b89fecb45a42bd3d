"""Asking someone for a thing."""

import re

from games.adventure.intents import Borrow, Consider, Intent
from games.adventure.pack.lexicon import head_of, stems
from games.adventure.understanding import steps, topics
from games.adventure.understanding.language import grammar
from games.adventure.understanding.language.grammar import noun_phrase
from games.adventure.understanding.language.likeness import Match
from games.adventure.understanding.scene import Scene
from games.adventure.understanding.sources import Subject
from games.adventure.world import entities
from games.adventure.world.entities import UNMADE
from games.references import quoting

LIKE_A_TOPIC = 0.47
_WANTED = re.compile(
    r"(?i).*?\b(?:borrow|(?:lend|spare|pass|loan|sell)(?: me| us)?|(?:give|hand) (?:me|us|over)"
    r"|loan of|trouble you for"
    r"|have|got|keep|take|need|use|buy) (?!to |you |I |we )(.+)"
)


def read(scene: Scene, text: str, owner: str, answer: Match[Subject] | None) -> list[Intent]:
    """Nothing if no thing is named. What the author has them say about that very thing comes first."""
    found = _WANTED.match(text)
    phrases = [each for each in re.split(r",? and |, ", found[1])[:2] if noun_phrase(each)] if found else []
    wanted = stems(" ".join(head_of(noun_phrase(each)) for each in phrases))
    if answer and answer.score >= LIKE_A_TOPIC and wanted & _words_asked_for(scene, answer.key):
        return [topics.as_intent(scene, answer.key, text)]
    loans = [_loan(scene, each, owner) for each in phrases]
    is_only_a_question = '"' not in scene.text and grammar.is_question(scene.text)
    if is_only_a_question and loans and loans[0].thing:
        return [Consider(deeds=[loans[0]])]
    return [*loans[:1], *(each for each in loans[1:] if each.thing and not is_only_a_question)]


def _words_asked_for(scene: Scene, subject: Subject) -> frozenset[str]:
    return stems(" ".join(topics.topics_of(scene, [subject.person])[subject].asks))


def _loan(scene: Scene, phrase: str, owner: str) -> Borrow:
    name, id = noun_phrase(phrase), scene.thing_meant(phrase, is_taken=True)
    thing = scene.entities.get(id)
    if thing and entities.is_carried(thing, scene.hero):  # They want one that isn't their own.
        id = ""
    if not id and steps.is_commonplace(f"a {name}"):
        id = UNMADE + name
    return Borrow(owner=owner, thing=id, wanted=quoting(scene.hero.player, name))
