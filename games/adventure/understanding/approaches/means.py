"""The plan that a deed makes: its skills, and what it brings to bear."""

import re
from collections.abc import Sequence

from games.adventure.intents import Handle, Plan
from games.adventure.pack.lexicon import stems
from games.adventure.pack.scenario import CLOSER, ways_of
from games.adventure.understanding.approaches.aiming import (
    AIMED,
    PROBABLY,
    SOCIAL_SKILLS,
    SURELY,
    Aim,
    aims,
    cues_of_the_finale,
    names_obstacle,
)
from games.adventure.understanding.language.likeness import ranked
from games.adventure.understanding.scene import Scene
from games.adventure.world import entities, truths
from games.adventure.world.knowledge import as_cue
from games.operation_future import listening
from games.operation_future.rules.skills import STARTER_SKILLS, usual_stat
from games.references import quoting

# A skill fits if the listener gives it this share of the likeliest one's score.
FITS, LEAST_FIT, SURE_OF_A_SKILL = 0.6, 0.1, 0.25
LIKE_A_CLUE = 0.5

PART_OF_IT = 0.2


_IN_SPACE = {"Blasters": "Ship Weapons", "Brawling": "Piloting"}


def _has_an_audience(scene: Scene, text: str) -> bool:
    """Nobody lies to a lamp."""
    named = [scene.entities[each.id] for each in scene.mentions(text)]
    is_named = any(each.sort == "person" or "folk" in each.traits for each in named)
    return is_named or bool(re.search(r"(?i)\"|\b(?:he|she|him|her|his|they|them|their)\b", text))


def fitting_skills(scene: Scene, text: str, among: Sequence[str] = ()) -> list[str]:
    scores = listening.skill_scores(scene.ear, text, scene.hero.sheet)
    if not among and max(scores.values()) < SURE_OF_A_SKILL and not _has_an_audience(scene, text):
        among = [skill for skill in scores if skill not in SOCIAL_SKILLS]
    best = sorted(among or scores, key=lambda skill: -scores.get(skill, 0))[:3]
    fitting = [
        skill for skill in best if scores.get(skill, 0) >= max(LEAST_FIT, FITS * scores.get(best[0], 0))
    ] or best[:1]
    if scene.in_hand and scene.obstacles[scene.in_hand].kind in ("space battle", "flight"):
        fitting = [_IN_SPACE.get(skill, skill) for skill in fitting]
    return list(dict.fromkeys(fitting))


def _uses(scene: Scene, text: str, target: str) -> list[str]:
    """The things, clues and truths that the words bring to bear. What they are aimed at is none of those."""
    episode, used = scene.episode, []
    for mention in scene.mentions(text, "thing"):
        thing = scene.entities[mention.id]
        is_a_tool = re.search(
            r"(?i)\b(?:with|using|use|uses|from|grab|take) (?:\S+ ){0,3}$", text[: mention.start]
        )
        is_handy = entities.is_carried(thing, scene.hero) or "portable" in thing.traits
        used += [mention.id] * (
            mention.id != target
            and not thing.standing.keeper
            and bool(is_a_tool or is_handy)
            and (
                bool(stems(text[mention.start : mention.end]) & stems(thing.name))
                or entities.is_carried(thing, scene.hero)
                or bool(is_a_tool)
            )
        )
    if re.search(r"(?i)\b(?:with|using) (?:it|them|that)\b", text) and scene.hero.minding not in ("", target):
        used.append(scene.hero.minding)
    cues = {id: [as_cue(clue)] for id, clue in episode.story.clues.items() if id in episode.facts}
    done = [each for each in truths.bearing(episode, scene.hero) if each.source in ("roll", "deed", "player")]
    for score, id, shares_a_word in ranked(scene.ear, [text], cues)[:1]:
        used += [id] * (score >= LIKE_A_CLUE and shares_a_word)
    names = stems(" ".join([*(hero.name for hero in episode.crew), "managed"]))
    for truth in done:
        shared = (stems(truth.text) - names) & stems(text)
        if (
            len(shared) >= (1 if truth.has_die or len(stems(truth.text) - names) <= 4 else 2)
            and truth.subject not in used
        ):
            used.append(f"{truths.TRUTH}{truth.number}")
    return used


