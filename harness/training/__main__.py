"""python -m harness.training: fit the listener's classifiers to the tagged lines, and save their weights."""

import json
import re
from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np
from scipy import linalg, sparse
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from tqdm import tqdm

from bot.listener import classifier, ear, files
from bot.listener.model import Model, Vector
from games.hearing import TALK
from games.operation_future.rules.skills import STARTER_SKILLS
from harness.training import examples
from harness.training.examples import Line

SKILLS = (*STARTER_SKILLS, TALK)
# What a skill that would be fair is worth, beside the one that a GM would call for.
ALSO_FAIR = 0.35
MARKS_WEIGHT, RIDGE, ROWS_AT_ONCE = 0.4, 1.0, 2000
# A smaller weight changes no verdict, and the file is far smaller without it.
NEGLIGIBLE = 0.03


def meanings_of(model: Model, texts: Sequence[str]) -> Vector:
    wanted = [ear.for_its_meaning(text) for text in texts]
    vectors = {text: model.embed(text) for text in tqdm({*wanted}, mininterval=30)}
    return np.array([vectors[text] for text in wanted])


def counted(marks: Sequence[list[str]], least: int) -> tuple[Any, dict[str, Any]]:
    """Each text's marks as a row of numbers, and what the classifier needs to make such a row."""
    counter = TfidfVectorizer(analyzer=list, sublinear_tf=True, min_df=least, dtype=np.float32)
    rows, names = counter.fit_transform(marks), "\n".join(counter.get_feature_names_out())
    return rows, {"marks": np.frombuffer(names.encode(), np.uint8), "rarity": counter.idf_}


def fit_purposes(model: Model, lines: Sequence[Line]) -> dict[str, Any]:
    """By logistic regression, as the rules weigh its chances."""
    lessons = [lesson for line in lines for lesson in examples.of_purposes(line)]
    marks = [classifier.marks_in(each.text) + [ear.BESIDE_SPEECH] * each.is_beside_speech for each in lessons]
    (rows, saved), meanings = counted(marks, least=4), meanings_of(model, [each.text for each in lessons])
    fitted = LogisticRegression(C=10, max_iter=200).fit(
        sparse.hstack([meanings, rows], format="csr"),
        [each.purpose for each in lessons],
        [each.weight for each in lessons],
    )
    by_meaning, by_mark = np.split(fitted.coef_.T.astype(np.float16), [meanings.shape[1]])
    by_mark[abs(by_mark) < NEGLIGIBLE] = 0
    return saved | {
        "kinds": fitted.classes_,
        "bias": fitted.intercept_,
        "by_meaning": by_meaning,
        "by_mark": by_mark,
    }


def fit_skills(model: Model, lines: Sequence[Line]) -> dict[str, Any]:
    """By kernel ridge regression, which was right more often than a linear fit or a small network."""
    lessons = dict(lesson for line in lines for lesson in examples.of_skills(line))
    wanted = np.zeros((len(lessons), len(SKILLS)), np.float32)
    for row, skills in zip(wanted, lessons.values(), strict=True):
        row[[SKILLS.index(skill) for skill in skills]] = [1, *[ALSO_FAIR] * (len(skills) - 1)]
    rows, saved = counted([classifier.marks_in(text) for text in lessons], least=2)
    whole = (meanings_of(model, list(lessons)) * classifier.SCALE).round().clip(-127, 127).astype(np.int8)
    meanings = whole / np.float32(classifier.SCALE)
    kernel = classifier.nearness(meanings, meanings)
    for at in range(0, len(kernel), ROWS_AT_ONCE):
        kernel[at : at + ROWS_AT_ONCE] += MARKS_WEIGHT * (rows[at : at + ROWS_AT_ONCE] @ rows.T).toarray()
    kernel[np.diag_indices_from(kernel)] += RIDGE
    weights = linalg.cho_solve(linalg.cho_factor(kernel), wanted / wanted.sum(axis=1, keepdims=True))
    return saved | {
        "kinds": SKILLS,
        "bias": np.zeros(len(SKILLS)),
        "examples": whole,
        "by_meaning": weights.round(3).astype(np.float16),
        "by_mark": (MARKS_WEIGHT * (rows.T @ weights)).round(3).astype(np.float16),
    }


def save_notes(lines: Sequence[Line]) -> None:
    words = Counter(
        word for line in lines for part in line for word in re.findall("[a-z]+", part.text.lower())
    )
    # A word that was typed only once or twice may itself be a slip.
    notes = {
        "lines": examples.fingerprint(),
        "words": [word for word, count in words.most_common() if count > 2],
    }
    ear.NOTES.write_text(json.dumps(notes) + "\n", encoding="utf-8")


def main() -> None:
    model = Model(*files.find(None))
    purposes, skills = (examples.lines_of(examples.files_in(folder)) for folder in ("purposes", "skills"))
    np.savez_compressed(classifier.FOLDER / "purposes.npz", **fit_purposes(model, purposes))
    np.savez_compressed(classifier.FOLDER / "skills.npz", **fit_skills(model, [*purposes, *skills]))
    save_notes([*purposes, *skills])


if __name__ == "__main__":
    main()
