"""Reading what a hero does: simple steps, one of the story's own ways or choices, a plan, or colour."""

import re
from collections.abc import Sequence

from games.adventure.intents import MOST_IN_A_LINE, Colour, Face, Go, Handle, Intent, Look, Plain, Say
from games.adventure.pack.lexicon import lexicon, stems
from games.adventure.pack.scenario import CLOSER, ways_of
from games.adventure.pack.story import ATTACK_SKILLS
from games.adventure.understanding import clauses, questions, steps
from games.adventure.understanding.approaches import aiming, choosing, means
from games.adventure.understanding.approaches.aiming import PROBABLY, SURELY, Aim
from games.adventure.understanding.clauses import FEW_WORDS, FURTIVE, Step
from games.adventure.understanding.language.grammar import Clause, Sentence
from games.adventure.understanding.scene import Scene
from games.adventure.world import entities, surroundings
from games.adventure.world.entities import UNMADE
from games.operation_future import listening
from games.operation_future.rules.skills import STARTER_SKILLS
from games.references import quoting
from games.text import plain

# A way must do this much better than its obstacle's bare name.
TOO_CLOSE = 0.05
_TESTING = "scan analyse analyze test sample diagnose measure".split()
_SENSES = {"listen": "what can we hear"} | dict.fromkeys(("sniff", "smell"), "what does it smell like")


def read(scene: Scene, sentences: Sequence[Sentence], *, beside_speech: bool = False) -> list[Intent]:
    every = [
        clauses.read(scene, sentence, each)
        for sentence in sentences
        for clause in sentence.clauses
        for each in clauses.one_thing_at_a_time(clause)
    ]
    text = ". ".join(step.clause.text for step in every)
    if _names_only_a_skill(text):
        return [Plain(what="how")]
    telling = _that_matter(scene, text, every, beside_speech)
    if beside_speech and not telling:
        return []
    if walk := _up_to_a_walk(scene, telling):
        return walk
    if any(step.intent == Plain(what="help") for step in telling):
        return [Plain(what="help")]
    found = aiming.aims(scene, [text, *(step.clause.text for step in telling[-3:])])
    if closer := _closer_look_meant(scene, text):
        return [means.plan(scene, text, Aim(1, closer, way=0), ways_of(scene.obstacles[closer])[0].skills)]
    if by_the_story := _as_the_story_has_it(scene, text, telling or every, found):
        return by_the_story
    aim = aiming.obstacle_for(scene, text, found)
    if _needs_a_ruling(scene, telling, aim):
        if _is_only_to_find_out(scene, telling, aim):
            return [questions.detail_for(scene, text) or _as_a_test(scene, telling)]
        return _as_a_plan(scene, text, telling, aim)
    if simple := _one_by_one(scene, telling):
        return simple
    return [_as_colour(scene, every, is_a_deed=bool(telling))]


def _closer_look_meant(scene: Scene, text: str) -> str:
    """Once a roll has been offered for “the numbers”, to go over the numbers is to take it up."""
    is_study = scene.heard.has("look", "try", "scene")
    for id, obstacle in scene.obstacles.items():
        thing = id.removeprefix(CLOSER)
        if id.startswith(CLOSER) and thing in scene.episode.facts and is_study and not scene.in_hand:
            its_own = stems(obstacle.name.partition(" ")[2]) - stems(scene.episode.story.things[thing].name)
            others = [
                each
                for each in scene.mentions(text)
                if each.id != thing and each.id in scene.episode.story.things
            ]
            if its_own & stems(text) and not others:
                return id
    return ""


def _is_only_to_find_out(scene: Scene, taken: Sequence[Step], aim: Aim) -> bool:
    """To scan a mine is not yet to cross the minefield."""
    if aim.id and (aim.score >= PROBABLY or aiming.is_all_that_matters(scene) or len(taken) > 1):
        return False
    if aim.id:
        return taken[0].clause.verb in _TESTING and not taken[0].clause.purpose
    is_a_look = means.fitting_skills(scene, taken[-1].clause.text)[0] in ("Sensors", "Investigation")
    is_a_look = (
        is_a_look
        and re.search(r"(?i)\b(?:look|peek|see|check|search|scanner)\b", taken[-1].clause.text) is not None
    )
    return is_a_look or all(step.clause.verb in _TESTING for step in taken)


