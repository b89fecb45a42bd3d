"""Reading what a hero does: simple steps, one of the story's own ways or choices, a plan, or colour."""

import re
from collections.abc import Sequence

from games.adventure.intents import Colour, Face, Go, Handle, Intent, Look, Plain, Say
from games.adventure.pack.scenario import CLOSER
from games.adventure.pack.story import ATTACK_SKILLS
from games.adventure.pack.verbs import verbs
from games.adventure.understanding import aiming, clauses, questions, steps
from games.adventure.understanding.aiming import PROBABLY, SURELY, Aim
from games.adventure.understanding.clauses import FEW_WORDS, FURTIVE, Step
from games.adventure.understanding.grammar import Sentence
from games.adventure.understanding.scene import Scene
from games.adventure.world import entities, surroundings
from games.adventure.world.entities import UNMADE
from games.operation_future import listening
from games.operation_future.rules.skills import STARTER_SKILLS
from games.references import quoting
from games.text import plain

LONG_LINE = 70
SOUNDS_LIKE_HELP = 0.5
# A way must do this much better than its obstacle's bare name.
TOO_CLOSE = 0.05
_FETCHING = ("take", "get", "grab", "have", "eat", "drink", "pocket", "buy", "fetch", "pick")
_SENSES = {"listen": "what can we hear"} | dict.fromkeys(("sniff", "smell"), "what does it smell like")
_OFFERING = re.compile(r"(?i)(?:\bI(?:'?ll| will)?|\band) (?:help|assist)\b(?P<whom>(?: \w+){0,2})")


def read(scene: Scene, sentences: Sequence[Sentence], *, beside_speech: bool = False) -> list[Intent]:
    every = [clauses.read(scene, each, clause) for each in sentences for clause in each.clauses]
    text = ". ".join(step.clause.text for step in every)
    if _names_only_a_skill(text):
        return [Plain(what="how")]
    telling = [step for step in every if step.intent or not clauses.is_a_gesture(scene, step.clause)]
    telling = [step for step in telling if not _only_gets_it_out(scene, step)] or telling
    if beside_speech and not _is_aimed(scene, text, every if scene.in_hand else telling):
        telling = [step for step in telling if _counts_beside_speech(scene, step)]
        if not telling:
            return []
    if any(clauses.is_solid(step.intent) for step in telling):
        telling = [step for step in telling if not clauses.is_a_guess(step.intent) or step.clause.purpose]
    if walk := _up_to_a_walk(scene, telling):
        return walk
    if any(step.intent == Plain(what="help") for step in telling):
        return [Plain(what="help")]
    found = aiming.aims(scene, [text, *(step.clause.text for step in telling[-3:])])
    if by_the_story := _as_the_story_has_it(scene, text, telling or every, found):
        return by_the_story
    complex_steps = [step for step in telling if clauses.is_more_than_it_seems(scene, step)]
    if _is_merely_fetched(scene, telling, aiming.NO_AIM):
        complex_steps = []
    risky = [step for step in complex_steps if step.intent or clauses.might_fail(scene, step.clause.text)]
    is_rolled = any(clauses.takes_a_roll(scene, step.intent) for step in telling)
    aim = aiming.obstacle_for(scene, text, found)
    is_mostly_unread = 2 * sum(len(step.clause.text) for step in complex_steps) > len(text) > LONG_LINE
    is_a_scheme = complex_steps and (len(telling) > 1 or is_mostly_unread) and clauses.might_fail(scene, text)
    if (
        risky
        or is_rolled
        or is_a_scheme
        or (complex_steps and aiming.is_all_that_matters(scene) and found and found[0].score >= 0.4)
        or (complex_steps and aim.score >= aiming.AIMED - 0.1 * is_mostly_unread)
    ):
        return _as_a_plan(scene, text, telling, aim)
    if simple := [step.intent for step in telling if step.intent and step not in complex_steps]:
        return [each for at, each in enumerate(simple) if each not in simple[:at]]
    return [_as_colour(scene, every, is_a_deed=bool(telling))]


def _only_gets_it_out(scene: Scene, step: Step) -> bool:
    is_taken = isinstance(step.intent, Handle) and step.intent.verb == "take"
    thing = scene.entities.get(getattr(step.intent, "thing", ""))
    return bool(is_taken and thing and entities.is_carried(thing, scene.hero))


