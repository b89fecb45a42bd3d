"""Telling when the written answer to a typed line may not fit it, so that a narrator could add something.

A gap changes nothing in the game, so the limits here lean towards finding one.
"""

from games.adventure.telling.referee import Gap
from games.adventure.understanding import wording
from games.adventure.understanding.readings import Reading
from games.adventure.understanding.weighing import Hearing
from games.adventure.world import surroundings
from games.adventure.world.state import Episode

# A topic that is less like the words than this was only the nearest that there was.
FITS_A_TOPIC = 0.42
# Below this, a question that fits nothing is taken to be about the scene, and not table talk.
LIKE_TABLE_TALK = 0.4


def is_about_the_scene(hearing: Hearing, text: str) -> bool:
    return wording.is_question(text) and hearing.heard.kinds["chatter"] < LIKE_TABLE_TALK


def find(episode: Episode, hearing: Hearing, reading: Reading, text: str, was_unsure: bool) -> Gap | None:
    heard, verb, person = hearing.heard, reading.verb, hearing.to_whom
    if verb in ("else", "nothing", "colour", "chatter"):
        has_gap, person = True, reading.id or person
    elif was_unsure:  # Then the narrator is of more use in picking.
        has_gap = False
    elif verb in ("ask", "want"):
        has_gap = heard.nearest([*reading.phrases, *reading.prose]) < FITS_A_TOPIC
        person = episode.scenario.topics[reading.id][0] if verb == "ask" else reading.id
    elif verb == "look":
        has_gap = not wording.naming(reading.names, heard.words)
    else:
        has_gap = verb in ("study", "around") and wording.is_question(text)
    has_left = person and person not in surroundings.people(episode)
    return Gap(person) if has_gap and not has_left else None
