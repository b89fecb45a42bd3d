"""The vehicle chart and special-damage matrices, from a spreadsheet's rows."""

import re

from games.errors import Refusal
from games.starguard.cells import Row, date_advice, grouped, is_remark, lowered, role_of, span, whole
from games.starguard.matrices import (
    EXPLODES,
    ChartCell,
    Damage,
    Special,
)
from games.text import fold

MAX_POINTS, MAX_ROLLS, MAX_RESULT = 50, 10, 150
SPECIAL_DICE = (6, 8, 10, 12, 20)
# A ticked cell is saved in the spreadsheet's own language.
_YES = ("yes", "y", "x", "1", "1 0", "true", "wahr", "vrai")
_NO = ("no", "n", "0", "0 0", "false", "falsch", "faux")


def face_of(heading: str) -> int | None:
    return whole(re.sub(r"^(?:roll|d6)[ =]*", "", lowered(heading)))


def read_chart(rows: list[Row]) -> list[list[ChartCell]]:
    chart: dict[int, list[ChartCell]] = {}
    rows = [row for row in rows if not is_remark(row) or span(row.text(row.column("points")), 0)]
    for row in rows:
        faces, column = list(map(face_of, row.heading.cells)), row.column("points")
        if sorted(filter(None, faces)) != [1, 2, 3, 4, 5, 6]:
            raise row.heading_fault(column, "Beside it go six columns, “roll 1” to “roll 6”.")
        start, end = span(row.text(column), endless=0) or (None, 0)
        covered = range(start or end, (end or start or 0) + 1)
        if not covered or not 0 < covered[0] <= covered[-1] <= MAX_POINTS or set(covered) & set(chart):
            problem = f"Give damage points from 1 to {MAX_POINTS}, each once.{date_advice(row.text(column))}"
            raise row.fault(column, problem)
        chart |= {n: [_chart_cell(row, faces.index(face)) for face in range(1, 7)] for n in covered}
    if missing := [points for points in range(1, max(chart, default=0)) if points not in chart]:
        raise Refusal(f"The vehicle chart has no row for damage points of {missing[0]}. Nothing was changed.")
    return [chart[points] for points in sorted(chart)]


def _chart_cell(row: Row, column: int) -> ChartCell:
    if row.text(column).lower() == EXPLODES:
        return EXPLODES
    rolls = 0 if row.is_blank(column) else whole(row.text(column))
    if rolls is None or rolls > MAX_ROLLS:
        raise row.fault(
            column, f"Write how many special-damage rolls, from 0 to {MAX_ROLLS}, or f for an explosion."
        )
    return rolls


def read_specials(rows: list[Row]) -> list[Special]:
    return [_special(name, own) for name, own in grouped(rows, "vehicle")]


def _special(name: str, rows: list[Row]) -> Special:
    faces: dict[int, Damage] = {}
    for row in rows:
        column = row.column("roll")
        start, end = span(row.text(column), endless=-1) or (None, -1)
        covered = range(start or end or 10, (end or 10) + 1)  # A d10's 0 is 10.
        if start == 0 or not covered or not 0 < covered[0] <= covered[-1] <= 20 or set(covered) & set(faces):
            raise row.fault(column, f"Give a face of {name}'s die, each once.{date_advice(row.text(column))}")
        faces |= dict.fromkeys(covered, _damage(row))
    named_die = re.search(r"d(10|6)\b", lowered(rows[0].heading.cells[rows[0].column("roll")]))
    sides = next(
        sides for sides in SPECIAL_DICE if sides >= max(*faces, int(named_die[1]) if named_die else 1)
    )
    if missing := [face for face in range(1, sides + 1) if face not in faces]:
        raise rows[-1].fault(rows[-1].column("roll"), f"{name} has no result for a roll of {missing[0]}.")
    return Special(name, [faces[face] for face in sorted(faces)])


def _damage(row: Row) -> Damage:
    result, destroys = row.column("result"), row.column("destroys")
    if not 0 < len(row.text(result)) <= MAX_RESULT:
        raise row.fault(result, f"Give the result, in {MAX_RESULT} characters at most.")
    if not row.is_blank(destroys) and fold(row.text(destroys)) not in (*_YES, *_NO):
        raise row.fault(destroys, "Write yes if the result destroys the vehicle, or leave it blank.")
    for column, heading in enumerate(row.heading.cells):
        if (
            heading
            and not role_of(heading)
            and fold(row.text(column)) in _YES
            and not whole(row.text(column))
        ):
            raise row.heading_fault(
                column, "If this column says what destroys the vehicle, head it “destroys”."
            )
    return Damage(row.text(result), fold(row.text(destroys)) in _YES)