def _as_a_test(scene: Scene, taken: Sequence[Step]) -> Look:
    """A roll could promise no result that the story hasn't got."""
    deed = taken[0].sentence.told_back([step.clause for step in taken])
    named = [
        each.id
        for each in scene.mentions(deed, "thing", "person")
        if each.id in {*scene.episode.story.things, *scene.people}
    ]
    return Look(at=named[0]) if named else Look(is_search=True, test=quoting(scene.hero.player, deed))


def _that_matter(scene: Scene, text: str, every: Sequence[Step], beside_speech: bool) -> list[Step]:
    """Beside anything else, stage business needs no answer."""
    telling = [step for step in every if not clauses.is_a_gesture(scene, step.clause)]
    if not telling and beside_speech:
        telling = list(every) if _is_aimed(scene, text, every) else []
    elif not telling:
        telling = [step for step in every if step.intent]
    return [step for step in telling if not _only_gets_it_out(scene, step)] or telling


def _needs_a_ruling(scene: Scene, telling: Sequence[Step], aim: Aim) -> bool:
    if any(clauses.takes_a_roll(scene, step.intent) for step in telling):
        return True
    risky = [
        step for step in telling if clauses.might_fail(scene, step.clause.text) and not _is_only_got_out(step)
    ]
    is_a_means = len(risky) > 1 or aim.score >= aiming.AIMED or aiming.is_all_that_matters(scene)
    if risky and is_a_means:
        return True
    if any(clauses.is_more_than_it_seems(scene, step) or clauses.is_a_guess(step.intent) for step in risky):
        return True
    is_unread = any(clauses.is_more_than_it_seems(scene, step) for step in telling)
    return is_unread and bool(aim.id) and aim.id == scene.in_hand and aim.score >= aiming.AIMED - 0.1


def _is_only_got_out(step: Step) -> bool:
    """“Use the grappling hook” doesn't yet say on what."""
    intent = step.intent
    return isinstance(intent, Handle) and intent.verb == "use" and len(step.clause.text.split()) <= 4


def _one_by_one(scene: Scene, telling: Sequence[Step]) -> list[Intent]:
    """A step that the rules know nothing of is told back, so that it is seen to have been heard."""
    found: list[Intent] = []
    for step in telling:
        is_known = step.intent and not (isinstance(step.intent, Handle) and _is_vague(scene, step))
        deed = quoting(scene.hero.player, step.sentence.told_back([step.clause]))
        intent = step.intent if step.intent and is_known else Colour(how="deed", words=deed)
        found += [intent] * (intent not in found)
    known: list[Intent] = [each for each in found if not isinstance(each, Colour)]
    return known if not known or len(found) > MOST_IN_A_LINE else found


def _is_vague(scene: Scene, step: Step) -> bool:
    """“Use the kettle to warm my hands” says what it is for, which matters more than the verb."""
    return clauses.is_more_than_it_seems(scene, step) and getattr(step.intent, "verb", "") != "take"


def _only_gets_it_out(scene: Scene, step: Step) -> bool:
    is_taken = isinstance(step.intent, Handle) and step.intent.verb == "take"
    thing = scene.entities.get(getattr(step.intent, "thing", ""))
    return bool(is_taken and thing and entities.is_carried(thing, scene.hero))


def _is_aimed(scene: Scene, text: str, steps: Sequence[Step]) -> bool:
    """Whether what looks like a flourish is a go at an obstacle or a choice."""
    best = next(iter(aiming.aims(scene, [text, *(step.clause.text for step in steps[-2:])])), aiming.NO_AIM)
    is_affection = any(isinstance(step.intent, Say) for step in steps)
    return best.score >= SURELY + 0.06 - 0.14 * (best.id == scene.in_hand) and not is_affection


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
            ) and not any(
                each.intent is None and clauses.risk_of(scene, each.clause.text) > 0.7
                for each in telling[:at]
            ):
                return [*(each.intent for each in before if each.intent), step.intent]
    return []


