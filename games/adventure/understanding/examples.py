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


@cache
def examples() -> dict[Family, Examples]:
    file = load("games.adventure", "examples.toml", _File)
    plain = listening.plain_examples
    lines = file.lines | {kind: plain(kind) for kind in ("go", "wait", "refuse")}
    lines["look"] = plain("look", "examine")
    lines["gesture"] = [*lines["gesture"], *plain("colour")]
    lines["chatter"] = [*lines["chatter"], *plain("chatter")]
    return {
        "skills": listening.examples(),
        "speech": file.speech | {"haggle": [*file.speech["haggle"], *plain("haggle")]},
        "questions": file.questions | {"clues": [*file.questions["clues"], *plain("recap")]},
        "lines": lines,
    }