def _is_aimed(scene: Scene, text: str, telling: Sequence[Step]) -> bool:
    """Whether what is done, apart from anything that is said, is a go at an obstacle or a choice."""
    found = aiming.aims(scene, [text, *(step.clause.text for step in telling[-2:])]) if telling else []
    least = SURELY + 0.04 if "?" in scene.typed and scene.people else PROBABLY + 0.06
    is_affection = any(isinstance(step.intent, Say) for step in telling)
    if found and found[0].score >= (PROBABLY if found[0].id == scene.in_hand else least) and not is_affection:
        return True
    is_risky = any(step.intent is None and clauses.might_fail(scene, step.clause.text) for step in telling)
    return is_risky and bool(scene.in_hand or (found and found[0].score >= aiming.AIMED))


def _up_to_a_walk(scene: Scene, telling: Sequence[Step]) -> list[Intent]:
    """Whatever follows a walk was said of the place that it leads to."""
    routes = surroundings.routes(scene.episode, scene.place)
    for at, step in enumerate(telling):
        if (
            isinstance(step.intent, Go)
            and step.intent.to in routes
            and len(telling) > 1
            and not scene.in_hand
        ):
            before = [each for each in telling[:at] if isinstance(each.intent, Look | Handle)]
            if not any(
                clauses.takes_a_roll(scene, each.intent) or clauses.started_by(scene, each.intent)
                for each in before
            ):
                return [*(each.intent for each in before if each.intent), step.intent]
    return []


def is_an_offer_of_help(scene: Scene, text: str) -> bool:
    """While a friend is about to roll: “I'll help”, a deed that has them in it, or one that sounds
    like help.
    """
    episode, hero = scene.episode, scene.hero
    on_board = episode.hero if episode.phase == "choose" else None
    rollers = [each for each in episode.crew if each is not hero and (each.ruling or each is on_board)]
    narration = re.sub(r'"[^"]*"', "", text).strip()
    if not rollers or "?" in narration:
        return False
    if (found := _OFFERING.search(narration)) and (
        scene.in_hand or not scene.mentions(found["whom"], "person")
    ):
        return True
    names = "|".join(re.escape(each.name.split()[0]) for each in rollers)
    if re.search(rf"(?i)\b(?:assist|go,) (?:{names})\b|\bto help(?:\W*$|,)", text):
        return True
    is_with_them = re.search(
        rf"(?i)(?:^|[.!] )(?:I |\*)(?!tell|ask|say|tak|think)[^.!]*\b(?:{names})\b", narration
    )
    likeness = (
        scene.ear.kinds(re.sub(rf"(?i)\b(?:{names})\b", "him", narration), "waiting")["help"]
        if narration
        else 0
    )
    has_a_ruling = any(each.ruling for each in rollers)
    return likeness >= (0.25 if is_with_them else SOUNDS_LIKE_HELP + 0.15 * (not has_a_ruling))


def as_one_plan(scene: Scene, text: str, sentences: Sequence[Sentence]) -> Intent | None:
    """“I flash my badge and tell the buyers that the sale is off” is no mere gesture and remark."""
    done = [clause for each in sentences for clause in each.clauses]
    if len(done) < 2 or any(clause.verb in ("ask", "question", "talk", "thank") for clause in done):
        return None
    aim = aiming.obstacle_for(scene, text, aiming.aims(scene, [text, *(each.text for each in done[-2:])]))
    return aiming.plan(scene, text, aim, aiming.fitting_skills(scene, text)) if aim.id else None


def _counts_beside_speech(scene: Scene, step: Step) -> bool:
    """Most of what goes with a speech is stage direction."""
    intent = step.intent
    if isinstance(intent, Handle):
        verb = verbs().verbs[intent.verb]
        is_a_change = bool(verb.moves or verb.sets or intent.verb == "show") and intent.verb != "push"
        return (
            is_a_change
            and clauses.is_possible(scene, intent)
            and (intent.verb != "give" or bool(intent.other))
        )
    if intent is None:
        return (
            len(step.clause.text.split()) > 4 and listening.need_of_a_roll(scene.ear, step.clause.text) > 0.3
        )
    return isinstance(intent, Go | Plain)


