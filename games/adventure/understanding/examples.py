"""The examples from which the listener learns each family of kinds."""

from functools import cache

from games.data import Data, load
from games.hearing import Family
from games.operation_future import listening

Examples = dict[str, list[str]]


class _File(Data):
    speech: Examples
    questions: Examples
    lines: Examples
    waiting: Examples


@cache
def examples() -> dict[Family, Examples]:
    file = load("games.adventure", "examples.toml", _File)
    plain = listening.plain_examples
    lines = file.lines | {kind: plain(kind) for kind in ("go", "wait", "refuse")}
    lines["look"] = plain("look", "examine")
    lines["gesture"] = [*lines["gesture"], *plain("colour")]
    lines["chatter"] = [*lines["chatter"], *plain("chatter")]
    others = [text for group in (*file.speech.values(), lines["go"], lines["look"]) for text in group[:6]]
    return {
        "skills": listening.examples(),
        "speech": file.speech | {"haggle": [*file.speech["haggle"], *plain("haggle")]},
        "questions": file.questions | {"clues": [*file.questions["clues"], *plain("recap")]},
        "lines": lines,
        "waiting": file.waiting | {"other": [*file.lines["deed"], *file.lines["gesture"], *others]},
    }
