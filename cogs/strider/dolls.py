"""A unit's parts and their HP, drawn as a figure."""

from cogs.common.drawing import INK, Canvas, Point
from games.panzer_strider.content import HULL
from games.panzer_strider.state import Unit

DOLL_HEIGHT = 190
SIDES, DIM = ("#8fc4ff", "#ff8585"), "#9aa4d0"
WHOLE, HURT, GONE = "#2f7d5b", "#a8620f", "#2a2f48"
# Each part's middle and half-width on a strider's figure, which is seen from behind.
_PARTS = {
    "head": (0, 70, 30),
    "left arm": (-76, 112, 34),
    "abdomen": (0, 112, 38),
    "right arm": (76, 112, 34),
    "left leg": (-33, 154, 30),
    "right leg": (33, 154, 30),
    HULL: (0, 90, 70),
}


def draw_doll(canvas: Canvas, unit: Unit, top: Point) -> None:
    middle, up = top
    title = unit.name + " (capt.)" * unit.is_captain
    canvas.text((middle, up + 26), title, 32, DIM if unit.is_lost else SIDES[unit.side])
    if unit.is_lost:
        canvas.text((middle, up + 90), "destroyed", 32, DIM, weight="Medium")
        return
    for part, hp in unit.hp.items():
        across, down, half_width = _PARTS[part]
        x, y = middle + across, up + down
        fill = HURT if part in unit.wounds else WHOLE
        canvas.box((x - half_width, y - 19), (x + half_width, y + 19), fill if hp else GONE)
        canvas.text((x, y), str(hp or "×"), 32, INK)
