"""Weapon matrices, from a spreadsheet's rows."""

import re
from itertools import pairwise

from games.errors import Refusal
from games.starguard.cells import Row, date_advice, grouped, lowered, role_of, span, whole
from games.starguard.matrices import (
    MAX_DICE,
    MAX_RANGE,
    SCREEN,
    SIZES,
    Cell,
    Matrix,
    armour_row,
)
from games.text import fold, listed

MAX_BANDS, MAX_ROWS, MAX_NUMBER = 16, 30, 20
_BAND_WORDS = re.compile(r"""^(?:range )?(?:up to|to|<=|≤)?|"|''|′′|\(?in(?:ches|ch)?\.?\)?""")


def read_weapons(rows: list[Row]) -> list[Matrix]:
    return [_weapon(name, own) for name, own in grouped(rows, "weapon")]


def _weapon(name: str, rows: list[Row]) -> Matrix:
    matrix = Matrix(name, _dice(rows), list(_bands(rows[0])))
    found: dict[str, list[Cell]] = {}
    for row in rows:
        bands, column = _bands(row), row.column("row")
        if list(bands) != matrix.bands:
            raise row.fault(row.column("weapon"), f"{name} comes twice, with different range bands.")
        if (label := _label(row, column)) in found or len(found) >= MAX_ROWS:
            raise row.fault(column, f"{name} has that row already, or more than {MAX_ROWS}.")
        found[label] = [_cell(row, at, label) for at in bands.values()]
    armours = sorted(set(found) - {*SIZES, SCREEN})
    if not armours or not set(found) & set(SIZES):
        raise rows[0].fault(
            rows[0].column("weapon"), f"{name} needs a row for a size, and one for an armor class."
        )
    matrix.rows = {label: found[label] for label in (*SIZES, *armours, SCREEN) if label in found}
    return matrix


def _dice(rows: list[Row]) -> int:
    given = [row for row in rows if not row.is_blank(row.column("dice"))] or rows[:1]
    counts = [whole(re.sub("(?i)d10$", "", row.text(row.column("dice")))) for row in given]
    for row, count in zip(given, counts, strict=True):
        if not count or count > MAX_DICE or count != counts[0]:
            problem = f"Give a hit's penetration dice, from 1 to {MAX_DICE}, alike in all its rows."
            raise row.fault(row.column("dice"), problem)
    return counts[0] or 0


def _is_band(row: Row, column: int) -> bool:
    """Other columns are notes. One that holds a matrix's values is a band, however it is headed."""
    heading = row.heading.cells[column]
    if role_of(heading) or fold(heading).startswith(("unnamed", "note", "comment", "page", "cost")):
        return False
    holds_a_value = whole(row.text(column)) is not None or row.text(column).upper() in ("H", "F")
    return any(map(str.isdecimal, heading)) or (holds_a_value and column > row.column("row"))


def _bands(row: Row) -> dict[int, int]:
    """Where each band ends, and its column. A least range adds a blank band, in column −1."""
    spans = []
    for column, heading in enumerate(row.heading.cells):
        if not _is_band(row, column):
            continue
        bare = _BAND_WORDS.sub("", lowered(heading))
        found = span(bare.strip(), MAX_RANGE)
        # A date may be saved as its serial number, which is past any range.
        if not found or not max(1, found[0] or 0) <= found[1] <= MAX_RANGE:
            raise row.heading_fault(column, f"Write a range band as “up to 12”.{date_advice(heading)}")
        spans.append((found[1], found[0], column))
    spans.sort(key=lambda found: found[0])
    if not 0 < len(spans) <= MAX_BANDS:
        raise Refusal(
            f"The headings in row {row.heading.row} need 1 to {MAX_BANDS} range bands, "
            "such as “up to 12”. Nothing was changed."
        )
    for (last, _, _), (end, start, column) in pairwise(spans):
        if end == last or start not in (None, last, last + 1):
            raise row.heading_fault(
                column, f"The band before it ends at {last}. Bands must meet, and not overlap."
            )
    least = spans[0][1] or 0
    return ({least - 1: -1} if least > 1 else {}) | {end: column for end, _, column in spans}


def _label(row: Row, column: int) -> str:
    words = re.sub(r"^(?:to )?(?:hit|penetrate|flare) (?:an? (?=\w))?", "", fold(row.text(column)))
    if words in SIZES:
        return words
    if words in (SCREEN, "screens", "flare"):
        return SCREEN
    if found := re.fullmatch(r"(?:armou?r (?:class )?|ac )([a-z0-9]{1,3})|([a-z])", words):
        return armour_row((found[1] or found[2]).upper())
    raise row.fault(
        column, f"A row is {listed([*SIZES, SCREEN], 'or')}, or an armor class such as “armor C”."
    )


def _cell(row: Row, column: int, label: str) -> Cell:
    for_a_screen: Cell = "F" if label == SCREEN else None
    letter: Cell = "H" if label in SIZES else for_a_screen
    if row.is_blank(column):
        return None
    if row.text(column).upper() == letter:
        return letter
    if (number := whole(row.text(column))) == 0:
        raise row.fault(column, "On a d10 that could mean 10 or never. Write 10, or leave it blank.")
    if not number or number > MAX_NUMBER:
        allowed = f"a number from 1 to {MAX_NUMBER}{f', {letter}' if letter else ''} or a blank"
        raise row.fault(column, f"In the row for {label}, write {allowed}.")
    return number
