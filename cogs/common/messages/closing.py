"""Changing a layout that was sent earlier, of which we know only what Discord gives back."""

from collections.abc import Mapping, Sequence
from itertools import takewhile

from cogs.common.messages import components as parts
from cogs.common.messages.components import (
    CONTAINER,
    FILE,
    GALLERY,
    ROW,
    SECTION,
    TEXT,
    THUMBNAIL,
    Component,
    Origin,
)
from cogs.common.messages.layout import NOTHING_LEFT, cut_to_fit, file_component
from cogs.common.messages.look import Look
from cogs.common.reply import Reply


def as_it_stands(sent: Sequence[Mapping[str, object]]) -> list[Component]:
    """A message's components as Discord gave them, in the form in which it takes them back."""
    made = []
    for component in sent:
        copy: Component = {key: value for key, value in component.items() if key != "id"}
        if "components" in copy:
            copy["components"] = as_it_stands(copy["components"])
        if "accessory" in copy:
            [copy["accessory"]] = as_it_stands([copy["accessory"]])
        if "media" in copy:
            copy["media"] = {"url": copy["media"]["url"]}
        if "items" in copy:
            copy["items"] = as_it_stands(copy["items"])
        made.append(file_component(_name_in(copy["file"]["url"])) if copy.get("type") == FILE else copy)
    return made


def _name_in(url: str) -> str:
    return url.partition("?")[0].rpartition("/")[2]


def closed(sent: list[Component], reply: Reply, origin: Origin, look: Look) -> list[Component]:
    """A message after a reply that `closes` it."""
    kept = _without_controls(sent)
    banner = list(takewhile(lambda each: each["type"] == GALLERY, kept))
    story = [each for each in kept if each["type"] == TEXT]
    card = [each for each in kept[len(banner) :] if each["type"] != TEXT and not reply.wipes_card]
    if reply.wipes_text:
        story = [parts.text(look.dressed(reply.text))] if reply.text else []
    kept = [*banner, *story, *card] or [parts.text(NOTHING_LEFT)]
    cut_to_fit(kept)
    return [*kept, *parts.rows(reply.rows, origin)]


def _without_controls(components: list[Component]) -> list[Component]:
    kept = []
    for component in components:
        if component["type"] == CONTAINER:
            kept.append(component | {"components": _without_controls(component["components"])})
        elif component["type"] == SECTION and component["accessory"]["type"] != THUMBNAIL:
            kept += component["components"]
        elif component["type"] != ROW:
            kept.append(component)
    return kept
