"""From a typed line to intents: what kind of line it is comes first, and its object after."""

import re
from collections.abc import Sequence

from games.adventure import intents
from games.adventure.intents import MOST_IN_A_LINE, Colour, Consider, Intent, Plain
from games.adventure.own_moves import DROP, EDGE
from games.adventure.pack.scenario import SWAY
from games.adventure.understanding import (
    beside_speech,
    clauses,
    deeds,
    enquiries,
    game_questions,
    moods,
    questions,
    replies,
    sources,
    speech,
    steps,
    teamwork,
    to_the_gm,
    voices,
)
from games.adventure.understanding.approaches import aiming, choosing, labels, means
from games.adventure.understanding.language import grammar, likeness, reply_words, tidying
from games.adventure.understanding.language.grammar import Clause, Sentence
from games.adventure.understanding.language.parts import Heard
from games.adventure.understanding.scene import Scene, cues_of
from games.adventure.understanding.voices import Words
from games.adventure.world import entities, knowledge, surroundings
from games.adventure.world.state import Episode, Hero
from games.hearing import Ear
from games.references import quoting

SURELY_CHATTER = 0.6
# Any other words that go with an answer to the GM are only a flourish.
_WANTS_AN_ANSWER = ("try", "handle", "look", "go", "help", "decide", "rally", "ask", *moods.QUESTIONS)
# Slips are mended in a line of no more words. In a longer one, an unknown word is likelier to be a rare one.
THUMBED = 8
_ASIDE = re.compile(r"(?i)\(\(.*|//.*|\(?ooc\b.*[^?]$|(?:lol|lmao|haha\w*|brb|afk|gg|omg|xd|rofl)\b.{0,12}")
_PUT_TO_THEM = re.compile(r"(?i) (?:wh(?:o|ose|at|y|ere|en|ich)|how|ok|can|could|do|did|are|will|tell)\b")


def phrases_in(episode: Episode) -> list[str]:
    """All that a line might be compared with, as things stand, for the listener to get ready."""
    hero = next(iter(episode.crew_at(episode.place)), None)
    if hero is None:
        return []
    passages = list(sources.of_the_scene(episode, hero).values())
    passages += [
        each for id in surroundings.people(episode) for each in sources.of_a_person(episode, id).values()
    ]
    phrases = [text for each in passages for text in (*each.asks, each.text)]
    phrases = likeness.as_embedded(phrases, likeness.names_in(episode.story))
    phrases += [cue for cues in aiming.cues_at(episode, episode.place).values() for cue in cues]
    phrases += [cue for cues in steps.cues_of_places(episode, episode.place).values() for cue in cues]
    phrases += [cue for each in entities.within_reach(episode, hero) for cue in cues_of(each)]
    return phrases + [cue for cues in aiming.cues_of_the_finale(episode).values() for cue in cues]


def read(episode: Episode, hero: Hero, typed: str, ear: Ear) -> list[Intent]:
    """It changes nothing, so it is done before the transaction."""
    if plainly := replies.read(episode, hero, typed):
        return plainly
    if _ASIDE.fullmatch(typed):
        return [Plain(what="table talk")]
    text = tidying.without_shorthand(typed)
    if not episode.place or episode.paused or episode.outcome:
        return [_between_scenes(episode, text, ear)]
    if len(text.split()) <= THUMBED:
        text = tidying.mended(text, ear, _local_words(Scene(episode, hero, ear, typed, text)))
    scene = Scene(episode, hero, ear, typed, text)
    if whose_roll := teamwork.whose_roll(scene):
        return [whose_roll]
    quoted = (
        labels.quoted_in(scene, text)
        if "?" not in text and not teamwork.is_an_offer_of_help(scene, text)
        else None
    )
    if quoted:
        return [quoted, *[intents.Answer(keys=[EDGE])] * reply_words.without_an_edge(text)[1]]
    answers, rest = to_the_gm.take_replies(scene)
    rest, wants_an_edge = reply_words.without_an_edge(rest)
    # Whoever names another skill goes on to say why, and that is no new plan.
    is_a_reason = any("skill" in key for each in answers for key in getattr(each, "keys", ()))
    if answers and (is_a_reason or not _wants_an_answer(scene, rest)):
        return answers
    found = _in_a_scene(scene, rest or text)
    if hero.ruling and (keys := to_the_gm.gear_brought_out(scene, found)):
        return [intents.Answer(keys=keys)]
    if answers and all(isinstance(each, Colour) or each == Plain(what="table talk") for each in found):
        return answers
    found = [*_before_something_else(hero, answers), *found][:MOST_IN_A_LINE]
    if isinstance(found[-1], intents.Plan) and (friend := teamwork.who_is_to_do_it(scene)):
        return [*found, friend]
    return [*found, *[intents.Answer(keys=[EDGE])] * (wants_an_edge and isinstance(found[-1], intents.Plan))]


