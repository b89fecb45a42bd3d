"""Reading tables from whatever was pasted or uploaded. The readers' libraries load only when it is done."""

import re
from itertools import chain, count, pairwise
from pathlib import PurePath
from typing import NamedTuple

from games.errors import Refusal
from games.files import decode, unwrap
from games.random_tables import grids
from games.random_tables.building import MAX_ROWS, Doubt, Doubts
from games.random_tables.grids import Grid
from games.random_tables.links import LINK
from games.random_tables.table import CALL, Table
from games.spreadsheets import Line, check_quotes, delimiters_in, is_workbook, read_cells, read_workbook
from games.text import MAX_NAME, checked_name, fold, listed, shorten

MAX_TABLES = 50
MAX_LINES = 10_000
MAX_TEXT = 512 * 1024

_FILLED_LINE = re.compile(r"[^\s,;|].*")
# A note's queries and scripts. Other fences only wrap what was pasted.
_CODE = re.compile(r"^```(?:dataview\w*|query|js|mermaid|statblock)\s*$(?:\n(?!```).*)*+\n```", re.MULTILINE)


class Reading(NamedTuple):
    tables: list[Table]
    # What the reader should know of it.
    remarks: list[str]
    # If the file can be read another way: the question, and the tables that it would give.
    doubt: Doubt | None = None
    others: list[Table] = []


def read_file(data: bytes, name: str, filename: str = "") -> Reading:
    source = data if is_workbook(data) else decode(data)
    suffix, doubts = PurePath(filename).suffix.lower(), Doubts()
    tables = _read(source, name, suffix, doubts)
    if doubts.first is None:
        return Reading(tables, doubts.remarks)
    try:
        return Reading(tables, doubts.remarks, doubts.first, _read(source, name, suffix, Doubts(True)))
    except Refusal:  # Then there is only one way to read it.
        return Reading(tables, doubts.remarks)


def _read(source: str | bytes, name: str, suffix: str, doubts: Doubts) -> list[Table]:
    name = checked_name(name, "table's name")
    if isinstance(source, bytes):
        tables = _with_first_title_kept(_from_workbook(source, doubts))
    else:
        tables = _from_text(
            unwrap(_CODE.sub(lambda code: "\n" * code[0].count("\n"), source)), name, suffix, doubts
        )
    if not tables:
        raise Refusal(f"{name} needs from 1 result to the limit of {MAX_ROWS:,}, one on each line.")
    if len(tables) > MAX_TABLES:
        raise Refusal(f"That has {len(tables)} tables, and the limit is {MAX_TABLES}. Add a part of it.")
    _name_all(tables, name)
    if wide := [table.name for table in tables if _has_rows_out_of_reach(table)]:
        doubts.remarks.append(
            f"Some rows of {listed(wide[:4])} are reached only with /table roll's modifier."
        )
    return tables


def _has_rows_out_of_reach(table: Table) -> bool:
    numbers = table.throw.numbers
    return table.rows[0].high < numbers[0] or table.rows[-1].low > numbers[-1]


def _with_first_title_kept(tables: list[Table]) -> list[Table]:
    """Among several, “Weather” becomes “Given name: Weather”, so that either finds it."""
    if len(tables) > 1 and fold(tables[0].name) and ": " not in tables[0].name:
        tables[0].name = f": {tables[0].name}"
    return tables


