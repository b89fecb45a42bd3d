"""The star map and the mission map."""

from cogs.art.lettering import drawable
from cogs.common.drawing import GOLD, INK, SPACE, Canvas, Point, around
from cogs.common.reply import File
from cogs.common.worker import Job
from cogs.hex import icons
from cogs.hex.chart_page import Page
from cogs.hex.icons import Icon
from games.hex_ranger import grid, missions, travel
from games.hex_ranger.state import Mission, Ranger, Voyage
from games.hex_ranger.tables import TABLES
from games.text import counted, fold

EXPLORED, EXPLORED_EDGE, UNEXPLORED_EDGE = "#1f2a57", "#5a6bb8", "#232b50"
ROOM, ROOM_EDGE, PASSAGE = "#2b3558", "#8c9ad6", "#4a5894"
# A board shows this far round the ranger, so that it reads on a phone. /hex map shows all that is charted.
NEAR_COLUMNS, NEAR_ROWS = 3, 2
_ROOM_ICONS = {"entrance": icons.entrance, "vault": icons.vault, "temple": icons.temple}


def star_chart(voyage: Voyage, viewer: Ranger | None, whole: bool = False) -> File:
    notable = [
        f"{cell}: {', '.join(marks)}"
        for cell in voyage.hexes
        if viewer and (marks := travel.landmarks(voyage, viewer.model_copy(update={"mission": None}), cell))
    ]
    words = (
        f"A star map with {counted(len(voyage.hexes), 'hex', 'hexes')} explored. {'; '.join(notable[:60])}"
    )
    return File("star-map.png", Job(_draw_stars, (voyage, viewer, whole)), words.strip())


def mission_chart(voyage: Voyage, mission: Mission, viewer: Ranger) -> File:
    inside = " ".join(f"{ranger.name} is at {ranger.room}." for ranger in missions.inside(voyage, mission))
    fights = "".join(f" An adversary is at {cell}." for cell, room in mission.rooms.items() if room.encounter)
    words = (
        f"A map of the {TABLES[mission.location].title}: {counted(len(mission.rooms), 'room')} mapped and "
        f"{len(mission.unexplored)} to explore. {inside}{fights} "
        f"Entrances: {', '.join(mission.rooms_with('entrance')) or grid.FIRST_ROOM}."
    )
    return File("mission-map.png", Job(_draw_mission, (voyage, mission, viewer)), words)


def _tokens(voyage: Voyage, mission: int | None) -> list[tuple[str, str, Icon]]:
    """Each ranger's hex on one map, legend name and token."""
    tokens = []
    for number, ranger in enumerate(voyage.rangers.values()):
        if ranger.on_map and mission in (None, ranger.mission):
            name = drawable(ranger.name, f"Ranger {number + 1}")
            initial = fold(drawable(ranger.name))[:1].upper() or str(number + 1)
            tokens.append(
                (ranger.hex if mission is None else ranger.room, name, icons.ranger(number, initial))
            )
    return tokens


def _star_marks(voyage: Voyage, cell: str) -> dict[str, Icon]:
    spot, place = voyage.hexes[cell], voyage.star_place(cell)
    marks: dict[str, tuple[object, Icon]] = {
        "Adversary": (spot.encounter, icons.adversary),
        "Mission": (voyage.missions_at(cell), icons.star),
        "Station": (voyage.has_station(cell), icons.station),
        "Port": ("port" in spot.harbours, icons.port),
        "Jump point": (place.feature == "jump", icons.jump),
    }
    found = {name: icon for name, (present, icon) in marks.items() if present}
    if not found and place.count:
        return {"Nebula": icons.nebula} if place.feature == "nebula" else {"System": icons.sun}
    return found


def _draw_stars(voyage: Voyage, viewer: Ranger | None, whole: bool) -> bytes:
    here = viewer.hex if viewer else voyage.start
    window = {here, *voyage.hexes, *grid.STAR_NEIGHBOURS[here].values()}
    if viewer and not whole:
        column, row = grid.position(here)
        window = {
            cell
            for cell in window
            if viewer.fate
            or (
                abs(grid.position(cell)[0] - column) <= NEAR_COLUMNS
                and abs(grid.position(cell)[1] - row) <= NEAR_ROWS
            )
        }
    marks = {cell: _star_marks(voyage, cell) for cell in voyage.hexes}
    tokens = _tokens(voyage, None)
    legend = {name: icon for _, name, icon in tokens} | {
        n: i for found in marks.values() for n, i in found.items()
    }
    if any(spot.worlds for spot in voyage.hexes.values()):
        legend |= {"World": icons.world(2), "World to explore": icons.world(0)}
    page = Page("The frontier", window, legend | {"Unexplored": icons.swatch(None, EXPLORED_EDGE)})
    page.scatter_stars()
    for cell in filter(page.shows, sorted(grid.STAR_MAP - set(voyage.hexes))):
        page.hex(cell, None, UNEXPLORED_EDGE)
    for cell in filter(page.shows, voyage.hexes):
        page.hex(cell, EXPLORED, EXPLORED_EDGE)
        page.row_of(
            cell, [*(icon for at, _, icon in tokens if at == cell), *marks[cell].values()], 0, 0.33, 1.7
        )
        page.row_of(cell, [icons.world(row) for row in voyage.hexes[cell].worlds], 0.58, 0.17, 1.15)
    _label(
        page,
        voyage,
        viewer if viewer and viewer.on_map and viewer.mission is None else None,
        list(voyage.hexes),
    )
    return page.png()