def _wants_an_answer(scene: Scene, rest: str) -> bool:
    return any(part.text in rest and part.chance(*_WANTS_AN_ANSWER) >= 0.5 for part in scene.heard.parts)


def _before_something_else(hero: Hero, answers: Sequence[Intent]) -> list[Intent]:
    """One who goes on to say what they meant needs no apology, and no “understood”."""
    withdrawal = [intents.Answer(keys=[DROP])] * bool(hero.ruling or hero.query)
    if Plain(what="protest") in answers:
        return [*withdrawal]
    return [each for each in answers if not isinstance(each, Colour)]


def _between_scenes(episode: Episode, text: str, ear: Ear) -> Intent:
    known = knowledge.in_the_story(episode)
    answer = game_questions.of_the_game(text)
    if answer or grammar.is_question(text):
        recalled = answer or questions.recalled(ear, text, known)
        by_its_sound = game_questions.by_its_sound(ear, Heard(ear, text).of(text))
        return recalled or by_its_sound or intents.AskScene(how="secret")
    return Plain(what="unclear")


def _local_words(scene: Scene) -> set[str]:
    names = [word for each in scene.entities.values() for word in (each.name, *each.words)]
    names += [word for each in scene.episode.scenario.places.values() for word in (each.name, *each.words)]
    names += [each.name for each in scene.episode.story.people.values()] + [scene.hero.name]
    names += [each.text for each in scene.known if each.sort != "detail"]
    names += [cue for cues in aiming.cues_at(scene.episode, scene.place).values() for cue in cues]
    return set(re.findall("[a-z]+", " ".join(names).lower()))


def _in_a_scene(scene: Scene, text: str) -> list[Intent]:
    bare = grammar.without_filler(text).strip(" .!")
    choices = [each.label.lower() for each in surroundings.choices(scene.episode, scene.place).values()]
    begins_a_choice = any(
        label.split()[0] == bare.lower().partition(" ")[0] for label in choices
    ) and bare.endswith(" it")
    is_choosing = (
        begins_a_choice or surroundings.must_choose(scene.episode, scene.place)
    ) and "?" not in text
    if is_choosing and len(bare.split()) <= 3 and (named := labels.named_in_part(scene, bare)):
        return [named]
    if '"' not in text and (simple := game_questions.of_the_game(bare) or _as_a_name(scene, bare)):
        return [simple]
    if all(part.chance("cheer") >= SURELY_CHATTER for part in scene.heard.parts):
        return [Colour(how="musing")]
    if teamwork.is_an_offer_of_help(scene, text):
        return [Plain(what="help")]
    if (quoted := steps.exit_quoted_in(scene, text)) and "?" not in text:
        return [quoted]
    if decision := choosing.decision(scene, text):
        return [decision]
    text = _with_what_is_left_out(scene, text)
    things = [scene.entities[each.id] for each in scene.mentions(text, "thing")]
    scene.it = next(
        (each.id for each in things if each.written and not entities.is_carried(each, scene.hero)), ""
    )
    sentences = moods.sentences_of(scene, text)
    whole, (words, sentences) = sentences, voices.take_speech(scene, sentences)
    doing = [each for each in sentences if each.mood == "deed" and not each.is_negated]
    asked = [each for each in sentences if each.mood in ("question", "request")]
    asked = [each for each in asked if not doing or len(each.text.split()) > 2]  # Not “Really?”
    if words is not None and '"' not in text and (plan := deeds.as_one_plan(scene, text, whole)):
        return [plan]
    if words is not None:
        found = beside_speech.with_speech(scene, words, doing) or [
            beside_speech.said_to_nobody(scene, words, doing)
        ]
        requests = [each for each in asked if each.mood == "request" and not beside_speech.has_a_plan(found)]
        of_the_gm = [each for each in asked if each.mood == "question" and len(each.text.split()) > 2]
        answers = enquiries.answers_to(scene, of_the_gm) if of_the_gm else []
        answers = [
            each
            for each in answers
            if each not in found and not (beside_speech.has_a_plan(found) and enquiries.is_unanswered(each))
        ]
        found = [*answers, *found] if beside_speech.has_a_plan(found) else [*found, *answers]
        return [*found, *(enquiries.as_a_request(scene, requests[0]) if requests else ())]
    is_a_proposal = any(re.match(r"(?i)(?:can|could|should|what if) (?:I|we)", each.text) for each in asked)
    if choice := choosing.pressing_choice(
        scene, text, is_a_proposal and not scene.heard.has("look", "scene")
    ):
        return [choice]
    done = _by_a_split_crew(scene, text) or (deeds.read(scene, doing) if doing else [])
    if asked:
        if not beside_speech.has_a_plan(done):
            return enquiries.with_answers(scene, done, enquiries.answers_to(scene, asked))
        answers = enquiries.answers_to(scene, [each for each in asked if each.mood == "question"])
        return [*(each for each in answers[:1] if not enquiries.is_unanswered(each)), *done]
    is_aimless = all(isinstance(each, Colour) or each == intents.Go() for each in done)
    if is_aimless and (walk := steps.as_a_proposal(scene)):
        return [walk]
    if len(done) == len(sentences) == 1 and isinstance(done[0], intents.Go):
        is_named = [each.id for each in scene.places_in(text)] == [done[0].to]
        return [done[0].model_copy(update={"is_plain": is_named and len(doing[0].clauses) == 1})]
    return done or [_with_no_deed(scene, text, sentences)]


