"""Weighing the readings of a player's words against each other."""

import math
from collections import defaultdict
from functools import cache
from statistics import mean
from typing import NamedTuple

from games.adventure.understanding import readings, wording
from games.adventure.understanding.readings import Reading
from games.adventure.world.state import Episode, Hero
from games.data import Data, load
from games.hearing import Heard, Listen, Utterance
from games.operation_future import listening
from games.operation_future.rules.skills import STARTER_SKILLS

# It outweighs any likeness of meaning. Such lines are too easy for the fit to learn much from.
PLAINLY_SAID = 6


class _Weights(Data):
    # For each sort of reading, what each of its cues is worth.
    verbs: dict[str, dict[str, float]]
    # What its circumstances are worth, whatever its sort.
    leans: dict[str, float]


@cache
def _weights() -> _Weights:
    return load("games.operation_future", "reading_weights.toml", _Weights)


class Hearing(NamedTuple):
    to_whom: str
    heard: Heard
    readings: list[Reading]
    # For each reading, what there is to go on.
    cues: list[dict[str, float]]


def _phrases_of(possible: list[Reading]) -> list[str]:
    return list(dict.fromkeys(text for reading in possible for text in (*reading.phrases, *reading.prose)))


def phrases_in(episode: Episode) -> list[str]:
    """All that typed text would be compared with, as things stand."""
    return _phrases_of(readings.possible(episode, ""))


def possibilities(episode: Episode, hero: Hero, text: str) -> tuple[str, list[Reading], Utterance]:
    """Whom a text is put to, what it could mean, and what the listener must be asked of it."""
    to_whom, speech = wording.addressed(episode, listening.gist(text, hero.name))
    possible = readings.possible(episode, to_whom)
    return to_whom, possible, Utterance(speech, [*listening.phrases_for(hero.sheet), *_phrases_of(possible)])


def listen_to(episode: Episode, hero: Hero, text: str, listen: Listen) -> Hearing | None:
    to_whom, possible, utterance = possibilities(episode, hero, text)
    heard = listen(*utterance)
    if heard is None:
        return None
    of_the_text = {
        "base": 1,
        "question": wording.is_question(text),
        "deed": wording.tells_of_a_deed(text, hero.name),
        "speech": any(mark in text for mark in '"“”'),
        "length": math.log(len(text.split())) / 3,
    }
    any_skill = min(1, max(listening.skill_scores(heard, hero.sheet).values()))
    in_phrases = wording.shared_words(heard.words, [reading.phrases for reading in possible])
    in_prose = wording.shared_words(heard.words, [reading.prose for reading in possible])
    cues = [
        of_the_text | _cues(reading, heard, any_skill) | {"words": words, "prose_words": prose_words}
        for reading, words, prose_words in zip(possible, in_phrases, in_prose, strict=True)
    ]
    return Hearing(to_whom, heard, possible, cues)


def _cues(reading: Reading, heard: Heard, any_skill: float) -> dict[str, float]:
    kind = max((heard.kinds.get(kind, 0) for kind in reading.kinds), default=0)
    return {
        "likeness": heard.nearest(reading.phrases),
        "mean_likeness": mean(heard.likeness[phrase] for phrase in reading.phrases) if reading.phrases else 0,
        "prose": heard.nearest(reading.prose),
        "named": wording.naming(reading.names, heard.words),
        "kind": any_skill if reading.kinds is STARTER_SKILLS else kind,
        "any_skill": any_skill,
    }


def ranked(hearing: Hearing) -> list[tuple[float, Reading]]:
    """Each key's likeliest reading, with the chance that the key is what was meant. Likeliest first."""
    weights = _weights()
    by_key: dict[str, list[tuple[float, Reading]]] = defaultdict(list)
    for reading, cues in zip(hearing.readings, hearing.cues, strict=True):
        worth = weights.verbs[reading.weighed_as]
        score = sum(worth[cue] * value for cue, value in cues.items())
        if wording.says_plainly(reading.verb, reading.names, hearing.heard.words):
            score += PLAINLY_SAID
        by_key[reading.key].append(
            (math.exp(score + sum(weights.leans[lean] for lean in reading.leans)), reading)
        )
    total = sum(odds for group in by_key.values() for odds, _ in group)
    chances = [
        (sum(odds for odds, _ in group) / total, max(group, key=lambda each: each[0])[1])
        for group in by_key.values()
    ]
    return sorted(chances, key=lambda each: each[0], reverse=True)
