"""Reading CSV as spreadsheets really save it."""

import csv
import io
import re
from typing import NamedTuple

from games.errors import Refusal
from games.text import clean

DELIMITERS = "\t;,|"


class Line(NamedTuple):
    number: int
    cells: list[str]


def read_cells(text: str, delimiter: str) -> list[Line]:
    """Each row that isn't empty, with the line that it starts on. Empty cells at its end are dropped."""
    reader = csv.reader(io.StringIO(text.replace("\0", "")), delimiter=delimiter, skipinitialspace=True)
    lines, start = [], 1
    try:
        for row in reader:
            cells = [_cell(cell) for cell in row]
            while cells and not cells[-1]:
                cells.pop()
            is_markup = all(re.fullmatch(r":?-{3,}:?|sep=.?|", cell) for cell in cells)
            if not is_markup:
                lines.append(Line(start, cells))
            start = reader.line_num + 1
    except csv.Error as error:
        raise Refusal(f"Line {start} isn't valid CSV ({error}). Look for a missing quote.") from None
    return lines


def _cell(text: str) -> str:
    # ="1-3" and '1-3 are how people stop a spreadsheet from turning a range into a date.
    return re.sub(r"""^="(.*)"$|^'(?=[\d=+@-])""", r"\1", clean(text))
