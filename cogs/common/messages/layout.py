"""A reply in Components V2. Every game's has the same order.

A banner and the story. Then a card: its outcome beside a portrait, each choice beside its button, and how
things stand. Then a board, with the other controls under it.
"""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby

from cogs.common.controls import Button, Menu, Row
from cogs.common.markup import escape, prose
from cogs.common.messages import components as parts
from cogs.common.messages.components import CONTAINER, FILE, GALLERY, TEXT, THUMBNAIL, Component, Origin
from cogs.common.messages.look import Look
from cogs.common.reply import Card, Choice, File, Reply, Section, Stock
from games.text import shorten

MOST_CHARACTERS, MOST_COMPONENTS = 4_000, 40
# For when a message's every part has been taken away, as it can't be empty.
NOTHING_LEFT = "-# Play goes on below."
# A whole line of markup.small, which can be subtext here as it can't in an embed.
_ASIDE = re.compile(r"^\*((?:[^*\\\n]|\\.)+)\*$", re.MULTILINE)


@dataclass
class Layout:
    origin: Origin
    look: Look
    # The names of the files that are being sent with it.
    attached: Collection[str]

    def of(self, reply: Reply) -> list[Component]:
        made = self._with_choices(reply, are_beside=True)
        if reply.card and reply.card.choices and sum(1 for _ in parts.walk(made)) > MOST_COMPONENTS:
            return self._with_choices(reply, are_beside=False)
        return made

    def _with_choices(self, reply: Reply, are_beside: bool) -> list[Component]:
        card, rows = reply.card, reply.rows
        made = [*self._gallery(reply.banner), *self._text(reply.text)]
        if card:
            buttons = {choice: _button_ending(choice.button, rows) for choice in card.choices if are_beside}
            # A board is outside the card, whose margins would take a sixth of a phone's width.
            container, board = self._container(card, buttons), self._gallery(card.picture)
            # A phone shows a message's end, so whichever has the buttons comes last.
            made += [*board, *container] if card.choices else [*container, *board]
            rows = _without(rows, list(buttons.values()))
        made += [file_component(file.name) for file in reply.files if file.name in self.attached]
        return [*made, *parts.rows(rows, self.origin)] or [parts.text(NOTHING_LEFT)]

    def _container(self, card: Card, buttons: Mapping[Choice, Button | None]) -> list[Component]:
        inside = self._head(card)
        for choice in card.choices:
            if button := buttons.get(choice):
                short = button._replace(label=choice.label, emoji=choice.emoji) if choice.label else button
                is_brief = choice.text.count("\n") < 2
                inside += self._beside(choice.text, parts.button(short, self.origin), 2 if is_brief else 1)
            else:
                inside += self._text(choice.text)
        inside += self._text(card.closing)
        sections = [_section(each) for each in card.sections if each.text]
        inside += [{"type": parts.SEPARATOR}] if sections and inside else []
        inside += [*self._text("\n\n".join(sections)), *self._text(_subtext(prose(card.footer)))]
        for each in texts_in(inside):
            each["content"] = _ASIDE.sub(r"-# \1", each["content"])
        container = {"type": CONTAINER, "accent_color": int(card.colour), "components": _joined(inside)}
        return [container] if inside else []

    def _head(self, card: Card) -> list[Component]:
        heading = escape(shorten(card.heading, 256))
        if card.title:
            lines = [f"### {card.title}", _subtext(heading), card.text]
        else:
            lines = [heading and f"**{heading}**", card.text]
        head = "\n".join(filter(None, lines))
        portrait = self._portrait(card)
        return self._beside(head, portrait, lines=3) if head and portrait else self._text(head)

    def _beside(self, markdown: str, accessory: Component, lines: int) -> list[Component]:
        """Only its first lines, or on a phone it would all be squeezed into a narrow column."""
        pieces = markdown.split("\n")
        first, rest = "\n".join(pieces[:lines]), "\n".join(pieces[lines:])
        return [parts.beside(self.look.dressed(first), accessory), *self._text(rest)]

    def _portrait(self, card: Card) -> Component | None:
        thumbnail, alt_text = card.thumbnail, "A portrait"
        if isinstance(thumbnail, File):
            url = f"attachment://{thumbnail.name}" if thumbnail.name in self.attached else None
            alt_text = thumbnail.alt_text
        elif isinstance(thumbnail, Stock):
            url = (emoji := self.look.emojis.get(thumbnail.emoji)) and emoji.url
        else:
            url = thumbnail
        return {"type": THUMBNAIL} | parts.media(url, alt_text) if url else None

    def _text(self, markdown: str) -> list[Component]:
        return [parts.text(self.look.dressed(markdown.strip()))] if markdown.strip() else []

    def _gallery(self, picture: File | None) -> list[Component]:
        if picture is None or picture.name not in self.attached:
            return []
        return [{"type": GALLERY, "items": [parts.media(f"attachment://{picture.name}", picture.alt_text)]}]


def file_component(name: str) -> Component:
    return {"type": FILE, "file": {"url": f"attachment://{name}"}}


def _section(section: Section) -> str:
    """There are no columns here, so what would have been one runs on."""
    unbroken = (line.replace(" ", "\u00a0", 1) for line in section.text.splitlines())
    text = " · ".join(unbroken) if section.inline else section.text
    return f"**{section.name}**\n{text}"


def _subtext(markdown: str) -> str:
    return "\n".join(f"-# {line}" for line in markdown.splitlines() if line)


def _button_ending(ending: str, rows: Sequence[Row]) -> Button | None:
    buttons = (button for row in rows if not isinstance(row, Menu) for button in row)
    return next((each for each in buttons if f":{each.target.path}".endswith(f":{ending}")), None)


def _without(rows: Sequence[Row], buttons: Collection[Button | None]) -> list[Row]:
    return [row if isinstance(row, Menu) else [each for each in row if each not in buttons] for row in rows]


def _joined(components: list[Component]) -> list[Component]:
    """Texts that follow each other become one, as a message has only so many components."""
    made = []
    for is_text, run in groupby(components, key=lambda component: component["type"] == TEXT):
        together = list(run)
        made += [parts.text("\n".join(each["content"] for each in together))] if is_text else together
    return made


def texts_in(components: Sequence[Component]) -> list[Component]:
    return [component for component in parts.walk(components) if component["type"] == TEXT]


def excess_of(components: Sequence[Component]) -> int:
    """How far it is past Discord's limit. An emoji counts twice, to be safe."""
    size = sum(len(each["content"].encode("utf-16-le", "replace")) // 2 for each in texts_in(components))
    return max(0, size - MOST_CHARACTERS)


def cut_to_fit(components: Sequence[Component]) -> None:
    while excess := excess_of(components):
        longest = max(texts_in(components), key=lambda each: len(each["content"]))
        size = len(longest["content"])
        longest["content"] = shorten(longest["content"], max(size // 2, size - excess - 1))
