"""Matrices as CSV files, which serve as the template and load back as they are."""

from collections.abc import Iterator, Sequence
from itertools import chain

from games.errors import Refusal
from games.spreadsheets import write_cells
from games.starguard.matrices import MAX_RANGE, Rulebook
from games.starguard.practice import is_practice, is_practice_row
from games.starguard.reading import read_rulebook

_NOTE = "practice set: ours"

Rows = Iterator[Sequence[object]]


def files_of(book: Rulebook) -> dict[str, bytes]:
    files = {"weapons.csv": _weapons, "vehicle-chart.csv": _chart, "special-damage.csv": _specials}
    return {name: write_cells(rows(book)) for name, rows in files.items()}


def loads_back(book: Rulebook) -> bool:
    """Whether these are matrices that loading a file could have given."""
    try:
        return (
            book == Rulebook()
            or read_rulebook(write_cells(chain(_weapons(book), _chart(book), _specials(book)))) == book
        )
    except Refusal:
        return False


def _weapons(book: Rulebook) -> Rows:
    bands = None
    for weapon in book.weapons:
        if weapon.bands != bands:
            bands = weapon.bands
            # A spreadsheet would turn 5-8 into a date.
            names = [
                f"up to {end}" if end < MAX_RANGE else weapon.band_name(at) for at, end in enumerate(bands)
            ]
            yield ["weapon", "dice", "row", *names, "note"]
        for label, cells in weapon.rows.items():
            yield [weapon.name, weapon.dice, label, *cells, _NOTE * is_practice_row(weapon, label)]


def _chart(book: Rulebook) -> Rows:
    yield ["damage points", *(f"roll {face}" for face in range(1, 7)), "note"]
    for points, cells in enumerate(book.chart, 1):
        yield [points, *cells, _NOTE * is_practice(book.chart)]


def _specials(book: Rulebook) -> Rows:
    yield ["vehicle", "roll", "result", "destroys", "note"]
    for special in book.specials:
        for face, damage in enumerate(special.faces, 1):
            yield [special.name, face, damage.result, "yes" * damage.destroys, _NOTE * is_practice(special)]
