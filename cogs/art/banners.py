"""A story's pictures: its title card, a banner for a place, and its closing card."""

from collections.abc import Callable
from random import Random
from typing import NamedTuple

from cogs.art import craft, faces, indoors, outdoors, sky
from cogs.art.lettering import FAINT, SMALLEST, WIDTH, clipped, drawable, size_to_fit, wrapped
from cogs.art.painting import Painting, Palette, hsl
from cogs.common.drawing import GOLD, INK, PANEL, SPACE
from cogs.common.reply import File
from cogs.common.worker import Job

HEIGHT, MARGIN = 250, 30


class Scenery(NamedTuple):
    paint: Callable[[Painting, Palette], None]
    alt_text: str


SCENERY = {
    "space": Scenery(outdoors.space, "starships passing a planet"),
    "station": Scenery(outdoors.station, "a wheel of a station, above a world"),
    "city": Scenery(outdoors.city, "lit towers at dusk"),
    "camp": Scenery(outdoors.camp, "a few domes and a mast, under far hills"),
    "wilds": Scenery(outdoors.wilds, "a forest of tall, glowing fungus trees"),
    "ice": Scenery(outdoors.ice, "peaks of ice under an aurora"),
    "water": Scenery(outdoors.water, "a boat off a lamplit quay"),
    "ruins": Scenery(outdoors.ruins, "broken pillars round an ancient gate"),
    "hall": Scenery(indoors.hall, "a lamplit hall, with arched windows full of stars"),
    "deck": Scenery(indoors.deck, "consoles, and a wide window on a planet"),
    "works": Scenery(indoors.works, "pipes and a gantry round a glowing core"),
    "vault": Scenery(indoors.vault, "a great round door in a wall of lockers"),
    "hold": Scenery(indoors.hold, "stacks of crates, and a loading door"),
    "room": Scenery(indoors.room, "a lamplit room with a round window"),
    "cave": Scenery(indoors.cave, "a cavern, lit by crystals"),
}


class Place(NamedTuple):
    name: str
    # A key of SCENERY.
    kind: str
    # Its story's title, which gives all of its places one range of colours.
    story: str


def palette_of(story: str, place: str = "") -> Palette:
    """From teal through blue to crimson, as yellows and greens make a muddy night."""
    return Palette(Random(story).uniform(200, 320) + Random(place).uniform(-22, 22))


def view_of(place: Place) -> Painting:
    painting = Painting(WIDTH, HEIGHT, f"{place.story} {place.name}")
    SCENERY[place.kind].paint(painting, palette_of(place.story, place.name))
    return painting


def _caption(painting: Painting, baseline: float, text: str, largest: int, colour: str = INK) -> None:
    size = size_to_fit(painting, text, largest, WIDTH - 2 * MARGIN)
    text = clipped(painting, text, size, WIDTH - 2 * MARGIN, "Black")
    painting.text((MARGIN + 1, baseline + 2), text, size, "#04050f", "ls", "Black")
    painting.text((MARGIN, baseline), text, size, colour, "ls", "Black")


def place_banner(place: Place) -> File:
    return File("place.jpg", Job(_draw_place, (place,)), f"{place.name}: {SCENERY[place.kind].alt_text}.")


def _draw_place(place: Place) -> bytes:
    painting = view_of(place)
    painting.fade("#04050fc8", 150, HEIGHT)
    _caption(painting, HEIGHT - 22, drawable(place.name), 44)
    return painting.jpeg()


def title_card(title: str, above: str, ship: str) -> File:
    alt_text = f"{above}: {title}. {ship} flies toward a planet."
    return File("title.jpg", Job(_draw_title, (title, above, ship)), alt_text)


def _draw_title(title: str, above: str, ship: str) -> bytes:
    height, palette = 400, palette_of(title)
    painting = Painting(WIDTH, height, title)
    sky.starfield(painting, palette)
    sky.planet(painting, (painting.chance.uniform(90, 200), 60), 18, palette.hue - 60)
    sky.planet(
        painting,
        (painting.chance.uniform(590, 650), 165),
        painting.chance.uniform(115, 145),
        palette.hue + 65,
    )
    craft.ship(painting, (330, 125), 170, ship)
    painting.fade("#04050fe0", 170, height)
    lines = wrapped(painting, drawable(title), 62, WIDTH - 2 * MARGIN, 2, "Black")
    top = height - 32 - 66 * (len(lines) - 1)
    _caption(painting, top - 66, drawable(above).upper(), SMALLEST, GOLD)
    for index, line in enumerate(lines):
        _caption(painting, top + 66 * index, line, 62)
    return painting.jpeg()


class Deed(NamedTuple):
    hero: str
    text: str


def closing_card(place: Place, ending: str, is_won: bool, deeds: tuple[Deed, ...]) -> File:
    told = " ".join(f"{deed.hero}: {deed.text}" for deed in deeds)
    job = Job(_draw_closing, (place, ending, is_won, deeds))
    return File("closing.jpg", job, f"The end of {place.story}: {ending}. {told}".strip())


def _draw_closing(place: Place, ending: str, is_won: bool, deeds: tuple[Deed, ...]) -> bytes:
    view, left, leading = view_of(place), MARGIN + 110, 35
    told = [wrapped(view, drawable(deed.text), SMALLEST, WIDTH - left - MARGIN, 3) for deed in deeds]
    heights = [max(112, 62 + leading * len(lines)) for lines in told]
    painting = Painting(WIDTH, HEIGHT + 14 + sum(heights), ending, PANEL)
    view.fade(hsl(42, 1, 0.6, 0.45) if is_won else f"{SPACE}b0", HEIGHT, 0)
    view.fade(PANEL, 70, HEIGHT, curve=1.2)
    painting.image.paste(view.image)
    _caption(painting, HEIGHT - 88, drawable(place.story).upper(), SMALLEST, GOLD if is_won else FAINT)
    _caption(painting, HEIGHT - 24, drawable(ending, "The end"), 60)
    top = HEIGHT
    for deed, lines, height in zip(deeds, told, heights, strict=True):
        painting.inlay(faces.helmet(faces.face_of(deed.hero)).image, (MARGIN + 45, top + 52), 45)
        name = clipped(painting, drawable(deed.hero, "A hero"), 32, WIDTH - left - MARGIN)
        painting.text((left, top + 38), name, 32, GOLD, "ls")
        for index, line in enumerate(lines):
            painting.text((left, top + 76 + leading * index), line, SMALLEST, INK, "ls", "Medium")
        top += height
    return painting.jpeg()
