"""The page that both maps are drawn on: a title, a window of hexes, and a legend."""

import math
import random
from collections.abc import Collection, Mapping

from cogs.art.lettering import SMALLEST, WIDTH
from cogs.common.drawing import GOLD, INK, PANEL, SPACE, Canvas, Point, corners
from cogs.hex.icons import FAINT, Icon
from games.hex_ranger import grid

MARGIN, TITLE_HEIGHT, LEGEND_LINE = 14, 58, 42
LARGEST_HEX, TALLEST_WINDOW = 100, 860
LEGEND_TEXT = SMALLEST
_ROOT_3 = math.sqrt(3)


def _unit_centre(cell: str) -> Point:
    column, row = grid.position(cell)
    return 1.5 * column, _ROOT_3 * (row + column % 2 / 2)


class Page:
    def __init__(self, title: str, cells: Collection[str], legend: Mapping[str, Icon]) -> None:
        """Zoomed so that the cells fill the width."""
        xs, ys = zip(*map(_unit_centre, cells), strict=True)
        across, down = max(xs) - min(xs) + 2, max(ys) - min(ys) + _ROOT_3
        self.radius = min(LARGEST_HEX, (WIDTH - 2 * MARGIN) / across, TALLEST_WINDOW / down)
        self._bottom = TITLE_HEIGHT + down * self.radius + 2 * MARGIN
        self._middle = (max(xs) + min(xs)) / 2, (max(ys) + min(ys)) / 2
        self._title, self._legend = title, self._lay_out(legend)
        self._height = int(self._bottom + self._legend[-1][1][1] + LEGEND_LINE / 2 + MARGIN / 2)
        self.canvas = Canvas(WIDTH, self._height, SPACE)

    @staticmethod
    def _lay_out(legend: Mapping[str, Icon]) -> list[tuple[str, Point, Icon]]:
        ruler, placed = Canvas(1, 1, SPACE), []
        x, y = float(MARGIN), (LEGEND_LINE + MARGIN) / 2
        for name, icon in legend.items():
            width = 40 + ruler.width_of(name, LEGEND_TEXT, "Medium")
            if x + width > WIDTH - MARGIN:
                x, y = MARGIN, y + LEGEND_LINE
            placed.append((name, (x, y), icon))
            x += width + 20
        return placed

    def centre(self, cell: str) -> Point:
        x, y = _unit_centre(cell)
        middle = (TITLE_HEIGHT + self._bottom) / 2
        return WIDTH / 2 + (x - self._middle[0]) * self.radius, middle + (y - self._middle[1]) * self.radius

    def shows(self, cell: str) -> bool:
        x, y = self.centre(cell)
        return (
            -self.radius < x < WIDTH + self.radius
            and TITLE_HEIGHT - self.radius < y < self._bottom + self.radius
        )

    def scatter_stars(self) -> None:
        sky = random.Random(0)  # The same sky on every redraw.
        for _ in range(160):
            at = sky.uniform(0, WIDTH), sky.uniform(0, 900)
            self.canvas.circle(at, sky.choice((0.7, 0.9, 1.4)), sky.choice(("#39436e", "#59659b", "#8792c4")))

    def hex(self, cell: str, fill: str | None, outline: str, width: float = 2, size: float = 0.96) -> None:
        self.canvas.polygon(corners(self.centre(cell), self.radius * size, 6), fill, outline, width)

    def label(
        self, cell: str, text: str, colour: str = FAINT, height: float = -0.6, size: float = 0.32
    ) -> None:
        x, y = self.centre(cell)
        points = max(SMALLEST, self.radius * size)
        # It may shrink to keep within its hex.
        points *= min(1, 1.7 * self.radius / max(1, self.canvas.width_of(text, points)))
        self.canvas.text((x, y + height * self.radius), text, points, colour)

    def row_of(self, cell: str, row: list[Icon], height: float, size: float, span: float = 1.5) -> None:
        x, y = self.centre(cell)
        gap = min(size * 2.3, span / max(1, len(row))) * self.radius
        for index, icon in enumerate(row):
            icon(self.canvas, (x + (index - (len(row) - 1) / 2) * gap, y + height * self.radius), gap / 2.3)

    def png(self) -> bytes:
        canvas = self.canvas
        canvas.box((0, 0), (WIDTH, TITLE_HEIGHT), PANEL)
        canvas.text((MARGIN + 4, TITLE_HEIGHT / 2), self._title, 34, INK, "lm")
        canvas.box((0, self._bottom), (WIDTH, self._height), PANEL)
        canvas.line([(0, TITLE_HEIGHT), (WIDTH, TITLE_HEIGHT)], GOLD, 2)
        for name, (x, y), icon in self._legend:
            icon(canvas, (x + 16, self._bottom + y), 14)
            canvas.text((x + 40, self._bottom + y), name, LEGEND_TEXT, INK, "lm", "Medium")
        return canvas.png()
