"""Turning a reply into discord.py's arguments, within Discord's limits."""

import io
from collections.abc import Sequence
from dataclasses import dataclass, replace
from types import SimpleNamespace
from typing import Any

import discord

from cogs.common import closing, components, layout
from cogs.common.artist import Artist
from cogs.common.components import Component, Ready
from cogs.common.components import Origin as Origin
from cogs.common.controls import Field, Form
from cogs.common.embeds import embed_of
from cogs.common.fair_queue import Asker
from cogs.common.layout import Layout
from cogs.common.look import PLAIN, Look
from cogs.common.reply import File, Reply
from games.text import shorten

NO_FILES = "I may not attach files in this channel. Ask a moderator for Attach Files, or try in a DM."
WHOLE_MESSAGE = "whole-message.txt"
MOST_CONTENT = 2_000
# An edit must say so itself, or Discord reads every mention in the message anew.
NO_PINGS = discord.AllowedMentions.none()

Parts = dict[str, Any]


@dataclass
class Packer:
    """Makes the keyword arguments that send a reply. For an edit, they go through `as_edit`."""

    look: Look
    artist: Artist
    # With 0, it may attach nothing.
    upload_limit: int
    asker: Asker

    async def parts(self, reply: Reply, origin: Origin, *, must_be_layout: bool = False) -> Parts:
        """A message that is in Components V2 can never be anything else, which `must_be_layout` is for."""
        reply, files = await self._with_files(reply)
        made = None
        if must_be_layout or (self.look.has_layouts and reply.card):
            made = self._laid_out(reply, origin, files, must_be_layout)
        parts = {"content": None, "view": Ready(made)} if made else self._plain(reply, origin, files)
        # Discord's schema wants these ids as strings, and discord.Object would make them numbers.
        users: list[Any] = [SimpleNamespace(id=str(id)) for id in reply.pings]
        pings = discord.AllowedMentions(everyone=False, roles=False, replied_user=False, users=users)
        return parts | {"files": files, "allowed_mentions": pings}

    def closing_parts(self, reply: Reply, origin: Origin, message: discord.Message | None) -> Parts:
        """For a reply that `closes` a message."""
        if message and message.flags.components_v2:
            closed = closing.closed(components_of(message), reply, origin, self.look)
            return {"view": Ready(closed), "allowed_mentions": NO_PINGS}
        parts: Parts = {"view": Ready(components.rows(reply.rows, origin)), "allowed_mentions": NO_PINGS}
        if reply.wipes_text:
            parts["content"] = self._content(reply.text)
        return parts | {"embeds": [], "files": []} if reply.wipes_card else parts

    async def _with_files(self, reply: Reply) -> tuple[Reply, list[discord.File]]:
        """The reply, which now says so if it lacks a file, and those that it has."""
        if not self.upload_limit:
            return replace(reply, text=f"{reply.text}\n{NO_FILES}") if reply.files else reply, []
        banner = reply.banner if self.look.has_banners else None
        pictures = [banner, *((reply.card.thumbnail, reply.card.picture) if reply.card else ())]
        files = []
        for file in (*(each for each in pictures if isinstance(each, File)), *reply.files):
            content = await self.artist.content_of(file, self.asker)
            if content is not None and len(content) > self.upload_limit:
                limit = f"The file is past Discord's limit of {self.upload_limit // 2**20} MB here."
                reply = replace(reply, text=f"{reply.text}\n{limit}")
            elif content is not None:
                files.append(_attachment(file.name, content, file.alt_text))
        return reply, files

    def _laid_out(
        self, reply: Reply, origin: Origin, files: list[discord.File], must_fit: bool
    ) -> list[Component] | None:
        """None if it is too long, and needn't be made to fit."""
        attached = [file.filename for file in files]
        for look in (self.look, PLAIN):
            made = Layout(origin, look, attached).of(reply)
            if not layout.excess_of(made):
                return made
        if not must_fit:
            return None
        if self.upload_limit:
            whole = "\n\n".join(each["content"] for each in layout.texts_in(made))
            files.append(_attachment(WHOLE_MESSAGE, whole.encode(errors="replace"), "The whole message"))
            made.append(layout.file_component(WHOLE_MESSAGE))
        layout.cut_to_fit(made)
        return made

    def _plain(self, reply: Reply, origin: Origin, files: Sequence[discord.File]) -> Parts:
        return {
            "content": self._content(reply.text),
            "embeds": [embed_of(reply.card, [file.filename for file in files])] if reply.card else [],
            "view": Ready(components.rows(reply.rows, origin)),
        }

    def _content(self, markdown: str) -> str | None:
        content = self.look.dressed(markdown.strip())
        if len(content) > MOST_CONTENT:
            content = shorten(PLAIN.dressed(markdown.strip()), MOST_CONTENT)
        return content or None


def _attachment(name: str, content: bytes, alt_text: str) -> discord.File:
    return discord.File(io.BytesIO(content), name, description=shorten(alt_text, 1_024) or None)


def components_of(message: discord.Message) -> list[Component]:
    # A message that came with no components has no such attribute.
    return closing.as_it_stands([each.to_dict() for each in getattr(message, "components", ())])


def size_of_files(parts: Parts) -> int:
    return sum(len(file.fp.getvalue()) for file in parts.get("files", ()))


def as_edit(parts: Parts) -> Parts:
    edit = {"attachments" if name == "files" else name: value for name, value in parts.items()}
    # An older message can be given Components V2, once its embed is gone.
    return {"embeds": []} | edit if "files" in parts else edit


def modal_of(form: Form, origin: Origin) -> discord.ui.Modal:
    modal = discord.ui.Modal(title=shorten(form.title, 45), custom_id=form.target.custom_id(*origin))
    for field in form.fields:
        hint = shorten(field.hint, 100) or None
        modal.add_item(
            discord.ui.Label(text=shorten(field.label, 45), description=hint, component=_input(field))
        )
    modal.stop()
    return modal


def _input(field: Field) -> discord.ui.Item[Any]:
    if field.options:
        options = [components.option(option) for option in field.options[:25]]
        return discord.ui.Select(custom_id=field.name, options=options, required=field.required)
    return discord.ui.TextInput(
        custom_id=field.name,
        default=field.value or None,
        required=field.required,
        max_length=field.limit,
        style=discord.TextStyle.paragraph if field.long else discord.TextStyle.short,
    )
