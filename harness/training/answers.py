"""python -m harness.training.answers: fit the weights by which a passage is judged to answer a question."""

import csv
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold, cross_val_predict

from bot.listener.ear import load_listening
from games.adventure.pack.packs import bundled_plot, bundled_titles
from games.adventure.pack.story import Story
from games.adventure.understanding import sources
from games.adventure.understanding.language import fitness, likeness
from games.adventure.understanding.language.fitness import Passage
from games.adventure.world.knowledge import as_cue
from games.adventure.world.passages import mark_of, sentences_of
from games.season.writing import content

GRADES = Path(__file__).with_name("graded-answers.tsv")
WEIGHTS = Path(__file__).parents[2] / "games/adventure/data/fitness.toml"
# The names that were in the side jobs when their passages were graded.
CAST = {"patron": "Odile Marsh", "rival": "Corvin Stroud", "faction": "Ore Combine", "place": "Tarn"}


@cache
def story_called(title: str) -> Story:
    return bundled_plot(title) if title in bundled_titles() else content.side_jobs()[title][1].cast(CAST)


def _every_passage(story: Story) -> Iterator[Passage]:
    for owner in (story, *story.places.values(), *story.things.values()):
        yield from (Passage("detail", each.asks, as_cue(each.answer)) for each in owner.details)
    for place in story.places.values():
        yield from (Passage("sight", [as_cue(each)], as_cue(each)) for each in sentences_of(place.first))
    for each in (*sentences_of(story.hook), *sentences_of(story.stakes)):
        yield Passage("hearsay", [as_cue(each)], as_cue(each))
    for seen in (*story.things.values(), *story.people.values()):
        yield sources.look_at(seen.name, seen.look)
    for person in story.people.values():
        yield from map(sources.topic, person.topics.values())
        yield from map(sources.chat, person.chat)


@cache
def passages_of(title: str) -> dict[str, Passage]:
    return {mark_of(each.text): each for each in _every_passage(story_called(title))}


def main() -> None:
    questions: dict[tuple[str, str], dict[str, int]] = defaultdict(dict)
    with GRADES.open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE):
            graded = (each.split(":") for each in row["grades"].split())
            questions[row["story"], row["question"]] |= {mark: int(grade) for mark, grade in graded}
    signs, grades, stories, asked = [], [], [], []
    for (title, question), graded_here in questions.items():
        # A passage that has been rewritten since is left out.
        passages = {mark: passages_of(title)[mark] for mark in graded_here if mark in passages_of(title)}
        names = likeness.names_in(story_called(title))
        for match, found in fitness.signs(load_listening().ear(), question, passages, names):
            signs.append(found)
            grades.append(graded_here[match.key])
            stories.append(title)
            asked.append(title + question)
    names_of_signs = sorted({name for found in signs for name in found})
    table = np.array([[found.get(name, 0) for name in names_of_signs] for found in signs], dtype=float)
    model, answers = LogisticRegression(C=30, fit_intercept=False, max_iter=5_000), np.array(grades) == 2
    chances = cross_val_predict(
        model, table, answers, groups=stories, cv=GroupKFold(4), method="predict_proba"
    )
    report(asked, chances[:, 1].tolist(), grades)
    weights = zip(names_of_signs, model.fit(table, answers).coef_[0], strict=True)
    rows = "".join(f'"{name}" = {weight:.3f}\n' for name, weight in weights)
    WEIGHTS.write_text(f"# Made by python -m harness.training.answers\n[weights]\n{rows}", encoding="utf-8")


def report(asked: list[str], chances: list[float], grades: list[int]) -> None:
    """On stories that the weights weren't fitted to: how good each question's best passage is."""
    best: dict[str, tuple[float, int]] = {}
    for question, chance, grade in zip(asked, chances, grades, strict=True):
        best[question] = max(best.get(question, (0, 0)), (chance, grade))
    bands = {
        "given": (fitness.ANSWERS, 1),
        "near": (fitness.IS_NEAR, fitness.ANSWERS),
        "kept": (0, fitness.IS_NEAR),
    }
    for name, (least, most) in bands.items():
        band = np.array([grade for chance, grade in best.values() if least <= chance < most])
        print(
            f"{name}: {len(band)}. It answers {np.mean(band == 2):.0%}, "
            f"and is beside the point {np.mean(band == 0):.0%}"
        )


if __name__ == "__main__":
    main()