def _from_text(text: str, name: str, suffix: str, doubts: Doubts) -> list[Table]:
    from games.random_tables import exports, markdown

    if kind := exports.kind_of(text, suffix):
        return _with_first_title_kept(exports.read(text, kind, name, MAX_TABLES, doubts))
    if len(text) > MAX_TEXT:
        raise Refusal(
            f"That is more text than the limit of {MAX_TEXT // 1024} KB. Add the tables a few at a time."
        )
    if len(_FILLED_LINE.findall(text)) > MAX_LINES:
        raise Refusal(f"That has more lines than the limit of {MAX_LINES:,}. Add the tables a few at a time.")
    is_csv = suffix in (".csv", ".tsv")
    if markdown.has_pipe_table(text):
        return _with_first_title_kept(markdown.Page(text, doubts).tables())
    for delimiter in delimiters_in(text):
        if found := grids.grids_in(read_cells(text, delimiter), "", is_sure=is_csv):
            check_quotes(text, delimiter)
            return _from_grids(found, doubts)
    if is_csv:
        punctuation = ";" if ";" in text.partition("\n")[0] else ","
        delimiter = "\t" if "\t" in text else punctuation
        check_quotes(text, delimiter)
        return _from_unnumbered(read_cells(text, delimiter), name, doubts)
    return markdown.Page(text, doubts).tables()


def _from_grids(found: list[Grid], doubts: Doubts) -> list[Table]:
    return [
        table for grid in found for table in grids.read(grid, doubts) or [grids.read_unnumbered(grid, doubts)]
    ]


def _from_unnumbered(rows: list[Line], name: str, doubts: Doubts) -> list[Table]:
    """A column of results can have `# Name` rows, as pasted text can."""
    starts = [at for at, row in enumerate(rows) if row.cells[0].startswith("# ")]
    tables = []
    for start, end in pairwise([-1, *starts, len(rows)]):
        if part := rows[start + 1 : end]:
            title = rows[start].cells[0][2:] if start >= 0 else name
            tables.append(grids.read_unnumbered(Grid(title, [], part), doubts))
    return tables


def _from_workbook(data: bytes, doubts: Doubts) -> list[Table]:
    tables = []
    sheets = read_workbook(data)
    for title, rows in sheets.items():
        try:
            found = grids.grids_in(rows, title, is_sure=True)
            tables += _from_grids(found, doubts) if found else _from_unnumbered(rows, title, doubts)
        except Refusal as error:
            raise Refusal(f"Sheet “{shorten(title, 40)}”. {str(error).replace('Line', 'Row', 1)}") from None
    return tables


def _name_all(tables: list[Table], name: str) -> None:
    """The first takes the given name, as do the columns beside it. Calls follow the change."""
    old = tables[0].name.partition(": ")[0]
    has_columns = ": " in tables[0].name and any(table.name.startswith(f"{old}: ") for table in tables[1:])
    is_there = any(fold(table.name) == fold(name) for table in tables)
    names: dict[str, str] = {}
    taken: set[str] = set()
    for table in tables:
        wanted = table.name
        if wanted.startswith(": "):
            wanted = name if fold(wanted) == fold(name) else name + wanted
        elif not is_there and has_columns and table.name.startswith(f"{old}: "):
            wanted = name + table.name.removeprefix(old)
        elif table is tables[0] and len(tables) > 1 and ": " in wanted and not is_there:
            wanted = f"{name}: {wanted.partition(': ')[2]}"
        elif not fold(wanted) or (table is tables[0] and not is_there and not has_columns):
            wanted = name
        wanted = wanted.replace("[", "(").replace("]", ")") if wanted != name else name
        options = (f"{shorten(wanted, MAX_NAME - 3)} {number}" for number in count(2))
        new = next(each for each in chain([shorten(wanted, MAX_NAME)], options) if fold(each) not in taken)
        taken.add(fold(new))
        names.setdefault(fold(table.name), new)
        table.name = new
    for table in tables:
        _settle_calls(table, names)


def _settle_calls(table: Table, names: dict[str, str]) -> None:
    """A link is a call if it is to another of the file's tables, and otherwise only its words."""

    def call(found: re.Match[str]) -> str:
        new = names.get(fold(found[1]), found[1])
        return found[0] if fold(new) == fold(found[1]) else f"[{new}]"

    def link(found: re.Match[str]) -> str:
        new = names.get(fold(found[1]))
        return f"[{new}]" if new and new != table.name else found[1]

    for row in table.rows:
        row.text, row.notes = LINK.sub(link, CALL.sub(call, row.text)), LINK.sub(r"\1", row.notes)
