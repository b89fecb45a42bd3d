"""The table, drawn, with the parts of the units that matter below it."""

from cogs.art.lettering import WIDTH
from cogs.common.drawing import GOLD, INK, PANEL, SPACE, Canvas, Point, around, corners
from cogs.common.reply import File
from cogs.common.worker import Job
from cogs.strider.dolls import DIM, DOLL_HEIGHT, SIDES, draw_doll
from cogs.strider.window import WHOLE, Window, actor_of, parties_of, window_on
from cogs.strider.wording import place
from games.panzer_strider import grid, movement, setup, strikes
from games.panzer_strider.grid import SIZE, Square
from games.panzer_strider.state import Battle, Unit

MARGIN = 44
LINES, CLOUD, MIST = "#2a3260", "#7783b8", "#303a66"
NEAR, FAR, RANGE = "#2f7d5b", "#1c4640", "#54303a"


def chart(battle: Battle, *, whole: bool = False) -> File:
    window = WHOLE if whole else window_on(battle)
    far = (window.left + window.columns - 1, window.bottom + window.rows - 1)
    units = "; ".join(f"{unit.name} on {place(battle, unit)}" for unit in battle.standing)
    clouds = ", ".join(map(grid.name_of, battle.clouds)) or "none yet"
    alt_text = (
        f"The table, from {grid.name_of((window.left, window.bottom))} to {grid.name_of(far)}. {units}. "
        f"The middles of the 3 by 3 clouds: {clouds}."
    )
    dolls = [unit for unit in battle.units if not unit.is_carrier] if whole else parties_of(battle)
    return File("battle.png", Job(_draw, (battle, window, [unit.id for unit in dolls])), alt_text)


class _Table:
    """A canvas with the window's squares on it."""

    def __init__(self, window: Window, rows_of_dolls: int) -> None:
        self.window, self.cell = window, (WIDTH - MARGIN - 4) / window.columns
        self.right, self.foot = WIDTH - 4, MARGIN + window.rows * self.cell
        self.height = round(self.foot) + 4 + rows_of_dolls * DOLL_HEIGHT
        self.canvas = Canvas(WIDTH, self.height, SPACE)

    def middle(self, square: Square) -> Point:
        across, up = square[0] - self.window.left, square[1] - self.window.bottom
        return MARGIN + (across + 0.5) * self.cell, self.foot - (up + 0.5) * self.cell


