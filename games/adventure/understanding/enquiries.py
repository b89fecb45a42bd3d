"""The answers to a line's questions, and to its “Can I…?”, beside whatever else it does."""

from games.adventure import intents
from games.adventure.intents import AskGame, Colour, Consider, Intent
from games.adventure.understanding import (
    deeds,
    questions,
    steps,
)
from games.adventure.understanding.language.grammar import Sentence
from games.adventure.understanding.scene import Scene
from games.adventure.world import entities


def with_answers(scene: Scene, done: list[Intent], answers: list[Intent]) -> list[Intent]:
    """“I read the rota. Who is next?” is answered by the look, if the story has nothing more to the point."""
    looks: list[Intent] = [each for each in done if isinstance(each, intents.Look) and each.at]
    looked_at = {getattr(each, "at", "") for each in looks}
    told = {each.key for each in scene.known if each.sort == "sight" and each.subject in looked_at}
    answers = [
        each for each in answers if getattr(each, "subject", getattr(each, "at", "")) not in told | looked_at
    ]
    is_seen = any(not getattr(each, "at", "").startswith(entities.UNMADE) for each in looks)
    answers = [each for each in answers if not (is_seen and isinstance(each, intents.Ask | intents.Say))]
    changes = [each for each in done if not isinstance(each, Colour | intents.Look)]
    found = [each for each in answers if not is_unanswered(each) and each not in looks]
    looks = [each for each in looks if not (found and getattr(each, "at", "").startswith(entities.UNMADE))]
    if looks or (changes and not found):
        return [*changes, *looks, *found[:1]]
    return [*changes, *answers]


def is_unanswered(intent: Intent) -> bool:
    return isinstance(intent, intents.AskScene) and intent.how in ("open", "secret")


def answers_to(scene: Scene, asked: list[Sentence]) -> list[Intent]:
    """A second question is answered too, if the story has an answer to it."""
    found: list[Intent] = []
    for sentence in [each for each in asked if len(each.text.split()) > 2][:2] or asked[:1]:
        is_request = sentence.mood == "request"
        for intent in as_a_request(scene, sentence) if is_request else [questions.read(scene, sentence.text)]:
            is_told = any(getattr(each, "subject", 0) == getattr(intent, "subject", 1) for each in found)
            found += [] if is_told or intent in found else [intent]
    sure = [each for each in found if not is_unanswered(each) and not getattr(each, "is_near", False)]
    if sure and len(sure) < len(found):  # Or the other question would seem to have gone unheard.
        return [*sure, intents.AskScene(how="the rest")]
    return sure or [each for each in found if not is_unanswered(each)][:1] or found[:1]


def as_a_request(scene: Scene, sentence: Sentence) -> list[Intent]:
    """“Can I…?” is answered with a ruling or an offer. Only a look is simply given."""
    done = deeds.read(scene, [sentence])
    is_the_story_s = any(
        isinstance(each, intents.Choose | intents.Go | intents.Face)
        or (isinstance(each, intents.Plan) and bool(each.obstacle))
        for each in done
    )
    detail = questions.detail_for(scene, sentence.text, 0.97 if is_the_story_s else 0.8)
    if detail:
        return [detail]
    intent = done[-1]
    if isinstance(intent, intents.Look):
        is_a_look = any(
            steps.as_a_look(scene, each) for each in sentence.clauses
        ) or sentence.text.lower().startswith("can")
        return [questions.look_if_free(scene, intent) if is_a_look else intents.AskScene(how="might")]
    if isinstance(intent, Colour):
        return [questions.detail_for(scene, sentence.text) or Colour(how="permission")]
    if isinstance(intent, intents.Plan | AskGame | Consider):
        return [intent]
    return [Consider.model_validate({"deeds": [intent]})]
