"""Which of the story's ways, obstacles and choices a deed amounts to, and the plan that it makes."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from games.adventure.intents import Choose, Consider, Handle, Plan
from games.adventure.pack.lexicon import stems
from games.adventure.pack.scenario import CLOSER, SWAY, ways_of
from games.adventure.pack.story import Choice, Obstacle, Way
from games.adventure.understanding.language import naming
from games.adventure.understanding.language.likeness import ranked
from games.adventure.understanding.language.naming import Nameable
from games.adventure.understanding.language.reply_words import essence
from games.adventure.understanding.scene import Scene
from games.adventure.world import entities, surroundings, truths
from games.adventure.world.knowledge import as_cue
from games.adventure.world.state import Episode
from games.operation_future import listening
from games.operation_future.rules.skills import GROUPS, STARTER_SKILLS, usual_stat
from games.references import quoting

# A match this good is what was meant, whatever else the words could be. The second is a fair guess.
SURELY, PROBABLY = 0.74, 0.58
# A plan is aimed at an obstacle from this score, and each of these adds to that.
AIMED, FOR_NAMING_IT, FOR_BEING_IN_HAND = 0.5, 0.16, 0.16
# What it adds to a way or a choice that the words have most of its label, or one word of it.
FOR_ITS_LABEL, FOR_A_WORD_OF_IT = 0.14, 0.12
# A skill fits if the listener gives it this share of the likeliest one's score.
FITS, LEAST_FIT, SURE_OF_A_SKILL = 0.6, 0.1, 0.25
LIKE_A_CLUE, BEARS_ON_A_CHOICE, A_DECISION = 0.5, 0.3, 0.25
PART_OF_IT = 0.2
SOCIAL_SKILLS = tuple(GROUPS["Society"])
_WINNING_OVER = re.compile(r"(?i)\bwin\b.{0,30}\bover\b|\b(?:talk|bring)\b.{1,30}\b(?:a?round)\b")
_PREPARING = re.compile(r"(?i)\b(?:distract\w*|diversion|later|ready|prepar\w+|first|in case|meanwhile)\b")
_IN_SPACE = {"Blasters": "Ship Weapons", "Brawling": "Piloting"}


class Aim(NamedTuple):
    score: float
    # An obstacle, or a choice.
    id: str = ""
    is_choice: bool = False
    # With none, the words name only the goal.
    way: int | None = None
    # Whether the words have a telling word of its label, or no other way comes near.
    stands_out: bool = True


NO_AIM = Aim(0)


def obstacles_in_view(episode: Episode, place: str) -> dict[str, Obstacle]:
    """Those that are open, and those of the story's that will come up here later."""
    later = {
        id: each
        for id, each in episode.scenario.obstacles_at[place].items()
        if id in episode.story.obstacles and place in each.at and f"tried {id}" not in episode.facts
        and not each.stage and not each.is_fight and not truths.that_beats(episode, id)
    }  # fmt: skip
    return surroundings.obstacles(episode, place) | later


def _choices_in_view(episode: Episode, place: str) -> dict[str, Choice]:
    settled = {each.group for id, each in episode.story.choices.items() if each.group and id in episode.facts}
    return surroundings.choices(episode, place) | {
        id: choice
        for id, choice in episode.story.choices.items()
        if place in choice.at and id not in episode.facts and choice.group not in settled
        and not choice.rash and surroundings.free_steps_to(episode, place, choice.when)
    }  # fmt: skip


def _ways_in_view(episode: Episode, id: str) -> list[Way]:
    """The general ones count only while the board shows them."""
    obstacle = episode.scenario.obstacle(id)
    return ways_of(obstacle) if id == episode.facing else obstacle.ways


def cues_at(episode: Episode, place: str) -> dict[Aim, list[str]]:
    cues = {}
    for id, obstacle in obstacles_in_view(episode, place).items():
        if not id.startswith(SWAY):
            cues[Aim(0, id)] = [obstacle.name]
            for index, way in enumerate(_ways_in_view(episode, id)):
                if episode.holds(way.when):
                    cues[Aim(0, id, way=index)] = [way.label, *way.tries]
    for id, choice in _choices_in_view(episode, place).items():
        cues[Aim(0, id, is_choice=True)] = [choice.label, *choice.tries]
    return cues


