"""Which of the story's choices some words declare for."""

import re
from collections.abc import Sequence

from games.adventure.intents import Choose, Consider
from games.adventure.pack.lexicon import stems
from games.adventure.understanding.approaches.aiming import SURELY, Aim, aims
from games.adventure.understanding.scene import Scene
from games.adventure.world import surroundings

BEARS_ON_A_CHOICE, A_DECISION = 0.3, 0.25


def has_label_of(scene: Scene, aim: Aim, text: str) -> bool:
    label = stems(scene.episode.story.choices[aim.id].label)
    return len(label) > 1 and label <= stems(text)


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
