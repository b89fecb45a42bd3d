"""The maps' symbols, drawn as shapes because text fonts lack them. Each differs in shape, not only colour."""

from collections.abc import Callable

from cogs.common.drawing import GOLD, INK, SPACE, Canvas, Point, around, corners

FAINT = "#aab5dc"
CYAN, GREEN, VIOLET, RED = "#5fe0ff", "#5be39a", "#d29bff", "#ff6b6b"
RANGER_COLOURS = ("#ffffff", "#ff9f5a", "#ff8ad8", "#b6f25c", "#8fb6ff", "#ffe9a8")
_WORLD_COLOURS = ("#b8a892", "#4aa8ff", "#3fbf62", "#d9f4ff", "#ff7a45", "#a6e878")

Icon = Callable[[Canvas, Point, float], None]


def station(canvas: Canvas, at: Point, size: float) -> None:
    for angle in (45, 135):
        canvas.line([around(at, size, angle), around(at, size, angle + 180)], CYAN, size * 0.2)
    canvas.circle(at, size, None, CYAN, size * 0.26)
    canvas.circle(at, size * 0.34, CYAN)


def port(canvas: Canvas, at: Point, size: float) -> None:
    x, y = at
    canvas.line([(x - size * 0.9, y), (x + size * 0.9, y)], GREEN, size * 0.62)
    canvas.line([(x, y - size * 0.9), (x, y + size * 0.9)], GREEN, size * 0.62)


def jump(canvas: Canvas, at: Point, size: float) -> None:
    spiral = [around(at, size * step / 44, step * 18) for step in range(3, 46)]
    canvas.line(spiral, VIOLET, size * 0.2)


def star(canvas: Canvas, at: Point, size: float) -> None:
    canvas.polygon([around(at, size * (0.5 if tip % 2 else 1.15), tip * 36 - 90) for tip in range(10)], GOLD)


def sun(canvas: Canvas, at: Point, size: float) -> None:
    canvas.circle(at, size * 0.85, "#5a4a3c")
    canvas.circle(at, size * 0.58, "#ffe2b0")


def nebula(canvas: Canvas, at: Point, size: float) -> None:
    for angle, colour in ((200, "#7b4aa8"), (340, "#a85a9c"), (90, "#c77dba")):
        canvas.circle(around(at, size * 0.48, angle), size * 0.62, colour)


def adversary(canvas: Canvas, at: Point, size: float) -> None:
    for angle in (45, 135):
        canvas.line([around(at, size, angle), around(at, size, angle + 180)], RED, size * 0.42)


def entrance(canvas: Canvas, at: Point, size: float) -> None:
    x, y = at
    shape = [(0, -1.05), (0.95, 0), (0.4, 0), (0.4, 0.95), (-0.4, 0.95), (-0.4, 0), (-0.95, 0)]
    canvas.polygon([(x + across * size, y + down * size) for across, down in shape], GREEN)


def vault(canvas: Canvas, at: Point, size: float) -> None:
    canvas.polygon(corners(at, size * 1.05, 4), GOLD)
    canvas.circle(at, size * 0.28, SPACE)


def temple(canvas: Canvas, at: Point, size: float) -> None:
    canvas.polygon(corners((at[0], at[1] + size * 0.2), size * 1.1, 3, -90), VIOLET)


def unknown(canvas: Canvas, at: Point, size: float) -> None:
    canvas.text(at, "?", size * 2.1, FAINT)


def world(row: int) -> Icon:
    def draw(canvas: Canvas, at: Point, size: float) -> None:
        canvas.circle(
            at, size * 0.8, _WORLD_COLOURS[row - 1] if row else None, None if row else INK, size * 0.26
        )

    return draw


def ranger(number: int, initial: str) -> Icon:
    def draw(canvas: Canvas, at: Point, size: float) -> None:
        canvas.circle(at, size * 1.15, RANGER_COLOURS[number % 6], SPACE, size * 0.14)
        canvas.text(at, initial, size * 1.45, SPACE, weight="Black")

    return draw


def swatch(fill: str | None, outline: str) -> Icon:
    def draw(canvas: Canvas, at: Point, size: float) -> None:
        canvas.polygon(corners(at, size * 1.1, 6), fill, outline, 2)

    return draw
