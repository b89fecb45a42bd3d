"""Fit reading_weights.toml to the tuning lines, by softmax regression: python -m benchmarks.fit_readings"""

import json
from pathlib import Path

import numpy as np

from benchmarks.listener import IDLE, LINES, episode_at, lines_of
from bot.listener.classifier import load_classifier
from games.adventure.understanding import readings, weighing

TARGET = Path(__file__).parents[1] / "games/operation_future/data/reading_weights.toml"
STEPS, RATE, RIDGE, FOLDS = 1_500, 0.1, 2e-4, 4
# To act on idle talk is the worst mistake, so those lines count for more.
IDLE_WEIGHT = 1.5


def examples():
    """For each line: its scene, each reading's cues, and which readings are right."""
    saved = json.loads((LINES / "scenes.json").read_text(encoding="utf-8"))
    for line in lines_of("scenes-tuning"):
        episode, text = episode_at(saved[line["scene"]]), line["text"]
        hero = episode.heroes[1]
        _, _, possible, found = weighing.listen_to(episode, hero, text, load_classifier().hear)
        rows = []
        for reading, cues in zip(possible, found, strict=True):
            verb = reading.weighed_as
            # A cue has a worth that all verbs share, and each verb departs from it only if the lines insist.
            row = {(group, cue): value for cue, value in cues.items() for group in (verb, "all")}
            rows.append(row | {("leans", lean): 1 for lean in reading.leans})
        meant = {*line["meant"].split("|")}
        keys = {*readings.IDLE} if IDLE in meant else meant
        right = [reading.key in keys or f"{reading.key}#{reading.way}" in keys for reading in possible]
        if any(right):
            yield line["scene"], rows, right, IDLE_WEIGHT if IDLE in meant else 1


def fit(cues, right, owner, worth):
    """Each row is one reading of the line that `owner` names."""
    weights, speed, spread = (np.zeros(cues.shape[1]) for _ in range(3))
    for _ in range(STEPS):
        odds = np.exp(cues @ weights)
        chance = odds / np.bincount(owner, odds)[owner]
        wanted = odds * right / np.bincount(owner, odds * right)[owner]
        slope = cues.T @ ((chance - wanted) * worth) / len(set(owner)) + RIDGE * weights
        speed, spread = 0.9 * speed + 0.1 * slope, 0.99 * spread + 0.01 * slope**2
        weights -= RATE * speed / (np.sqrt(spread) + 1e-8)
    return weights


def main():
    lines = list(examples())
    names = sorted({name for _, rows, _, _ in lines for row in rows for name in row})
    cues = np.array([[row.get(name, 0) for name in names] for _, rows, _, _ in lines for row in rows], float)
    right = np.array([flag for _, _, flags, _ in lines for flag in flags])
    owner = np.repeat(range(len(lines)), [len(rows) for _, rows, _, _ in lines])
    worth = np.array([line[3] for line in lines])[owner]
    scenes = sorted({line[0] for line in lines})
    fold = np.array([scenes.index(line[0]) % FOLDS for line in lines])[owner]
    hits = []
    for left_out in range(FOLDS):
        kept = fold != left_out
        scores = cues @ fit(cues[kept], right[kept], owner[kept], worth[kept])
        hits += [right[owner == line][scores[owner == line].argmax()] for line in set(owner[~kept])]
    print(f"In scenes that were left out of the fit, a right reading came first for {np.mean(hits):.1%}.")
    write(dict(zip(names, fit(cues, right, owner, worth), strict=True)))


def write(weights):
    cues = [cue for group, cue in weights if group == "all"]
    text = (
        "# What each cue to a player's meaning is worth. `python -m benchmarks.fit_readings` writes this.\n"
    )
    text += "\n[verbs]\n"
    for verb in sorted({group for group, _ in weights} - {"all", "leans"}):
        pairs = (f"{cue} = {weights[verb, cue] + weights['all', cue]:.2f}" for cue in cues)
        text += f"{verb} = {{ {', '.join(pairs)} }}\n"
    text += "\n[leans]\n"
    text += "".join(
        f'"{lean}" = {weight:.2f}\n' for (group, lean), weight in weights.items() if group == "leans"
    )
    TARGET.write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main()
