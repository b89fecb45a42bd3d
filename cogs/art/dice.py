"""Dice faces, as the bot's own emojis. They are shown at 22 px, on a dark theme or a light one."""

from cogs.common.drawing import GOLD, SCALE, SPACE, Canvas, Point, corners
from cogs.common.markup import emoji
from cogs.common.worker import Job

SIDE = 96
_MIDDLE = (SIDE / 2, SIDE / 2)
# Each die has a shape of its own as well as a colour.
_SHAPES: dict[int, tuple[list[Point], str]] = {
    4: ([(48, 2), (95, 90), (1, 90)], "#8af0a8"),
    6: ([(4, 14), (14, 4), (82, 4), (92, 14), (92, 82), (82, 92), (14, 92), (4, 82)], "#f4f6ff"),
    8: (corners(_MIDDLE, 47, 4), "#ffb27a"),
    10: ([(48, 2), (94, 42), (94, 62), (48, 94), (2, 62), (2, 42)], "#7fe3ff"),
    12: (corners((48, 52), 49, 5, -90), "#ffa8d8"),
    20: (corners(_MIDDLE, 47, 6, -90), "#cdb4ff"),
}
_CORNERS, _SIDES = [(-1, 1), (1, -1), (-1, -1), (1, 1)], [(-1, 0), (1, 0)]
EXPLODED, MISSED = "x", "m"


def _draw(sides: int, face: int, mark: str) -> bytes:
    from PIL import Image, ImageDraw

    outline, colour = _SHAPES[sides]
    fill, ink = {EXPLODED: (GOLD, SPACE), MISSED: ("#3a4062", "#c9d0ee")}.get(mark, (colour, SPACE))
    canvas = Canvas(SIDE, SIDE, fill)
    canvas.polygon(outline, None, ink if mark == MISSED else "#5a6494", 7)
    if sides == 6:
        pips = [*_CORNERS, *_SIDES][: face // 2 * 2] + [(0, 0)] * (face % 2)
        for across, down in pips:
            canvas.circle((48 + 23 * across, 48 + 24 * down), 9.5, ink)
    else:
        canvas.text(
            (48, 63 if sides == 4 else 50),
            str(face),
            50 if face > 9 or sides == 4 else 60,
            ink,
            weight="Black",
        )
    shape = Image.new("L", canvas.image.size)
    ImageDraw.Draw(shape).polygon([(SCALE * x, SCALE * y) for x, y in outline], 255)
    canvas.image.putalpha(shape)
    return canvas.png()


_FACES = [
    *((sides, face, "") for sides in _SHAPES for face in range(1, sides + 1)),
    (6, 6, EXPLODED),
    *((10, face, MISSED) for face in range(1, 11)),
]
EMOJIS = {f"d{sides}_{face}{mark}": Job(_draw, (sides, face, mark)) for sides, face, mark in _FACES}


def die(sides: int, face: int, otherwise: str, mark: str = "") -> str:
    """Markdown for one face, which is `otherwise` for a die that has no emoji."""
    name = f"d{sides}_{face}{mark}"
    return emoji(name, otherwise) if name in EMOJIS else otherwise
