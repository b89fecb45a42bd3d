"""Which of the story's ways, obstacles and choices a deed amounts to."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from games.adventure.pack.lexicon import stems
from games.adventure.pack.scenario import CLOSER, SWAY, ways_of
from games.adventure.pack.story import Choice, Obstacle, Way
from games.adventure.understanding.language import naming
from games.adventure.understanding.language.likeness import ranked
from games.adventure.understanding.language.naming import Nameable
from games.adventure.understanding.scene import Scene
from games.adventure.world import surroundings, truths
from games.adventure.world.state import Episode
from games.operation_future.rules.skills import GROUPS

# A match this good is what was meant, whatever else the words could be. The second is a fair guess.
SURELY, PROBABLY = 0.74, 0.58
# A plan is aimed at an obstacle from this score, and each of these adds to that.
AIMED, FOR_NAMING_IT, FOR_BEING_IN_HAND = 0.5, 0.16, 0.16
# What it adds to a way or a choice that the words have most of its label, or one word of it.
FOR_ITS_LABEL, FOR_A_WORD_OF_IT = 0.14, 0.12
SOCIAL_SKILLS = tuple(GROUPS["Society"])
_WINNING_OVER = re.compile(r"(?i)\bwin\b.{0,30}\bover\b|\b(?:talk|bring)\b.{1,30}\b(?:a?round)\b")
_PREPARING = re.compile(r"(?i)\b(?:distract\w*|diversion|later|ready|prepar\w+|first|in case|meanwhile)\b")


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
    return surroundings.choices(episode, place) | {
        id: choice
        for id, choice in surroundings.unmade_choices(episode).items()
        if place in choice.at and not choice.rash and surroundings.free_steps_to(episode, place, choice.when)
    }


def ways_in_view(episode: Episode, id: str) -> list[Way]:
    """The general ones count only while the board shows them."""
    obstacle = episode.scenario.obstacle(id)
    return ways_of(obstacle) if id == episode.facing else obstacle.ways


def cues_at(episode: Episode, place: str) -> dict[Aim, list[str]]:
    cues = {}
    for id, obstacle in obstacles_in_view(episode, place).items():
        if not id.startswith(SWAY):
            cues[Aim(0, id)] = [obstacle.name]
            for index, way in enumerate(ways_in_view(episode, id)):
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


def cues_of_the_finale(episode: Episode) -> dict[str, list[str]]:
    story, facts = episode.story, episode.facts
    finales = {place for each in story.obstacles.values() if each.stage for place in each.at}
    cues = {id: [each.label, *each.tries] for id, each in story.choices.items() if finales & {*each.at}}
    for id, obstacle in story.obstacles.items():
        if obstacle.stage and f"tried {id}" not in facts:
            cues[id] = [obstacle.name, *(cue for way in obstacle.ways for cue in (way.label, *way.tries))]
    return cues