def _names_only_a_skill(text: str) -> bool:
    skills = "|".join(STARTER_SKILLS)
    return bool(
        re.fullmatch(
            rf"(?i)(?:use|roll|try|apply) (?:my )?(?:{skills})(?: skills?)?(?: (?:on|for|at) .{{1,20}})?",
            text,
        )
    )


def _as_the_story_has_it(
    scene: Scene, text: str, taken: Sequence[Step], found: Sequence[Aim]
) -> list[Intent]:
    """Nothing, unless the words are more surely a way or a choice than whatever else they could be."""
    story, best = scene.episode.story, next(iter(found), aiming.NO_AIM)
    if best.id and _is_merely_fetched(scene, taken, best):
        best = aiming.NO_AIM
    if started := next(filter(None, (clauses.started_by(scene, step.intent) for step in taken[::-1])), ""):
        is_outdone = best.id != started and best.score >= SURELY + 0.06
        if not is_outdone:
            own = next((aim for aim in found if aim.id == started), Aim(0, started, started in story.choices))
            best = own._replace(score=max(own.score, PROBABLY))
            return _aimed_at(scene, text, taken, best, found)
    return (
        _aimed_at(scene, text, taken, best, found)
        if best.score >= _least_to_overrule(scene, taken, best)
        else []
    )


def _is_merely_fetched(scene: Scene, taken: Sequence[Step], aim: Aim) -> bool:
    """“Get a tea” is no attempt to follow the tea run, though it has a word of that."""
    cues = aiming.cues_at(scene.episode, scene.place).get(aim._replace(score=0, stands_out=True), [])
    is_simple = all(step.clause.verb in _FETCHING and not step.clause.purpose for step in taken)
    is_short = len(taken) == 1 and re.match(r"(?i)(?:an?|some) ", taken[0].clause.rest)
    is_to_hand = len(taken) == 1 and isinstance(taken[0].intent, Handle) and taken[0].intent.verb == "take"
    is_to_hand = (
        is_to_hand
        and len(taken[0].clause.rest.split()) <= FEW_WORDS
        and clauses.is_solid(taken[0].intent)
        and not scene.in_hand
        and not aim.is_choice
    )
    is_quoted = any(cue.lower() == taken[0].clause.core.lower() for cue in cues)
    return bool(is_simple and (is_short or is_to_hand) and not is_quoted)


def _least_to_overrule(scene: Scene, taken: Sequence[Step], aim: Aim) -> float:
    """The plainer a step is, the better a way must match to take its place."""
    intents = [step.intent for step in taken]
    if any(isinstance(each, Plain) and each.what == "leaving" for each in intents):
        return SURELY + 0.1 if aim.is_choice else 2
    if all(isinstance(each, Look) for each in intents):
        has_seen = all(isinstance(each, Look) and each.at in scene.episode.facts for each in intents)
        if aim.id.startswith(CLOSER) and not has_seen:
            return 2
        is_a_search = any(
            isinstance(each, Look) and (each.is_search or each.at.startswith(UNMADE)) for each in intents
        )
        has_a_point = any(step.clause.purpose or " for " in step.clause.text for step in taken)
        is_only_a_look = (
            all(step.clause.verb in ("look", "read", "examine") for step in taken) and not has_a_point
        )
        if is_only_a_look and not aim.id.startswith(CLOSER):
            return 2
        return (
            PROBABLY + 0.06
            if is_a_search or has_a_point or (has_seen and aim.id.startswith(CLOSER))
            else SURELY + 0.1
        )
    if any(isinstance(each, Go) for each in intents):
        routes = surroundings.routes(scene.episode, scene.place)
        is_open = any(isinstance(each, Go) and each.to in routes for each in intents) and not scene.in_hand
        has_a_means = any(step.clause.purpose or step.clause.verb in FURTIVE for step in taken)
        return SURELY + 0.1 if is_open else PROBABLY + 0.06 - 0.12 * (has_a_means and not aim.is_choice)
    if any(clauses.is_more_than_it_seems(scene, step) or clauses.is_a_guess(step.intent) for step in taken):
        if aim.is_choice:
            return PROBABLY - 0.12 if surroundings.must_choose(scene.episode, scene.place) else SURELY - 0.06
        is_idle = all(clauses.is_a_gesture(scene, step.clause) for step in taken)
        return PROBABLY + 0.08 * is_idle
    is_written = any(isinstance(each, Handle) and clauses.is_written(scene, each) for each in intents)
    if all(isinstance(each, Handle) and each.verb in ("touch", "smell", "knock") for each in intents):
        return SURELY + 0.12
    is_thrown_at_it = any(
        step.clause.verb in ("throw", "toss", "shoot") and " at " in step.clause.text for step in taken
    )
    if is_thrown_at_it and not aim.is_choice:
        return PROBABLY
    return SURELY + 0.04 if is_written and len(taken) == 1 else PROBABLY + 0.08 + 0.06 * aim.is_choice


