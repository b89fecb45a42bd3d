"""A sheet, drawn as a card."""

import io
from typing import NamedTuple

from cogs.art import craft, faces, sky
from cogs.art.banners import MARGIN, palette_of
from cogs.art.lettering import FAINT, SMALLEST, WIDTH, clipped, drawable, size_to_fit
from cogs.art.painting import Painting
from cogs.common.drawing import GOLD, INK, PANEL, Point, around
from cogs.common.reply import File
from cogs.common.worker import Job
from games.operation_future.rules.house_rules import HouseRules
from games.operation_future.sheets.sheet import Kind, Sheet
from games.text import counted, listed

TOP, STATS_SHOWN, LINES_SHOWN, STARS_SHOWN = 250, 6, 6, 5
# In letters, what a tile and a line have room for.
LONGEST_STAT, LONGEST_SKILL = 9, 18
_CYAN, _EMPTY, _WHOLE, _HURT = "#5fe0ff", "#343d6b", "#5be39a", "#ff7a6b"

Ranks = tuple[tuple[str, int], ...]


class Figures(NamedTuple):
    name: str
    kind: Kind
    hero_points: int | None
    condition: str
    ranks_left: int
    ranks: int
    stats: Ranks
    # A ship's features stand here too, with no rank.
    skills: Ranks
    portrait: bytes
    skills_left_out: int

    @property
    def legible_names(self) -> set[str]:
        """Those of its stats, skills and Damage Rank that are sure to be drawn whole."""
        short = [name for name, _ in self.stats if len(name) <= LONGEST_STAT]
        short += [name for name, _ in (*self.skills, (self.condition, 0)) if len(name) <= LONGEST_SKILL]
        return {name for name in short if drawable(name) == name}


def figures_of(sheet: Sheet, rules: HouseRules, portrait: bytes) -> Figures:
    is_ship = sheet.kind is Kind.SHIP
    stats = [(name, sheet.stat(name)) for name in (sheet.stats if is_ship else sheet.stat_names(rules))]
    skills = [(name, sheet.skills[name]) for name in sheet.best_skills()]
    skills += [(name, 0) for name in sheet.abilities if is_ship]
    return Figures(
        sheet.name,
        sheet.kind,
        sheet.hero_points if sheet.kind is Kind.HERO or sheet.hero_points else None,
        rules.rank_name(sheet.damage),
        max(0, rules.down - sheet.damage),
        rules.down,
        tuple(stats[:STATS_SHOWN]),
        tuple(skills[:LINES_SHOWN]),
        portrait,
        max(0, len(skills) - LINES_SHOWN),
    )


def picture_of(figures: Figures) -> File:
    return File("card.jpg", Job(_draw, (figures,)), _in_words(figures))


def _in_words(figures: Figures) -> str:
    facts = [
        figures.condition,
        *([] if figures.hero_points is None else [counted(figures.hero_points, "Hero Point")]),
    ]
    facts += [f"{name} {rank}" for name, rank in figures.stats]
    facts += [f"{name} {rank}" if rank else name for name, rank in figures.skills]
    return f"A card for {figures.name}: {listed(facts)}."


def _draw(figures: Figures) -> bytes:
    stats_height = 118 * ((len(figures.stats) + 4) // 5)
    height = TOP + stats_height + 50 * ((len(figures.skills) + 1) // 2) + 20 * bool(figures.skills)
    height += 36 * bool(figures.skills_left_out)
    painting, palette = Painting(WIDTH, height, figures.name), palette_of(figures.name)
    sky.starfield(painting, palette)
    sky.planet(painting, (WIDTH - 30, 20), 110, palette.hue + 60)
    painting.fade(f"{PANEL}e0", -120, TOP)
    painting.box((0, TOP), (WIDTH, height + 1), PANEL)
    _draw_likeness(painting, figures)
    _draw_standing(painting, figures, left=345 if figures.kind is Kind.SHIP else 262)
    _draw_stats(painting, figures.stats)
    _draw_skills(painting, figures.skills, TOP + stats_height)
    if figures.skills_left_out:
        painting.text(
            (MARGIN, height - 28), f"and {figures.skills_left_out} more", SMALLEST, FAINT, "lm", "Medium"
        )
    return painting.jpeg()


def _draw_likeness(painting: Painting, figures: Figures) -> None:
    from PIL import Image

    if figures.kind is Kind.SHIP and not figures.portrait:
        return craft.ship(painting, (185, 125), 255, figures.name, -20)
    if figures.portrait:
        face = Image.open(io.BytesIO(figures.portrait), formats=["JPEG"]).convert("RGB")
    else:
        face = faces.helmet(faces.face_of(figures.name), 200).image
    painting.circle((MARGIN + 100, 125), 105, GOLD)
    return painting.inlay(face, (MARGIN + 100, 125), 100)


def _draw_standing(painting: Painting, figures: Figures, left: float) -> None:
    width, name = WIDTH - left - MARGIN, drawable(figures.name, figures.kind.label)
    size = size_to_fit(painting, name, 62, width)
    if name != figures.kind.label:
        painting.text((left, 58), figures.kind.label.upper(), SMALLEST, GOLD, "ls", "Black")
    painting.text((left, 118), clipped(painting, name, size, width, "Black"), size, INK, "ls", "Black")
    step, colour = min(40, 170 / figures.ranks), _WHOLE if 2 * figures.ranks_left > figures.ranks else _HURT
    for rank in range(figures.ranks):
        x = left + rank * step
        painting.slab((x, 146), (x + 0.85 * step, 168), 3, colour if rank < figures.ranks_left else _EMPTY)
    condition = clipped(painting, drawable(figures.condition), SMALLEST, width - 180, "Medium")
    painting.text((left + 180, 157), condition, SMALLEST, INK, "lm", "Medium")
    if figures.hero_points is not None:
        for star in range(max(1, min(figures.hero_points, STARS_SHOWN))):
            _star(painting, (left + 16 + 34 * star, 205), GOLD if figures.hero_points else _EMPTY)
        painting.text(
            (left + 180, 205), counted(figures.hero_points, "Hero Point"), SMALLEST, INK, "lm", "Medium"
        )


def _star(painting: Painting, at: Point, colour: str) -> None:
    painting.polygon([around(at, 8 if tip % 2 else 18, tip * 36 - 90) for tip in range(10)], colour)


def _draw_stats(painting: Painting, stats: Ranks) -> None:
    across = len(stats) if len(stats) <= 5 else 3
    for index, (name, rank) in enumerate(stats):
        row, column = divmod(index, across)
        wide = (WIDTH - 24) / across
        left, top = 12 + column * wide, TOP + 118 * row
        painting.slab((left + 3, top), (left + wide - 3, top + 106), 12, "#222b55")
        painting.text((left + wide / 2, top + 38), str(rank), 56, INK, weight="Black")
        label = clipped(painting, drawable(name), SMALLEST, wide - 8, "Regular")
        painting.text((left + wide / 2, top + 84), label, SMALLEST, FAINT, weight="Regular")


def _draw_skills(painting: Painting, skills: Ranks, top: float) -> None:
    for index, (name, rank) in enumerate(skills):
        row, column = divmod(index, 2)
        x, y = MARGIN + column * (WIDTH / 2 - 10), top + 28 + 50 * row
        painting.circle((x + 19, y), 20 if rank else 8, _CYAN)
        painting.text((x + 19, y), str(rank or ""), SMALLEST, PANEL, weight="Black")
        painting.text(
            (x + 52, y), clipped(painting, drawable(name), 32, 310, "Medium"), 32, INK, "lm", "Medium"
        )
