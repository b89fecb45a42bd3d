"""Discord's components, as the JSON that it takes. discord.py's classes would only be turned into this."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import discord

from cogs.common.controls import Button, Menu, Option, Row
from games.text import shorten

Component = dict[str, Any]
ROW, BUTTON, MENU, SECTION, TEXT, THUMBNAIL, GALLERY, FILE, SEPARATOR, CONTAINER = (
    1,
    2,
    3,
    9,
    10,
    11,
    12,
    13,
    14,
    17,
)


class Origin(NamedTuple):
    """Whose records a message's controls point at."""

    scope: int
    campaign: int


class Ready(discord.ui.LayoutView):
    """Components for discord.py to send. It keeps nothing of them, as presses are routed by their ids."""

    def __init__(self, components: list[Component]) -> None:
        super().__init__(timeout=None)
        self.stop()
        self._components = components

    def to_components(self) -> list[Component]:
        return self._components

    def has_components_v2(self) -> bool:
        return any(component["type"] != ROW for component in self._components)


def walk(components: Sequence[Component]) -> Iterator[Component]:
    for component in components:
        yield component
        yield from walk(component.get("components", ()))
        yield from walk([component["accessory"]] if "accessory" in component else ())


def text(markdown: str) -> Component:
    return {"type": TEXT, "content": markdown}


def beside(markdown: str, accessory: Component) -> Component:
    return {"type": SECTION, "components": [text(markdown)], "accessory": accessory}


def media(url: str, alt_text: str) -> Component:
    return {"media": {"url": url}, "description": shorten(alt_text, 1_024) or None}


def rows(controls: Sequence[Row], origin: Origin) -> list[Component]:
    """Empty ones are left out."""
    filled = []
    for row in controls:
        if isinstance(row, Menu):
            filled.append([_menu(row, origin)] if row.options else [])
        else:
            filled.append([button(each, origin) for each in row])
    return [{"type": ROW, "components": items} for items in filled if items]


def button(control: Button, origin: Origin) -> Component:
    made = {
        "type": BUTTON,
        "style": int(control.style),
        "disabled": control.disabled,
        "label": shorten(control.label, 80),
        "custom_id": control.target.custom_id(*origin),
    }
    return made | {"emoji": {"id": None, "name": control.emoji}} if control.emoji else made


def _menu(menu: Menu, origin: Origin) -> Component:
    return {
        "type": MENU,
        "custom_id": menu.target.custom_id(*origin),
        "min_values": 1,
        "max_values": 1,
        "disabled": False,
        "required": True,
        "placeholder": shorten(menu.placeholder, 150),
        "options": [option(each).to_dict() for each in menu.options],
    }


def option(choice: Option) -> discord.SelectOption:
    return discord.SelectOption(
        label=shorten(choice.label, 100),
        value=choice.value,
        description=shorten(choice.description, 100) or None,
        default=choice.chosen,
    )