def aims(scene: Scene, texts: Sequence[str]) -> list[Aim]:
    """Best first."""
    found, cues = [], cues_at(scene.episode, scene.place)
    for score, aim, shares_a_word in ranked(scene.ear, texts, cues):
        label = stems(cues[aim][0])
        score += FOR_ITS_LABEL * (len(label & stems(texts[0])) >= max(2, 0.6 * len(label)))
        found.append(aim._replace(score=score - _doubt_of(scene, aim) - 0.06 * (not shares_a_word)))
    return sorted(_by_their_labels(scene, found, cues), key=lambda aim: -aim.score)


def _doubt_of(scene: Scene, aim: Aim) -> float:
    """What has yet to come up, or would throw the story away, must be meant more plainly."""
    if not aim.is_choice:
        return 0.14 * (aim.id not in scene.obstacles) + 0.04 * aim.id.startswith(CLOSER)
    choice = scene.episode.story.choices[aim.id]
    return 0.12 * (choice.rash or "end" in choice.then) + 0.06 * (not scene.episode.holds(choice.when))


def _by_their_labels(scene: Scene, found: Sequence[Aim], cues: Mapping[Aim, list[str]]) -> Iterator[Aim]:
    """A word of its label tells one way from another. It doesn't make their obstacle any likelier."""
    names = [*(word for word, _ in scene.names), *(each.name for each in scene.obstacles.values())]
    typed = stems(scene.typed) - stems(" ".join(names))
    ways = {aim: bool(stems(cues[aim._replace(score=0)][0]) & typed) for aim in found if aim.way is not None}
    worth = {aim: aim.score + FOR_A_WORD_OF_IT * has_its_word for aim, has_its_word in ways.items()}
    yield from (aim for aim in found if aim.way is None)
    for aim, has_its_word in ways.items():
        others = [each for each in ways if each.id == aim.id and each != aim]
        lead = worth[aim] - max((worth[each] for each in others), default=0)
        score = max(each.score for each in (aim, *others)) + min(0, lead)
        yield aim._replace(score=score, stands_out=lead >= (0.04 if has_its_word else 0.2))


def quoted_in(scene: Scene, text: str) -> Plan | None:
    """A way on offer whose whole label is among the words, whatever is said around it."""
    typed = f" {' '.join(essence(text))} "
    for id in scene.obstacles:
        for index, way in enumerate(_ways_in_view(scene.episode, id)):
            label = essence(way.label)
            is_quoted = len(label) > 2 and re.search(rf"(?<!not)(?<!don t) {' '.join(label)} ", typed)
            is_its_start = len(stems(text)) > 1 and f" {' '.join(label)} ".startswith(typed)
            if (is_quoted or is_its_start) and scene.episode.holds(way.when):
                return plan(scene, text, Aim(1, id, way=index), way.skills)
    return None


def has_label_of(scene: Scene, aim: Aim, text: str) -> bool:
    label = stems(scene.episode.story.choices[aim.id].label)
    return len(label) > 1 and label <= stems(text)


def named_in_part(scene: Scene, text: str) -> Plan | Choose | None:
    """“Coal hatch”, for the one option on the board whose label has those words."""
    episode, words = scene.episode, stems(text)
    options: list[tuple[str, Aim]] = [
        (each.label, Aim(1, id, is_choice=True))
        for id, each in surroundings.choices(episode, scene.place).items()
    ]
    if episode.facing in scene.obstacles:
        ways = enumerate(_ways_in_view(episode, episode.facing))
        options += [
            (way.label, Aim(1, episode.facing, way=at)) for at, way in ways if episode.holds(way.when)
        ]
    named = [aim for label, aim in options if len(words & stems(label)) >= max(1, 0.6 * len(words))]
    if len(named) != 1 or len(words) > 3 or re.search(r"(?i)\b(?:not|no|never)\b|n't", text):
        return None
    if named[0].way is None:
        return Choose(choice=named[0].id)
    return plan(scene, text, named[0], _ways_in_view(episode, named[0].id)[named[0].way].skills)


def pressing_choice(scene: Scene, text: str, is_about_it: bool) -> Choose | Consider | None:
    """While the crew must choose, a proposal of any kind is an answer to that."""
    if not (is_about_it and surroundings.must_choose(scene.episode, scene.place)):
        return None
    found = [each for each in aims(scene, [text]) if each.is_choice]
    return choice(scene, found[0], found) if found and found[0].score >= BEARS_ON_A_CHOICE else None


