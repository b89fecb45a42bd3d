"""Fitting words into a picture."""

import re

from cogs.common.drawing import Canvas

# A phone shows a picture of this width at about 320 px, so smaller text than this would be under 11 px.
WIDTH, SMALLEST = 800, 28
FAINT = "#b9c3ea"
# The font has Latin, Greek and Cyrillic, and common punctuation.
_NO_GLYPH = re.compile("[^\u0020-\u04ff\u1e00-\u1ef9\u2010-\u2026]")


def drawable(text: str, otherwise: str = "") -> str:
    """Emojis are dropped. For a script that the font lacks, the message's own words must do."""
    if any(letter.isalpha() for letter in _NO_GLYPH.findall(text)):
        return otherwise
    return " ".join(_NO_GLYPH.sub("", text).split()) or otherwise


def clipped(canvas: Canvas, text: str, size: float, width: float, weight: str = "Bold") -> str:
    text = text[:200]
    while len(text) > 1 and canvas.width_of(text, size, weight) > width:
        text = text[:-2].rstrip() + "…"
    return text


def size_to_fit(canvas: Canvas, text: str, largest: int, width: float, weight: str = "Black") -> int:
    fitting = largest * width / max(1, canvas.width_of(text, largest, weight))
    return max(SMALLEST, min(largest, int(fitting) - 1))


def wrapped(
    canvas: Canvas, text: str, size: float, width: float, most: int, weight: str = "Medium"
) -> list[str]:
    """At most that many lines, the last of which may be cut short."""
    lines = [""]
    for word in text.split():
        longer = f"{lines[-1]} {word}".strip()
        if lines[-1] and len(lines) < most and canvas.width_of(longer, size, weight) > width:
            lines.append(word)
        else:
            lines[-1] = longer
    return [clipped(canvas, line, size, width, weight) for line in lines]