def _draw(battle: Battle, window: Window, dolls: list[int]) -> bytes:
    across = min(3, len(dolls)) or 1
    table, actor = _Table(window, len(dolls) // across), actor_of(battle)
    canvas, cell = table.canvas, table.cell
    mist = {square: MIST for middle in battle.clouds for square in grid.within(middle, 1)}
    _draw_squares(table, mist | _shading(battle, actor), [unit.at for unit in battle.standing])
    for middle in battle.clouds:
        _draw_cloud(table, middle)
    for pair in battle.locks:
        canvas.line([table.middle(battle.units[id].at) for id in pair], INK, 0.28 * cell)
    if battle.attack:
        ends = [table.middle(unit.at) for unit in parties_of(battle)]
        canvas.line(ends, GOLD, 6)
        canvas.circle(ends[1], 0.62 * cell, None, GOLD, 4)
    in_view = [unit for unit in battle.standing if window.holds(unit.at)]
    for unit in in_view:
        if unit is actor:
            canvas.circle(table.middle(unit.at), 0.62 * cell, SPACE, GOLD, 6)
        _draw_token(canvas, unit, table.middle(unit.at), cell)
    for unit in in_view:  # Last, so that a neighbour hides none.
        _draw_facing(canvas, unit, table.middle(unit.at), cell)
    _draw_frame(table)
    for index, id in enumerate(sorted(dolls)):
        row, column = divmod(index, across)
        draw_doll(
            canvas, battle.units[id], ((column + 0.5) * WIDTH / across, table.foot + 6 + row * DOLL_HEIGHT)
        )
    return canvas.png()


def _shading(battle: Battle, unit: Unit | None) -> dict[Square, str]:
    """Where a cloud may go, where the chosen unit may move, or how far it can attack."""
    if battle.phase == "terrain":
        return dict.fromkeys(setup.cloud_places(battle), FAR)
    if unit is None:
        return {}
    if battle.phase == "combat":
        usable = [battle.attack.strike] if battle.attack else strikes.strikes_of(battle, unit)
        return dict.fromkeys(grid.within(unit.at, max(strike.reach for strike in usable)), RANGE)
    has_gun = strikes.aims_if_steady(unit)
    return {
        square: NEAR if has_gun and movement.is_steady(unit, grid.distance(unit.at, square)) else FAR
        for square in movement.reach(battle, unit)
    }


def _draw_squares(table: _Table, shading: dict[Square, str], taken: list[Square]) -> None:
    canvas, half = table.canvas, table.cell / 2
    for square, colour in shading.items():
        x, y = table.middle(square)
        canvas.box((x - half, y - half), (x + half, y + half), colour)
    for index in range(SIZE + 1):
        x, y = table.middle((index, index))
        width = 1 if index % 3 else 2
        canvas.line([(x - half, MARGIN), (x - half, table.foot)], LINES, width)
        canvas.line([(MARGIN, y + half), (table.right, y + half)], DIM if index == SIZE / 2 else LINES, width)
    # Enough names to count from, without following a line to the edge.
    for square, colour in shading.items():
        if square[0] % 2 == square[1] % 2 == 0 and colour in (NEAR, FAR) and square not in taken:
            canvas.text(table.middle(square), grid.name_of(square), 28, "#cfe9dc", weight="Medium")


def _draw_frame(table: _Table) -> None:
    """It covers whatever was drawn past the window's edge."""
    canvas, window = table.canvas, table.window
    canvas.box((0, 0), (WIDTH, MARGIN), PANEL)
    canvas.box((0, 0), (MARGIN, table.height), PANEL)
    canvas.box((table.right, 0), (WIDTH, table.height), PANEL)
    canvas.box((0, table.foot), (WIDTH, table.height), PANEL)
    for column in range(window.left, window.left + window.columns):
        canvas.text((table.middle((column, 0))[0], MARGIN / 2), grid.COLUMNS[column], 32, INK)
    for row in range(window.bottom, window.bottom + window.rows):
        canvas.text((MARGIN / 2, table.middle((0, row))[1]), str(row + 1), 30, INK)


def _draw_cloud(table: _Table, middle: Square) -> None:
    """An outline and a few puffs, so that a unit's reach shows through."""
    (x, y), cell = table.middle(middle), table.cell
    table.canvas.polygon(corners((x, y), 2.07 * cell, 4, 45), None, DIM, 3)
    for across, down in corners((x, y), 0.71 * cell, 4, 45):
        for dx, dy, radius in ((-0.17, 0.04, 0.11), (0, -0.03, 0.16), (0.17, 0.04, 0.11)):
            table.canvas.circle((across + dx * cell, down + dy * cell), radius * cell, CLOUD)


def _draw_token(canvas: Canvas, unit: Unit, at: Point, cell: float) -> None:
    colour = SIDES[unit.side]
    if unit.is_carrier:
        canvas.polygon(corners(at, 0.54 * cell, 6), colour, SPACE, 2)
        canvas.polygon(corners(at, 0.23 * cell, 6), SPACE)
        return
    # The sides differ in shape as well as in colour.
    if unit.side:
        canvas.polygon(corners(at, 0.6 * cell, 4, 45), colour, SPACE, 2)
    else:
        canvas.circle(at, 0.48 * cell, colour, SPACE, 2)
    canvas.text(at, unit.name[0], max(30, 0.62 * cell), SPACE, weight="Black")


def _draw_facing(canvas: Canvas, unit: Unit, at: Point, cell: float) -> None:
    if not unit.is_carrier:
        heading = unit.facing * 45 - 90
        points = [
            around(at, reach * cell, heading + turn) for reach, turn in ((0.76, 0), (0.45, -32), (0.45, 32))
        ]
        canvas.polygon(points, INK, SPACE, 1.5)