def decision(scene: Scene, text: str) -> Choose | Consider | None:
    """For a line that sounds like a mind made up. The less it is like one choice, the surer that must be."""
    part = max(scene.heard.parts, key=lambda part: part.chance("decide"))
    if part.chance("decide") < A_DECISION or not surroundings.choices(scene.episode, scene.place):
        return None
    found = aims(scene, [part.text, text])
    choices = [each for each in found if each.is_choice]
    is_pressing = surroundings.must_choose(scene.episode, scene.place)
    least = (0.45 if is_pressing else 0.7) - 0.3 * part.chance("decide")
    is_meant = choices and choices[0].score >= max(least, found[0].score - 0.1)
    return choice(scene, choices[0], choices) if is_meant else None


def names_obstacle(scene: Scene, id: str, text: str) -> bool:
    obstacle = scene.episode.scenario.obstacle(id)
    words = [*obstacle.words, *filter(None, [obstacle.foe]), id.replace("_", " ")]
    if naming.mentions(text, [Nameable(id, "", tuple(words))]):
        return True
    person = scene.person_meant(text)
    return bool(person) and concerns(scene, id, person)


def concerns(scene: Scene, id: str, person: str) -> bool:
    obstacle, who = scene.episode.scenario.obstacle(id), scene.episode.story.people[person]
    text = " | ".join([obstacle.name, obstacle.foe or "", *obstacle.words])
    return bool(naming.mentions(text, [Nameable(person, who.name, tuple(who.words[:3]), True)]))


def obstacle_for(scene: Scene, text: str, found: Sequence[Aim]) -> Aim:
    """The one that a plan bears on, with the best of its ways. NO_AIM if the plan is for its own sake."""
    best: dict[str, Aim] = {}
    for aim in found:
        if not aim.is_choice:
            best.setdefault(aim.id, aim)

    written = [id for id in scene.obstacles if id in scene.episode.story.obstacles]

    def claim(aim: Aim) -> float:
        if aim.id.startswith(CLOSER) or aim.id not in scene.obstacles:
            return aim.score - (PROBABLY - AIMED)
        is_named = names_obstacle(scene, aim.id, text)
        is_named = is_named or bool(stems(text) & stems(scene.obstacles[aim.id].prompt))
        is_the_only = written == [aim.id] and not _PREPARING.search(text)
        return (
            aim.score
            + FOR_NAMING_IT * is_named
            + FOR_BEING_IN_HAND * (aim.id == scene.in_hand or is_the_only)
        )

    aim = max(best.values(), key=claim, default=NO_AIM)
    if aim.id and claim(aim) >= AIMED:
        return aim
    if _WINNING_OVER.search(text) and SWAY + scene.person_meant(text) in scene.obstacles:
        return Aim(0, SWAY + scene.person_meant(text))
    is_pressing = scene.in_hand and scene.obstacles[scene.in_hand].urgent and not _PREPARING.search(text)
    return Aim(0, scene.in_hand) if is_pressing or is_all_that_matters(scene) else NO_AIM


def is_all_that_matters(scene: Scene) -> bool:
    """In a fight or a finale, every plan is aimed at the obstacle in hand."""
    obstacle = scene.obstacles.get(scene.in_hand)
    return bool(obstacle and (obstacle.stage or obstacle.is_fight))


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


def cues_of_the_finale(episode: Episode) -> dict[str, list[str]]:
    story, facts = episode.story, episode.facts
    finales = {place for each in story.obstacles.values() if each.stage for place in each.at}
    cues = {id: [each.label, *each.tries] for id, each in story.choices.items() if finales & {*each.at}}
    for id, obstacle in story.obstacles.items():
        if obstacle.stage and f"tried {id}" not in facts:
            cues[id] = [obstacle.name, *(cue for way in obstacle.ways for cue in (way.label, *way.tries))]
    return cues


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


def choice(scene: Scene, aim: Aim, found: Sequence[Aim]) -> Choose | Consider:
    """Opposite choices use the same words, so any doubt between them is put as a fair question."""
    choices = scene.episode.story.choices
    group, margin = (
        choices[aim.id].group,
        0.06 if has_label_of(scene, aim, scene.typed) or aim.score >= SURELY + 0.1 else 0.2,
    )
    rivals = [each for each in found if each.is_choice and group and choices[each.id].group == group]
    wants_both = "?" in scene.typed and re.search(r"(?i)\b(?:both|and|then)\b", scene.typed)
    close = [each for each in rivals if each.id != aim.id and (wants_both or each.score > aim.score - margin)]
    return (
        Consider(deeds=[Choose(choice=each.id) for each in (aim, *close)]) if close else Choose(choice=aim.id)
    )
