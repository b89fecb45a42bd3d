"""The table, drawn, with each unit's parts beside it."""

from functools import partial

from cogs.common.drawing import GOLD, INK, PANEL, SPACE, Canvas, Point, around, corners
from cogs.common.reply import File
from cogs.strider.wording import place
from games.panzer_strider import grid, movement, setup, strikes
from games.panzer_strider.content import HULL
from games.panzer_strider.grid import SIZE, Square
from games.panzer_strider.state import UNITS_A_SIDE, Battle, Unit

CELL, MARGIN, DOLL_HEIGHT = 42, 38, 113
# Discord limits a picture's height more than its width, so the parts go beside the table.
TABLE, DOLLS = MARGIN + SIZE * CELL + 6, 180
SIDES = ("#8fc4ff", "#ff8585")
LINES, DIM, CLOUD = "#2a3260", "#9aa4d0", "#7783b8"
MIST = "#303a66"
NEAR, FAR, RANGE = "#2f7d5b", "#1c4640", "#54303a"
WHOLE, HURT, GONE = "#2f7d5b", "#a8620f", "#2a2f48"
# Each part's middle and half-size on a strider's figure, which is seen from behind.
_DOLL = {
    "head": (0, 41, 20, 12),
    "left arm": (-52, 67, 23, 12),
    "abdomen": (0, 67, 27, 12),
    "right arm": (52, 67, 23, 12),
    "left leg": (-22, 93, 20, 12),
    "right leg": (22, 93, 20, 12),
    HULL: (0, 42, 50, 12),
}


def chart(battle: Battle) -> File:
    units = "; ".join(f"{unit.name} on {place(battle, unit)}" for unit in battle.standing)
    clouds = ", ".join(map(grid.name_of, battle.clouds)) or "none yet"
    alt_text = f"The table, from A1 to R18. {units}. The middles of the 3 by 3 clouds: {clouds}."
    return File("battle.png", partial(_draw, battle), alt_text)


def _middle(square: Square) -> Point:
    return MARGIN + (square[0] + 0.5) * CELL, MARGIN + (SIZE - 0.5 - square[1]) * CELL


def _draw(battle: Battle) -> bytes:
    canvas = Canvas(TABLE + DOLLS, TABLE, SPACE)
    focus = battle.attack.attacker if battle.attack else None if battle.asks else battle.chosen
    mist = {square: MIST for middle in battle.clouds for square in grid.within(middle, 1)}
    _draw_squares(canvas, mist | _shading(battle, focus))
    for middle in battle.clouds:
        _draw_cloud(canvas, middle)
    for first, second in battle.locks:
        canvas.line([_middle(battle.units[first].at), _middle(battle.units[second].at)], INK, 12)
    if battle.attack:
        ends = [_middle(battle.units[id].at) for id in (battle.attack.attacker, battle.attack.target)]
        canvas.line(ends, GOLD, 4)
        canvas.circle(ends[1], 27, None, GOLD, 2)
    for unit in battle.standing:
        _draw_token(canvas, unit, unit.id == focus)
    for unit in (*battle.striders_of(0), *battle.striders_of(1)):  # Last, so that a neighbour hides none.
        _draw_facing(canvas, unit)
    canvas.box((TABLE, 0), (TABLE + DOLLS, TABLE), PANEL)
    for unit in battle.units:
        top = TABLE / 2 * (1 - unit.side) + DOLL_HEIGHT * (unit.id % UNITS_A_SIDE)
        _draw_doll(canvas, unit, (TABLE + DOLLS / 2, top))
    return canvas.png()


def _shading(battle: Battle, focus: int | None) -> dict[Square, str]:
    """Where a cloud may go, where the chosen unit may move, or how far it can attack."""
    if battle.phase == "terrain":
        return dict.fromkeys(setup.cloud_places(battle), FAR)
    if focus is None:
        return {}
    unit = battle.units[focus]
    if battle.phase == "combat":
        usable = [battle.attack.strike] if battle.attack else strikes.strikes_of(battle, unit)
        return dict.fromkeys(grid.within(unit.at, max(strike.reach for strike in usable)), RANGE)
    has_gun = strikes.aims_if_steady(unit)
    return {
        square: NEAR if has_gun and movement.is_steady(unit, grid.distance(unit.at, square)) else FAR
        for square in movement.reach(battle, unit)
    }