def _label(page: Page, voyage: Voyage, viewer: Ranger | None, mapped: list[str]) -> None:
    """Name each mapped hex, and write the move buttons' directions round the viewer."""
    ways = travel.ways_out(voyage, viewer, viewer.cell) if viewer and not voyage.fight_of(viewer) else {}
    directions = {cell: grid.DIRECTIONS[way] for way, cell in ways.items()}
    for cell in filter(page.shows, mapped):
        height = -0.45 if viewer and viewer.mission else -0.6
        name = f"{directions[cell]} {cell}" if cell in directions else cell
        page.label(cell, name, GOLD if cell in directions else icons.FAINT, height, 0.3)
    for cell in set(directions) - set(mapped):
        page.hex(cell, SPACE, "#8a7430", size=0.82 if viewer and viewer.mission else 0.96)
        page.label(cell, directions[cell], GOLD, height=0.05, size=0.5)
        page.label(cell, cell, height=-0.42, size=0.28)
    if viewer:
        page.hex(viewer.cell, None, INK, 4, 0.86 if viewer.mission else 0.96)


def _draw_mission(voyage: Voyage, mission: Mission, viewer: Ranger) -> bytes:
    beyond = mission.unexplored - set(mission.rooms)
    tokens = _tokens(voyage, mission.id)
    marks: dict[str, dict[str, Icon]] = {cell: {} for cell in mission.rooms}
    for cell, room in mission.rooms.items():
        if room.encounter:
            marks[cell]["Adversary"] = icons.adversary
        if icon := _ROOM_ICONS.get(mission.place(cell).feature):
            marks[cell][mission.place(cell).name] = icon
    legend = {name: icon for _, name, icon in tokens} | {
        n: i for found in marks.values() for n, i in found.items()
    }
    legend |= {"Corridor": icons.swatch(PASSAGE, ROOM_EDGE), "Exit": _passage, "Unexplored": icons.unknown}
    page = Page(TABLES[mission.location].title, {*mission.rooms, *beyond}, legend)
    for cell in filter(page.shows, sorted(grid.MISSION_MAP)):
        page.hex(cell, "#0e1329", "#161d3b", size=1)
    for cell, room in mission.rooms.items():
        for door in room.doors:
            page.canvas.line(
                [page.centre(cell), page.centre(grid.step(cell, door))], PASSAGE, page.radius * 0.42
            )
    for cell in beyond:
        page.hex(cell, SPACE, EXPLORED_EDGE, size=0.62)
        page.row_of(cell, [icons.unknown], 0.2, 0.22)
        page.label(cell, cell, height=-0.24, size=0.28)
    for cell, room in mission.rooms.items():
        is_corridor = mission.place(cell).feature == "corridor"
        page.hex(cell, PASSAGE if is_corridor else ROOM, ROOM_EDGE, 3, 0.86)
        if not marks[cell] and not is_corridor and cell not in [at for at, _, _ in tokens]:
            name = mission.place(cell).name.removesuffix(" Room").split()[-1]
            page.label(cell, name, INK, 0.08, 0.3)
        for door in room.doors:  # A gap in the wall.
            ends = [around(page.centre(cell), page.radius * reach, door * 60 - 90) for reach in (0.68, 0.8)]
            page.canvas.line(ends, PASSAGE, page.radius * 0.42)
        page.row_of(
            cell, [*(icon for at, _, icon in tokens if at == cell), *marks[cell].values()], 0.12, 0.31, 1.45
        )
    _label(page, voyage, viewer, list(mission.rooms))
    return page.png()


def _passage(canvas: Canvas, at: Point, size: float) -> None:
    canvas.line([around(at, size, 150), around(at, size, -30)], PASSAGE, size)