def as_one_plan(scene: Scene, text: str, sentences: Sequence[Sentence]) -> Intent | None:
    """“I flash my badge and tell the buyers that the sale is off” is no mere gesture and remark."""
    done = [clause for each in sentences for clause in each.clauses]
    if len(done) < 2 or any(clause.verb in ("ask", "question", "talk", "thank") for clause in done):
        return None
    aim = aiming.obstacle_for(scene, text, aiming.aims(scene, [text, *(each.text for each in done[-2:])]))
    return means.plan(scene, text, aim, means.fitting_skills(scene, text)) if aim.id else None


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
    is_plain = not any(
        clauses.is_more_than_it_seems(scene, step) or clauses.is_a_guess(step.intent) for step in taken
    )
    is_written = len(taken) == 1 and isinstance(intents[0], Handle) and clauses.is_written(scene, intents[0])
    if aim.is_choice and is_plain:
        return SURELY + 0.04 * is_written
    if aim.is_choice:
        return PROBABLY - 0.12 if surroundings.must_choose(scene.episode, scene.place) else SURELY - 0.06
    safety = 1 - max(clauses.risk_of(scene, step.clause.text) for step in taken)
    return PROBABLY + safety * (0.1 if aim.id == scene.in_hand else 0.22) + 0.1 * is_written


def _aimed_at(scene: Scene, text: str, taken: Sequence[Step], aim: Aim, found: Sequence[Aim]) -> list[Intent]:
    if aim.is_choice:
        return [choosing.choice(scene, aim, found)]
    goal = next((each for each in found if each.id == aim.id and each.way is None), aiming.NO_AIM)
    is_no_way = aim.way is None or aim.score < SURELY or goal.score > aim.score - TOO_CLOSE
    is_bare = len(text.split()) <= FEW_WORDS and not re.search(
        r"(?i) (?:with|using|by) |^\w+ (?:it|them) \w", text
    )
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
    risky = [step.clause.text for step in taken if clauses.might_fail(scene, step.clause.text)]
    skills = means.fitting_skills(scene, ", ".join(risky) or text)
    is_a_speech = re.search(r'"[^"]{40,}', plain(scene.typed))
    if (
        is_a_speech and aim.score < SURELY and skills[0] not in ATTACK_SKILLS
    ):  # The words are part of the trick.
        skills += means.fitting_skills(scene, scene.typed)[:1]
    if change:
        by_the_verb = clauses.takes_a_roll(scene, change)
        skills = [*skills, *by_the_verb] if len(rest) > 1 else by_the_verb
        if (
            aim.score < PROBABLY + 0.08 * (len(rest) == 1)
            and aim.id
            and not aiming.is_all_that_matters(scene)
        ):
            aim = aim if aiming.names_obstacle(scene, aim.id, text) else aiming.NO_AIM
    deed = rest[0].sentence.told_back(
        [step.clause for step in rest] if aim.id else _as_far_as_a_side_roll_goes(scene, rest)
    )
    is_sayable = all(
        step.clause.verb in lexicon().verbs | lexicon().gestures or step.sentence.subject for step in rest
    )
    deed = deed if is_sayable else ""
    return [*first, means.plan(scene, scene.typed, aim, skills, deed, change)]


def _as_far_as_a_side_roll_goes(scene: Scene, taken: Sequence[Step]) -> list[Clause]:
    """It becomes a truth, so it mustn't claim a journey, or all that it was meant to lead to."""
    here = [
        step.clause
        for step in taken
        if all(each.id == scene.place for each in scene.places_in(step.clause.rest))
    ] or [taken[0].clause]
    hopes = next((at for at, each in enumerate(here) if re.match(",? so ", each.purpose)), None)
    return here[:2] if hopes is None else [*here[:hopes], here[hopes]._replace(purpose="")][:2]


def _as_colour(scene: Scene, every: Sequence[Step], *, is_a_deed: bool) -> Intent:
    text = " ".join(step.clause.rest for step in every)
    is_an_approach = all(step.clause.verb in steps.WALKING for step in every)
    if is_an_approach and (near := scene.mentions(text, "thing", "person")):
        return Say(to=near[0].id) if near[0].id in scene.people else Look(at=near[0].id)
    if (sense := _SENSES.get(every[-1].clause.verb)) and (detail := questions.detail_for(scene, sense)):
        return detail
    deed = every[0].sentence.told_back([step.clause for step in every])
    return Colour(how="deed" if is_a_deed else "gesture", words=quoting(scene.hero.player, deed))
