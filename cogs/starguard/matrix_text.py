"""A matrix laid out to fit a phone."""

from collections.abc import Sequence

from cogs.common.markup import escape, fitted
from games.starguard.matrices import MAX_RANGE, SIZES, ChartCell, Matrix, Special
from games.text import shorten

# With the longest row's name, 26 letters, which is what a phone shows.
BANDS_ACROSS, LONGEST_NAME = 6, 7

Part = Matrix | Special | list[list[ChartCell]]


def _grid(rows: Sequence[Sequence[object]]) -> str:
    texts = [["·" if cell is None else str(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*texts, strict=True)]
    lines = [" ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]) for row in texts]
    return "```\n" + "\n".join(lines) + "\n```"


def laid_out(part: Part) -> str:
    if isinstance(part, Special):
        lines = [
            f"`{n}` {escape(each.result)}{' ☠️ destroyed' * each.destroys}"
            for n, each in enumerate(part.faces, 1)
        ]
        return fitted(lines, 4_000)
    if isinstance(part, list):
        rows = [[f"{points}{'+' * (points == len(part))}", *row] for points, row in enumerate(part, 1)]
        key = (
            "Damage points down the side, and a d6 across. A number is special-damage rolls, and f explodes."
        )
        return f"{key}\n{_grid([['d6', *range(1, 7)], *rows])}"
    grids = []
    for start in range(0, len(part.bands), BANDS_ACROSS):
        shown = slice(start, start + BANDS_ACROSS)
        grids.append(
            _grid(
                [
                    ["up to", *("any" if end == MAX_RANGE else end for end in part.bands[shown])],
                    *(
                        [shorten(row, LONGEST_NAME) if row in SIZES else row, *cells[shown]]
                        for row, cells in part.rows.items()
                    ),
                ]
            )
        )
    key = (
        f"{part.dice}d10 a hit. Ranges are in inches. H hits and F flares without a roll, and · always fails."
    )
    return "\n".join([key, *grids])
