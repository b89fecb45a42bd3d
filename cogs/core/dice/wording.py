"""Plain dice in words: each die as it fell, and what is said of each total."""

import re
from typing import Literal

from cogs.art.dice import die
from games.data import Model
from games.dice.pools import Die
from games.dice.rolling import MARKS, SIGNS, Result, Thrown, Working


class Remark(Model):
    """What is said of one total of plain dice."""

    label: str = ""
    how: Literal["", "count", "success", "failure"] = ""
    # The working of its target, after its comparison.
    against: str = ""


_FUDGE_FACES = {-1: "−", 0: "▢", 1: "+"}
_THROWN = re.compile(r"(?P<notation>d(?P<sides>\d+)[^ (),]*) \((?P<faces>[^()]*)\)")
_PLAIN_FACE = re.compile(r"(?:^|(?<=, ))\d+(?![^,]*→)")


def working(result: Result) -> str:
    return _written(result.working)


def _written(pieces: Working) -> str:
    return "".join(piece if isinstance(piece, str) else _thrown(piece) for piece in pieces)


def _thrown(thrown: Thrown) -> str:
    return f"{thrown.notation} ({', '.join([_face(die, thrown.is_fudge) for die in thrown.dice])})"


def _face(one: Die, is_fudge: bool) -> str:
    face = _FUDGE_FACES[one.face] if is_fudge and one.face in _FUDGE_FACES else str(one.face)
    if one.shown:
        face = f"{'💥+'.join(map(str, one.shown))}→{face}"
    if one.exploded:
        face += "💥"
    return face + MARKS[one.score] if one.kept else f"~~{face}~~"


def with_faces(working: str) -> str:
    """A working with its dice as emojis. It is stored as text, which must outlast them.

    A die that was dropped or changed stays as text, as an emoji can't be struck out.
    """

    def drawn(thrown: re.Match[str]) -> str:
        sides = int(thrown["sides"])
        faces = _PLAIN_FACE.sub(lambda face: die(sides, int(face[0]), face[0]), thrown["faces"])
        return f"{thrown['notation']} ({faces})"

    return _THROWN.sub(drawn, working)


def remark_on(result: Result, has_own_label: bool) -> Remark:
    label = result.label if has_own_label else ""
    if verdict := result.verdict:
        against = f"{SIGNS.get(verdict.comparison, verdict.comparison)} {_written(verdict.target)}"
        return Remark(label=label, how="success" if verdict.is_success else "failure", against=against)
    return Remark(label=label, how="count" if result.counts_successes else "")