def _draw_squares(canvas: Canvas, shading: dict[Square, str]) -> None:
    end = MARGIN + SIZE * CELL
    for square, colour in shading.items():
        x, y = _middle(square)
        canvas.box((x - CELL / 2, y - CELL / 2), (x + CELL / 2, y + CELL / 2), colour)
    for index in range(SIZE + 1):
        at = MARGIN + index * CELL
        canvas.line([(at, MARGIN), (at, end)], LINES, 1 if index % 3 else 2)
        canvas.line([(MARGIN, at), (end, at)], DIM if index == SIZE / 2 else LINES, 1 if index % 3 else 2)
    for index in range(SIZE):
        x, y = _middle((index, index))
        canvas.text((x, MARGIN / 2), grid.COLUMNS[index], 26, INK)
        canvas.text((MARGIN / 2, y), str(index + 1), 24, INK)
    # Enough names to count from, without following a line to the edge.
    for square in shading:
        if square[0] % 2 == square[1] % 2 == 0 and shading[square] in (NEAR, FAR):
            canvas.text(_middle(square), grid.name_of(square), 22, "#cfe9dc", weight="Medium")


def _draw_cloud(canvas: Canvas, middle: Square) -> None:
    """An outline and a few puffs, so that a unit's reach shows through."""
    x, y = _middle(middle)
    half = 1.5 * CELL - 2
    canvas.polygon(
        [(x - half, y - half), (x + half, y - half), (x + half, y + half), (x - half, y + half)],
        None,
        DIM,
        3,
    )
    for across in (-CELL / 2, CELL / 2):
        for down in (-CELL / 2, CELL / 2):
            for dx, dy, radius in ((-9, 2, 6), (0, -2, 9), (9, 2, 6)):
                canvas.circle((x + across + dx, y + down + dy), radius, CLOUD)


def _draw_token(canvas: Canvas, unit: Unit, is_chosen: bool) -> None:
    at, colour = _middle(unit.at), SIDES[unit.side]
    if is_chosen:
        canvas.circle(at, 27, SPACE, GOLD, 4)
    if unit.is_carrier:
        canvas.polygon(corners(at, 23, 6), colour, SPACE, 2)
        canvas.polygon(corners(at, 10, 6), SPACE)
        return
    # The sides differ in shape as well as in colour.
    if unit.side:
        canvas.polygon(corners(at, 24, 4, 45), colour, SPACE, 2)
    else:
        canvas.circle(at, 20, colour, SPACE, 2)
    canvas.text(at, unit.name[0], 27, SPACE, weight="Black")


def _draw_facing(canvas: Canvas, unit: Unit) -> None:
    at, heading = _middle(unit.at), unit.facing * 45 - 90
    points = [around(at, 33, heading), around(at, 19, heading - 35), around(at, 19, heading + 35)]
    canvas.polygon(points, INK, SPACE, 1.5)


def _draw_doll(canvas: Canvas, unit: Unit, top: Point) -> None:
    left, up = top
    title = unit.name + " (capt.)" * unit.is_captain
    canvas.text((left, up + 15), title, 24, DIM if unit.is_lost else SIDES[unit.side])
    if unit.is_lost:
        canvas.text((left, up + 44), "destroyed", 24, DIM, weight="Medium")
        return
    for part, hp in unit.hp.items():
        across, down, half_width, half_height = _DOLL[part]
        x, y = left + across, up + down
        fill = GONE if not hp else HURT if part in unit.wounds else WHOLE
        canvas.box((x - half_width, y - half_height), (x + half_width, y + half_height), fill)
        canvas.text((x, y), str(hp or "×"), 24, INK)
