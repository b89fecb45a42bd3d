"""One clause of a deed as a step, and what sort of step it is."""

import re
from typing import NamedTuple

from games.adventure.answering import handling
from games.adventure.intents import Go, Handle, Intent, Look, Plain
from games.adventure.pack.verbs import verbs
from games.adventure.understanding import steps
from games.adventure.understanding.approaches import aiming
from games.adventure.understanding.language import grammar
from games.adventure.understanding.language.grammar import DETERMINERS, Clause, Sentence
from games.adventure.understanding.scene import Scene
from games.adventure.world import surroundings
from games.adventure.world.entities import POCKET, UNMADE

# How sure the listener must be that something might fail, for it to get a ruling, and of any other purpose.
MIGHT_FAIL, SURE_OF_ITS_KIND = 0.45, 0.5
# A line no longer than this may name a goal but no means.
FEW_WORDS = 5
_RISKY = ("try", "help", "plea", "lie", "threat", "bribe", "order")
_HARMLESS = ("gesture", "touch", "greet", "farewell", "comfort", "thanks", "cheer", "muse", "chatter")
FURTIVE = "sneak creep slip climb fly land cross follow run duck find catch".split()
_WAITING = re.compile(r"(?i)(?:wait|rest|sleep|stall)\b(?! (?:for|until|till|by|here while|outside|at|with))")
_QUITTING = re.compile(
    r"(?i)(?:refuse|decline|quit|abandon|turn down|give up|walk away)(?: (?:on|from))?"
    r"(?: (?:the|this|her|his) (?:job|mission|offer|adventure|whole thing).*)?$"
)
_HELPING = re.compile(
    r"(?i)(?:help|assist|aid|support|back \w+ up|join in|pitch in|(?:give"
    r"|lend) (?:\w+ )?a hand|cover (?:him|her))\b"
)


class Step(NamedTuple):
    sentence: Sentence
    clause: Clause
    # None if it is nothing simple.
    intent: Intent | None


def is_a_gesture(scene: Scene, clause: Clause) -> bool:
    """Body language, or crossing the room. Beside anything else, it needs no answer."""
    return scene.heard.of(clause.text).chance(*_HARMLESS) >= SURE_OF_ITS_KIND


def one_thing_at_a_time(clause: Clause) -> list[Clause]:
    """“Take the cap and a punch” is two deeds."""
    things = re.split(rf"(?i),? and (?=(?:{DETERMINERS}) )", clause.rest)
    if clause.verb not in verbs().verbs["take"].says or len(things) != 2:
        return [clause]
    return [Clause(clause.verb, things[0]), clause._replace(rest=things[1])]


def read(scene: Scene, sentence: Sentence, clause: Clause) -> Step:
    intent: Intent | None = _as_plain(scene, clause) or steps.as_a_walk(scene, sentence, clause)
    if intent is None:
        handle, look = steps.as_handling(scene, sentence, clause), steps.as_a_look(scene, clause)
        is_its_authors = isinstance(handle, Handle) and is_written(scene, handle)
        intent = handle if is_its_authors or not look else look
    intent = intent or _by_its_sense(scene, sentence, clause)
    if not is_a_guess(intent) or not scene.it:
        scene.it = getattr(intent, "thing", "") or getattr(intent, "at", "") or scene.it
    return Step(sentence, clause, intent)


def _by_its_sense(scene: Scene, sentence: Sentence, clause: Clause) -> Intent | None:
    """For a walk, a look or a wait that has none of the usual words."""
    part = scene.heard.of(clause.text)
    kind, kinds = part.purpose, part.chances
    is_alone_in_the_line = len(sentence.clauses) == 1
    is_bound = clause.verb in steps.WALKING and re.match(
        r"(?i)(?:\w+ )?(?:to|for|into|towards?) ", clause.rest
    )
    if scene.mentions(clause.rest, "person") and "'s" not in clause.rest and is_bound:
        return None
    if (kind == "go" and kinds[kind] >= SURE_OF_ITS_KIND) or (is_bound and clause.verb not in FURTIVE):
        walk = steps.as_a_walk_by_its_sense(scene, sentence, clause)
        is_across_the_room = scene.mentions(clause.rest) or not is_alone_in_the_line or kind != "go"
        is_across_the_room = is_across_the_room or clause.verb in steps.ALSO_HANDLING
        return walk if walk.to or not is_across_the_room else None
    if kinds[kind] < SURE_OF_ITS_KIND:
        return None
    if kind == "look" and not re.match(r",? so\b", clause.purpose) and clause.verb not in ("offer", "give"):
        return steps.as_a_look(scene, clause, is_sure=True)
    if is_alone_in_the_line and is_a_resignation(scene, clause.text):
        return Plain(what="leaving")
    return (
        Plain(what="wait")
        if kind == "wait" and is_alone_in_the_line and clause.rest and kinds[kind] >= 0.7
        else None
    )