def plan(
    scene: Scene, text: str, aim: Aim, skills: Sequence[str], deed: str = "", handling: Handle | None = None
) -> Plan:
    """A written way is taken only if the words are nearly its own, or its prose would tell another deed."""
    hero, way = scene.hero, 0 if aim.id.startswith(CLOSER) else aim.way
    if way is not None:
        written = ways_of(scene.episode.scenario.obstacle(aim.id))[way].skills
        is_agreed = not {*written}.isdisjoint(skills)
        is_sure = aim.stands_out and aim.score >= SURELY - 0.06 + 0.12 * (not is_agreed)
        is_sure = is_sure or aim.id.startswith(CLOSER)
        is_an_attack = ways_of(scene.episode.scenario.obstacle(aim.id))[way].is_attack
        way = way if is_sure and usual_stat(skills[0]) and (is_agreed or not is_an_attack) else None
        scores = listening.skill_scores(scene.ear, text, hero.sheet)
        plausible = [
            each
            for each in written
            if scores.get(each, 0) >= LEAST_FIT / 2
            or (aim.stands_out and aim.score >= SURELY - 0.08 and not is_an_attack)
        ]
        if way is not None or aim.score >= PROBABLY:
            skills = [*skills, *(plausible if way is None else written)]
    stat = "" if all(map(usual_stat, skills)) else listening.likely_stat(scene.ear, text)
    target = handling.thing if handling else ""
    uses = _uses(scene, text, target)
    if aim.id:
        uses = [id for id in uses if id not in scene.entities or not _is_the_obstacle(scene, aim.id, id)]
    return Plan(
        words=quoting(hero.player, _what_is_tried(scene)),
        deed=quoting(hero.player, deed),
        skills=[hero.own_skill(skill) for skill in dict.fromkeys(skills)],
        named=_skill_named(scene),
        stat=stat,
        obstacle=aim.id,
        way=way,
        uses=uses,
        is_a_guess=way is None and _is_a_guess(scene, text),
        near=_near_ways(scene, text, aim.id, way),
        is_too_soon=not aim.id and not _is_written(scene, handling) and _belongs_elsewhere(scene, text),
        handling=handling,
    )


def _skill_named(scene: Scene) -> str:
    """“I pull the detonator, Demolitions”, and “I track it with Biology”."""
    for skill in STARTER_SKILLS:
        if re.search(
            rf"(?i)(?:[,(]|\b(?:with|using|use|roll)(?: my)?) ?{skill}(?: skill)?(?:\W*$|,| to )", scene.text
        ):
            return scene.hero.own_skill(skill)
    return ""


def _what_is_tried(scene: Scene) -> str:
    """The line without its asides, as it is the name of the roll from now on."""
    parts = scene.heard.parts
    kept = [
        each.text for each in parts if each.chance("try", "handle", "go") >= PART_OF_IT or '"' in each.text
    ]
    return " ".join(kept).rstrip(",") if len(kept) < len(parts) and scene.heard.has("try") else scene.typed


def _is_a_guess(scene: Scene, text: str) -> bool:
    return max(listening.skill_scores(scene.ear, text, scene.hero.sheet).values()) < SURE_OF_A_SKILL


def _near_ways(scene: Scene, text: str, obstacle: str, taken: int | None) -> list[int]:
    """Those that the words may have meant instead, which the ruling offers."""
    is_needed = obstacle in scene.obstacles and taken is None
    found = aims(scene, [text]) if is_needed else []
    ways = [aim.way for aim in found if aim.id == obstacle and aim.score >= AIMED]
    return [way for way in ways if way is not None][:2]


def _is_written(scene: Scene, handling: Handle | None) -> bool:
    thing = scene.entities.get(handling.thing) if handling else None
    return bool(handling and thing and thing.written and handling.verb in thing.written.does)


def _belongs_elsewhere(scene: Scene, text: str) -> bool:
    """No side roll can do what a later scene turns on, or that scene would contradict it."""
    cues = cues_of_the_finale(scene.episode)
    best = scene.best([text], cues)
    has_its_words = best and any(len(stems(cue) & stems(text)) > 1 for cue in cues[best.key])
    return bool(best and has_its_words and best.score >= SURELY)


def _is_the_obstacle(scene: Scene, id: str, thing: str) -> bool:
    entity = scene.entities[thing]
    return not entities.is_carried(entity, scene.hero) and (
        id == CLOSER + thing or names_obstacle(scene, id, entity.name)
    )
