"""A sheet that is kept in cells, as the lines that it would otherwise be. Each keeps its number."""

import re
from itertools import permutations

from games.errors import Refusal
from games.operation_future.sheets.plain_lines import MAX_LINES, is_field
from games.spreadsheets import Line, check_quotes, read_cells
from games.text import fold

TITLE_ROWS = 8
_HEADINGS = re.compile(
    r"(?:field|key|stat|skill|attribute|trait|item|name|property)s?"
    r" (?:value|rank|score|level|rating|qty|count|quantity)s?"
)
_PIPED = re.compile(r"\s*\|(.*)\|\s*")


def _is_heading(cells: list[str]) -> bool:
    return _HEADINGS.fullmatch(fold(" ".join(cells).replace("*", ""))) is not None


def _as_line(cells: list[str], above: str) -> str:
    key, value = cells[0].rstrip(":"), ", ".join(filter(None, cells[1:]))
    if not value:
        return key
    return f"{key or above}: {value}"


def _under_header(rows: list[Line]) -> list[Line] | None:
    """If a row heads the names' and the values' columns: those two cells of each row below it."""
    for at, row in enumerate(rows[:TITLE_ROWS]):
        for name, value in permutations(range(min(len(row.cells), 5)), 2):
            if _is_heading([row.cells[name], row.cells[value]]):
                titles = [each for each in rows[:at] if len(each.cells) == 1 and ":" not in each.cells[0]]
                padded = [each._replace(cells=[*each.cells, *[""] * 5]) for each in rows[at + 1 :]]
                picked = [each._replace(cells=[each.cells[name], each.cells[value]]) for each in padded]
                is_first_table = all(len(each.cells) == 1 for each in rows[:at])
                return (
                    [*titles[:1], *(each for each in picked if any(each.cells))] if is_first_table else None
                )
    return None


def lines_of(rows: list[Line]) -> str:
    """Names down one column and values down the next, or names along one row and values along the next."""
    if rows and rows[-1].number > MAX_LINES:
        raise Refusal(f"That has more lines than the limit of {MAX_LINES:,}. Is it a sheet?")
    rows = _under_header(rows) or rows
    margin = min((next(at for at, cell in enumerate(row.cells) if cell) for row in rows), default=0)
    rows = [row._replace(cells=row.cells[margin:]) for row in rows]
    if len(rows) == 2 and len(rows[0].cells) > 2:
        return "\n".join(
            f"{key}: {value}" for key, value in zip(*(row.cells for row in rows), strict=False) if value
        )
    lines, above = [""] * (rows[-1].number if rows else 0), ""
    for row in rows:
        is_title = row is rows[0] and len(row.cells) == 1 and not is_field(row.cells[0])
        if not _is_heading(row.cells):
            lines[row.number - 1] = f"# {row.cells[0]}" if is_title else _as_line(row.cells, above)
        above = row.cells[0] or above
    return "\n".join(lines)


def as_lines(text: str) -> str:
    """CSV is known by its keys: they have no colon, and a value beside them."""
    for delimiter in ";,\t":
        rows = read_cells(text, delimiter) if delimiter in text else []
        filled = [list(filter(None, row.cells)) for row in rows]
        pairs = [cells for cells in filled if len(cells) > 1 and not re.search(r"[:=\t|]|\d$", cells[0])]
        has_known_key = any(is_field(cells[0]) or cells[1].isdigit() for cells in pairs)
        is_csv = (
            has_known_key and 2 * len(pairs) >= len(rows) and delimiter != "\t"
        )  # A tab reads as a colon.
        if is_csv or _under_header(rows):
            check_quotes(text, delimiter)
            return lines_of(rows)
    return "\n".join(map(_unpiped, text.split("\n")))


def _unpiped(line: str) -> str:
    """A row of a Markdown table."""
    if not (found := _PIPED.fullmatch(line)):
        return line
    cells = [cell.strip() for cell in found[1].split("|")]
    is_markup = not "".join(cells).strip(":-") or _is_heading(cells)
    return "" if is_markup else f"- {_as_line(cells, '')}"