def _as_plain(scene: Scene, clause: Clause) -> Plain | None:
    friends = [each for each in scene.episode.crew if each is not scene.hero]
    if _HELPING.match(clause.core) and friends and not scene.mentions(clause.rest, "person"):
        is_for_a_friend = (
            not clause.rest or scene.mentions(clause.rest, "hero") or any(each.ruling for each in friends)
        )
        return Plain(what="help") if is_for_a_friend else None
    if re.search(r"(?i)\b(?:too|as well)$", clause.core) and any(each.ruling for each in friends):
        return Plain(what="help")
    if _QUITTING.match(clause.core) and clause.core.lower() not in ("refuse", "decline", "walk away"):
        return Plain(what="leaving")
    if re.match(r"(?i)regroup|(?:call|gather|fetch) (?:the others|the crew|everyone)", clause.core):
        return Plain(what="gather")
    if clause.verb in ("haggle", "bargain") and scene.episode.stage == 0:
        return Plain(what="haggle")
    is_hesitation = clause.verb == "wait" and not clause.rest and len(scene.typed.split()) > 3
    is_a_wait = _WAITING.match(clause.core) and len(clause.rest.split()) < 5 and not is_hesitation
    return Plain(what="wait") if is_a_wait else None


def is_written(scene: Scene, handle: Handle) -> bool:
    thing = scene.entities.get(handle.thing)
    written = thing.written if thing else None
    return bool(written and handle.verb in {*written.does, *written.refuses, *written.starts})


def started_by(scene: Scene, intent: Intent | None) -> str:
    thing = scene.entities.get(intent.thing) if isinstance(intent, Handle) else None
    id = (
        thing.written.starts.get(intent.verb, "")
        if thing and thing.written and isinstance(intent, Handle)
        else ""
    )
    return id if id and surroundings.is_on_offer(scene.episode, scene.place, id) else ""


def takes_a_roll(scene: Scene, intent: Intent | None) -> list[str]:
    thing = scene.entity(intent.thing) if isinstance(intent, Handle) else None
    return handling.skills_for(intent, thing) if isinstance(intent, Handle) and thing else []


def is_more_than_it_seems(scene: Scene, step: Step) -> bool:
    """“Use the scanner to jam the song” has a simple verb, but is a plan."""
    intent = step.intent
    if not isinstance(intent, Handle):
        return intent is None
    if not intent.thing:
        return bool(step.clause.purpose or intent.other)
    if is_written(scene, intent) and not step.clause.purpose:
        return False
    is_applied = bool(step.clause.purpose or intent.other)
    if step.clause.purpose and not is_written(scene, intent) and _is_for_an_obstacle(scene, step.clause):
        return True
    is_a_means = intent.verb in ("use", "start", "throw", "tie", "push") and not is_written(scene, intent)
    return is_applied and is_a_means and (intent.verb == "use" or might_fail(scene, step.clause.text))


def _is_for_an_obstacle(scene: Scene, clause: Clause) -> bool:
    written = (id for id in scene.obstacles if id in scene.episode.story.obstacles)
    return any(aiming.names_obstacle(scene, id, clause.purpose) for id in written)


def is_possible(scene: Scene, intent: Handle) -> bool:
    thing, needs = scene.entities.get(intent.thing), verbs().verbs[intent.verb].needs
    return bool(thing and (not needs or not thing.traits.isdisjoint(needs)))


def might_fail(scene: Scene, text: str) -> bool:
    return risk_of(scene, text) >= MIGHT_FAIL


def risk_of(scene: Scene, text: str) -> float:
    return scene.heard.of(text).chance(*_RISKY)


def is_solid(intent: Intent | None) -> bool:
    is_a_look = isinstance(intent, Look) and not intent.at.startswith(UNMADE)
    return is_a_look or isinstance(intent, Go) or (isinstance(intent, Handle) and not is_a_guess(intent))


def is_a_guess(intent: Intent | None) -> bool:
    """About something that the story has no entry for."""
    return isinstance(intent, Handle) and (not intent.thing or intent.thing.startswith((UNMADE, POCKET)))


def is_a_resignation(scene: Scene, text: str) -> bool:
    is_of_the_job = re.search(
        r"(?i)\b(?:quit|job|contract|mission|we're out|I'm out|home|deal's off|give up)\b", text
    )
    return (
        bool(is_of_the_job)
        and not grammar.is_question(text)
        and scene.heard.of(text).chance("quit") >= SURE_OF_ITS_KIND
    )
