"""A line with both speech and deeds: which of them is meant, and which is only a flourish."""

from collections.abc import Sequence

from games.adventure import intents
from games.adventure.intents import Colour, Consider, Intent, Plain
from games.adventure.understanding import (
    clauses,
    deeds,
    persuading,
    questions,
    speech,
    steps,
    voices,
)
from games.adventure.understanding.language import grammar
from games.adventure.understanding.language.grammar import Sentence
from games.adventure.understanding.scene import Scene
from games.adventure.understanding.voices import YOU, Words


def has_a_plan(found: Sequence[Intent]) -> bool:
    return any(isinstance(each, intents.Plan | intents.Choose | intents.Face) for each in found)


def with_speech(scene: Scene, words: Words, doing: list[Sentence]) -> list[Intent]:
    done = deeds.read(scene, doing, beside_speech=True) if doing else []
    if Plain(what="help") in done:
        return done
    said = speech.read(scene, words)
    is_answered = any(_is_an_answer(each) or isinstance(each, intents.Say) for each in said)
    done = [
        each
        for each in done
        if not (_is_stage_business(scene, each) or (is_answered and isinstance(each, Colour)))
    ]
    if has_a_plan(done):
        is_to_an_obstacle = words.to in scene.entities and voices.obstacle_in(scene, words.to)
        if is_to_an_obstacle and has_a_plan(said):
            return said
        return [*(each for each in said if _is_an_answer(each) and "?" in words.text), *done]
    if has_a_plan(said):
        return [
            *(each for each in done if isinstance(each, intents.Handle) and _is_a_taking(scene, each)),
            *said,
        ]
    if len(said) == 1 and (instead := _instead_of_a_reaction(scene, words, said[0], done)) is not None:
        return instead
    walks = [each for each in done if isinstance(each, intents.Go)]
    return [*(each for each in done if each not in walks), *said, *walks]


def _is_stage_business(scene: Scene, deed: Intent) -> bool:
    """To pick up the receiver, or lean on the door, before one speaks."""
    if isinstance(deed, intents.Handle) and deed.verb in ("take", "touch", "push", "use", "start"):
        thing = scene.entities.get(deed.thing)
        is_loot = deed.verb == "take" and thing and "portable" in thing.traits
        return not is_loot and (deed.verb == "take" or not clauses.is_written(scene, deed))
    return False


def _is_a_taking(scene: Scene, handle: intents.Handle) -> bool:
    return handle.verb == "take" and bool(handle.thing) and not clauses.started_by(scene, handle)


def _is_an_answer(said: Intent) -> bool:
    is_small_talk = isinstance(said, intents.Say) and said.chat is not None
    return is_small_talk or isinstance(said, intents.Ask | intents.AskScene)


def _instead_of_a_reaction(
    scene: Scene, words: Words, said: Intent, done: list[Intent]
) -> list[Intent] | None:
    """Words that have no written answer may only go with a deed, or be a deed themselves."""
    if _is_an_answer(said):
        return None
    is_to_a_crowd = isinstance(said, intents.Handle) and not (words.to or YOU.search(words.text))
    is_to_the_absent = isinstance(said, intents.Say) and said.to not in scene.people
    is_a_gift = any(isinstance(each, intents.Handle) and each.verb in ("give", "show") for each in done)
    if done:
        is_to_the_air = (
            isinstance(said, intents.Say)
            and not is_to_the_absent
            and said.act in ("greet", "remark")
            and not _is_for(scene, said.to, words)
        )
        is_needless = is_to_a_crowd or is_to_the_absent or is_to_the_air or isinstance(said, Colour)
        return done if is_needless or (is_a_gift and isinstance(said, intents.Say)) else None
    if walk := steps.as_a_proposal(scene):
        return [walk]
    if isinstance(said, intents.Say) and (attempt := persuading.after_a_refusal(scene, words, said)):
        return [said, attempt]
    if isinstance(said, intents.Say) and words.is_asked_about:
        return [Consider(deeds=[said])]
    return [] if is_to_a_crowd else None


def _is_for(scene: Scene, person: str, words: Words) -> bool:
    """A voice on the radio doesn't take every word to be meant for it."""
    is_named = words.to == person or any(each.id == person for each in scene.mentions(words.text))
    return is_named or person == scene.hero.talking_to or scene.people[person].at == [scene.place]


def said_to_nobody(scene: Scene, words: Words, doing: list[Sentence]) -> Intent:
    """Among the crew, a question may still be one for the GM, and “let's go” still a walk."""
    if walk := steps.as_a_proposal(scene):
        return walk
    sentences = grammar.sentences_in(words.text, scene.hero.name)
    asked = [each for each in sentences if each.mood == "question"]
    answer = questions.read(scene, asked[-1].text) if asked else None
    unwritten = ("open", "yes or no", "is there", "might", *["secret"] * bool(scene.folk))
    if answer and not (isinstance(answer, intents.AskScene) and answer.how in unwritten):
        return answer
    done = deeds.read(scene, doing) if doing else []
    named = {each.id for each in scene.mentions(scene.typed)}
    if noticed := [each for each in done if getattr(each, "at", getattr(each, "thing", "")) in named]:
        return noticed[0]
    is_for_the_crowd = asked and scene.folk and not scene.mentions(words.text, "hero")
    return intents.Handle(verb="address", thing=scene.folk[0]) if is_for_the_crowd else Colour(how="musing")