def _with_what_is_left_out(scene: Scene, text: str) -> str:
    """The comma of “dot who runs this place”."""
    for called in scene.mentions(text, "person"):
        if re.search(r"(?i)n't (?:they|it|she|he|we) $", text[: called.start]):
            return f"{text[: called.start - 1]}, {text[called.start :]}"
    first = next((each for each in scene.mentions(text) if voices.can_be_addressed(scene, each.id)), None)
    if first and first.start == 0 and not first.is_owner and _PUT_TO_THEM.match(text, first.end):
        return f"{text[: first.end]},{text[first.end :]}"
    return text


def _as_a_name(scene: Scene, text: str) -> Intent | None:
    intent = steps.as_a_bare_name(scene, text.rstrip("?")) if len(text.split()) <= 4 else None
    return Consider(deeds=[intent]) if isinstance(intent, intents.Go) and text.endswith("?") else intent


def _by_a_split_crew(scene: Scene, text: str) -> list[Intent]:
    """“Mirrin takes the river while the others go through the camp.”"""
    own, _, others = re.split(
        r"(?i)\b(while|and|,) (?:the other|the rest|everyone else|you)", f"{text} while you", maxsplit=1
    )
    first, second = scene.places_in(own), scene.places_in(others)
    if first and second and first[0].id != second[0].id:
        walks = [intents.Go(to=first[0].id, alone=True), intents.Go(to=second[0].id)]
        routes = surroundings.routes(scene.episode, scene.place)
        if all(each.to in routes for each in walks):
            can_split = all(surroundings.has_way_back(scene.episode, scene.place, each.to) for each in walks)
            return [walks[0]] if can_split else [Consider(deeds=[*walks])]
    return []


def _as_a_refusal(scene: Scene, text: str) -> Intent:
    """“Don't open the tap” is no choice, unless there is one to leave it shut."""
    for aim in aiming.aims(scene, [text])[:1]:
        label = scene.episode.story.choices[aim.id].label if aim.is_choice else ""
        if aim.score >= aiming.SURELY and re.search(
            r"(?i)\b(?:not?|don't|nothing|refuse|leave|keep|spare)\b", label
        ):
            return intents.Choose(choice=aim.id)
    return Colour(how="refrain")


def _with_no_deed(scene: Scene, text: str, sentences: list[Sentence]) -> Intent:
    hero, lines = scene.hero, scene.heard.of(text).chances
    if hero.open_question and lines["chatter"] < SURELY_CHATTER and len(text.split()) > 1:
        return Colour(how="telling", words=quoting(hero.player, scene.typed))
    if clauses.is_a_resignation(scene, text):
        return Plain(what="leaving")
    if any(each.is_negated for each in sentences):
        return _as_a_refusal(scene, text)
    if named := labels.named_in_part(scene, text):
        return named
    if lines["chatter"] >= SURELY_CHATTER and not scene.mentions(text):
        return Plain(what="table talk")
    best = next(iter(aiming.aims(scene, [text])), aiming.NO_AIM)
    if best.score >= aiming.PROBABLY + 0.04 and not best.id.startswith(SWAY):
        if best.is_choice:
            return choosing.choice(scene, best, aiming.aims(scene, [text]))
        if best.way is None:
            return intents.Face(obstacle=best.id)
        return means.plan(scene, text, best, means.fitting_skills(scene, text))
    if (
        lines["go"] >= 0.5
        and (walk := steps.as_a_walk_by_its_sense(scene, sentences[0], Clause("go", text))).to
    ):
        return walk
    if len(text.split()) <= 3:
        return (
            questions.detail_for(scene, text)
            or game_questions.by_its_sound(scene.ear, scene.heard.of(text))
            or Plain(what="unclear")
        )
    is_of_a_friend = scene.mentions(text, "hero")
    is_in_conversation = hero.talking_to in scene.people and lines["muse"] < 0.5 and not is_of_a_friend
    return next(iter(speech.read(scene, Words(text)) if is_in_conversation else []), Colour(how="musing"))