def _aimed_at(scene: Scene, text: str, taken: Sequence[Step], aim: Aim, found: Sequence[Aim]) -> list[Intent]:
    if aim.is_choice:
        return [aiming.choice(scene, aim, found)]
    goal = next((each for each in found if each.id == aim.id and each.way is None), aiming.NO_AIM)
    is_no_way = aim.way is None or aim.score < SURELY or goal.score > aim.score - TOO_CLOSE
    is_bare = len(text.split()) <= FEW_WORDS
    has_means = max(listening.skill_scores(scene.ear, text, scene.hero.sheet).values()) >= 0.55
    if (
        is_no_way
        and is_bare
        and (goal.score >= SURELY + 0.1 or not has_means)
        and not aim.id.startswith(CLOSER)
        and (aim.id != scene.episode.facing or aim.way is None)
    ):
        return [Face(obstacle=aim.id)]
    return _as_a_plan(scene, text, taken, aim)


def _as_a_plan(scene: Scene, text: str, taken: Sequence[Step], aim: Aim) -> list[Intent]:
    """Whatever is picked up on the way to it is picked up now."""
    first: list[Intent] = []
    for step in taken[:-1]:
        intent = step.intent
        thing = scene.entity(intent.thing) if isinstance(intent, Handle) and intent.verb == "take" else None
        is_loose = (
            thing and "portable" in thing.traits and not (thing.standing.keeper or thing.standing.holder)
        )
        if (
            intent
            and is_loose
            and not clauses.started_by(scene, intent)
            and not clauses.takes_a_roll(scene, intent)
        ):
            first.append(intent)
    rest = [step for step in taken if step.intent not in first]
    handles = [step.intent for step in rest if isinstance(step.intent, Handle) and step.intent.thing]
    changes = [
        each for each in handles if clauses.takes_a_roll(scene, each) and not clauses.started_by(scene, each)
    ]
    changes = [each for each in changes if len(rest) == 1 or clauses.is_possible(scene, each)]
    change = changes[-1] if changes else None
    skills = aiming.fitting_skills(scene, text)
    is_a_speech = re.search(r'"[^"]{40,}', plain(scene.typed))
    if (
        is_a_speech and aim.score < SURELY and skills[0] not in ATTACK_SKILLS
    ):  # The words are part of the trick.
        skills += aiming.fitting_skills(scene, scene.typed)[:1]
    if change:
        by_the_verb = clauses.takes_a_roll(scene, change)
        skills = [*skills, *by_the_verb] if len(rest) > 1 else by_the_verb
        if aim.score < PROBABLY and aim.id and not aiming.is_all_that_matters(scene):
            aim = aim if aiming.names_obstacle(scene, aim.id, text) else aiming.NO_AIM
    deed = rest[0].sentence.told_back([step.clause for step in rest])
    return [*first, aiming.plan(scene, scene.typed, aim, skills, deed, change)]


def _as_colour(scene: Scene, every: Sequence[Step], *, is_a_deed: bool) -> Intent:
    text = " ".join(step.clause.rest for step in every)
    is_an_approach = all(step.clause.verb in steps.WALKING for step in every)
    if is_an_approach and (near := scene.mentions(text, "thing", "person")):
        return Say(to=near[0].id) if near[0].id in scene.people else Look(at=near[0].id)
    if (sense := _SENSES.get(every[-1].clause.verb)) and (detail := questions.detail_for(scene, sense)):
        return detail
    deed = every[0].sentence.told_back([step.clause for step in every])
    return Colour(how="deed" if is_a_deed else "gesture", words=quoting(scene.hero.player, deed))
