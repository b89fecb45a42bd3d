"""Words that are those of an option's own label."""

import re

from games.adventure.intents import Choose, Plan
from games.adventure.pack.lexicon import stems
from games.adventure.understanding.approaches.aiming import Aim, ways_in_view
from games.adventure.understanding.approaches.means import plan
from games.adventure.understanding.language.reply_words import essence
from games.adventure.understanding.scene import Scene
from games.adventure.world import surroundings


def quoted_in(scene: Scene, text: str) -> Plan | None:
    """A way on offer whose whole label is among the words, whatever is said around it."""
    typed = f" {' '.join(essence(text))} "
    for id in scene.obstacles:
        for index, way in enumerate(ways_in_view(scene.episode, id)):
            label = essence(way.label)
            is_quoted = len(label) > 2 and re.search(rf"(?<!not)(?<!don t) {' '.join(label)} ", typed)
            is_its_start = len(stems(text)) > 1 and f" {' '.join(label)} ".startswith(typed)
            if (is_quoted or is_its_start) and scene.episode.holds(way.when):
                return plan(scene, text, Aim(1, id, way=index), way.skills)
    return None


def named_in_part(scene: Scene, text: str) -> Plan | Choose | None:
    """“Coal hatch”, for the one option on the board whose label has those words."""
    episode, words = scene.episode, stems(text)
    options: list[tuple[str, Aim]] = [
        (each.label, Aim(1, id, is_choice=True))
        for id, each in surroundings.choices(episode, scene.place).items()
    ]
    if episode.facing in scene.obstacles:
        ways = enumerate(ways_in_view(episode, episode.facing))
        options += [
            (way.label, Aim(1, episode.facing, way=at)) for at, way in ways if episode.holds(way.when)
        ]
    named = [aim for label, aim in options if len(words & stems(label)) >= max(1, 0.6 * len(words))]
    if len(named) != 1 or len(words) > 3 or re.search(r"(?i)\b(?:not|no|never)\b|n't", text):
        return None
    if named[0].way is None:
        return Choose(choice=named[0].id)
    return plan(scene, text, named[0], ways_in_view(episode, named[0].id)[named[0].way].skills)
