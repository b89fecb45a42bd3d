"""The sector's map, drawn as Hex Ranger's is."""

from cogs.art.lettering import drawable
from cogs.common import worker
from cogs.common.drawing import GOLD, INK, SPACE, Canvas, Point
from cogs.common.reply import File
from cogs.hex import icons
from cogs.hex.chart_page import Page
from cogs.hex.icons import Icon
from games.season.world import sector
from games.season.world.state import Job, Season
from games.text import capitalised, listed

# Each faction's letter and emoji, the colour of its hexes, and that of their edges.
LETTERS, SQUARES = "WXYZ", "🟥🟦🟩🟪"
_COLOURS = (("#5c2230", "#ff7d8c"), ("#164a63", "#5fd0ff"), ("#23502f", "#6fe08c"), ("#46286b", "#cf9bff"))
_OPEN, _OPEN_EDGE = "#141b3c", "#39457f"
_SITES: dict[str, tuple[str, Icon]] = {
    "station": ("Station", icons.station),
    "system": ("System", icons.sun),
    "nebula": ("Nebula", icons.nebula),
    "jump": ("Jump point", icons.jump),
}


def chart(season: Season) -> File:
    held = [
        f"{each.name} holds {listed(season.held_by(at)) or 'nothing'}"
        for at, each in enumerate(season.factions)
    ]
    jobs = [f"{job.title} is at {job.cell}" for job in _jobs(season)]
    words = "; ".join([f"the ship is at {season.at}", *jobs, *held])
    return File("sector.png", worker.Job(draw, (season,)), f"A map of {season.sector}: {words}.")


def _jobs(season: Season) -> list[Job]:
    return [season.journey.job] if season.journey else season.jobs


def _ship(canvas: Canvas, at: Point, size: float) -> None:
    x, y = at
    canvas.circle(at, size * 1.2, INK, SPACE, size * 0.14)
    shape = [(0, -0.85), (0.62, 0.68), (0, 0.32), (-0.62, 0.68)]
    canvas.polygon([(x + across * size, y + down * size) for across, down in shape], SPACE)


def _job(number: str) -> Icon:
    def draw(canvas: Canvas, at: Point, size: float) -> None:
        canvas.circle(at, size * 1.2, GOLD, SPACE, size * 0.14)
        canvas.text(at, number, size * 1.6, SPACE, weight="Black")

    return draw


def _home(canvas: Canvas, at: Point, size: float) -> None:
    canvas.text((at[0], at[1] + size * 0.5), "*", size * 3, INK)


def _flag(faction: int) -> Icon:
    def draw(canvas: Canvas, at: Point, size: float) -> None:
        icons.swatch(*_COLOURS[faction])(canvas, at, size * 1.1)
        canvas.text(at, LETTERS[faction], size * 1.3, INK)

    return draw


def draw(season: Season) -> bytes:
    legend = {
        drawable(capitalised(each.name), f"Faction {LETTERS[at]}"): _flag(at)
        for at, each in enumerate(season.factions)
    }
    legend |= {"Your ship": _ship} | ({"A job": _job("#")} if _jobs(season) else {}) | dict(_SITES.values())
    legend["Home"] = _home
    page = Page(f"{capitalised(season.sector)} · season {season.number}", sector.CELLS, legend)
    page.scatter_stars()
    for cell in sector.CELLS:
        _draw_hex(page, season, cell)
    for job in _jobs(season):
        page.hex(job.cell, None, GOLD, 5)
    page.hex(season.at, None, INK, 5)
    return page.png()


def _draw_hex(page: Page, season: Season, cell: str) -> None:
    star = season.stars[cell]
    fill, edge = (_OPEN, _OPEN_EDGE) if star.holder is None else _COLOURS[star.holder]
    page.hex(cell, fill, edge)
    site = _SITES.get(sector.site_of(star))
    marks: list[Icon] = [_ship] * (cell == season.at)
    marks += [_job(str(at + 1)) for at, job in enumerate(_jobs(season)) if job.cell == cell]
    if marks:
        page.row_of(cell, marks, -0.44, 0.25)
    elif site:
        page.row_of(cell, [site[1]], -0.44, 0.2)
    page.label(cell, drawable(star.name), INK, 0.08, 0.36)
    is_home = any(faction.home == cell for faction in season.factions) and star.holder is not None
    holder = "" if star.holder is None else f" {LETTERS[star.holder]}{'*' * is_home}"
    page.label(cell, cell + holder, icons.FAINT if star.holder is None else edge, 0.53, 0.29)
