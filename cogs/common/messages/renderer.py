"""Turning a reply into discord.py's arguments, within Discord's limits."""

import io
from collections.abc import Sequence
from dataclasses import replace
from types import SimpleNamespace
from typing import Any, NamedTuple

import discord

from cogs.common.controls import Field, Form
from cogs.common.fair_queue import Asker
from cogs.common.messages import closing, components, layout
from cogs.common.messages.artist import Artist
from cogs.common.messages.banners import OwedBanners
from cogs.common.messages.components import Component, Origin, Ready
from cogs.common.messages.embeds import embed_of
from cogs.common.messages.layout import Layout
from cogs.common.messages.look import PLAIN, Look
from cogs.common.reply import File, Reply
from cogs.common.worker import Worker
from games.text import shorten

NO_FILES = "I may not attach files in this channel. Ask a moderator for Attach Files, or try in a DM."
WHOLE_MESSAGE = "whole-message.txt"
MOST_CONTENT = 2_000
# For a message that answers no interaction, which would say what its server allows.
UPLOAD_LIMIT = 10 * 2**20
# An edit must say so itself, or Discord reads every mention in the message anew.
NO_PINGS = discord.AllowedMentions.none()

Parts = dict[str, Any]


class Destination(NamedTuple):
    """Where a message is going, as far as that changes how it is made."""

    origin: Origin
    # With 0, it may attach nothing.
    upload_limit: int
    # Whose turn its pictures take in the worker.
    asker: Asker


class Renderer:
    """Makes the keyword arguments that send a reply. For an edit, they go through `as_edit`."""

    def __init__(self, worker: Worker, *, has_banners: bool = True) -> None:
        self.look, self.artist, self.banners = Look(), Artist(worker), OwedBanners()
        self.has_banners = has_banners

    def learn_commands(self, ids: dict[str, int]) -> None:
        """From now on, show these commands as mentions that can be pressed."""
        self.look.command_ids = ids

    def prefers_layout(self, reply: Reply) -> bool:
        return reply.card is not None

    def sends_banner_later(self, banner: File, *, is_an_edit: bool) -> bool:
        """A banner that is already on a message would flicker if it were left out of an edit."""
        return self.has_banners and not (is_an_edit and self.artist.has_ready(banner))

    async def parts(self, reply: Reply, to: Destination, *, must_be_layout: bool = False) -> Parts:
        """A message that is in Components V2 can never be anything else, which `must_be_layout` is for."""
        is_layout = must_be_layout or self.prefers_layout(reply)
        reply, files = await self._with_files(reply, to, is_layout)
        made = self._laid_out(reply, to, files, must_be_layout) if is_layout else None
        parts = {"content": None, "view": Ready(made)} if made else self._plain(reply, to.origin, files)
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

    async def edit(self, message: discord.PartialMessage, reply: Reply, to: Destination) -> None:
        """Change an older message through its channel."""
        await self.banners.call_off(message.id)
        if reply.closes:
            parts = self.closing_parts(reply, to.origin, await _as_it_stands(message))
        else:
            parts = await self.parts_by_id(reply, to)
        await message.edit(**as_edit(parts))

    async def parts_by_id(self, reply: Reply, to: Destination) -> Parts:
        """For a message that is known only by its id, and so may be in Components V2."""
        return await self.parts(reply, to, must_be_layout=True)

    async def _with_files(
        self, reply: Reply, to: Destination, is_layout: bool
    ) -> tuple[Reply, list[discord.File]]:
        """The reply as it must be with the files that can be had, and those files."""
        if not to.upload_limit:
            return replace(reply, text=f"{reply.text}\n{NO_FILES}") if reply.files else reply, []
        files, card = [], reply.card
        if (
            self.has_banners
            and reply.banner
            and (drawn := await self.artist.content_of(reply.banner, to.asker))
        ):
            files.append(_attachment(reply.banner.name, drawn, reply.banner.alt_text))
            if is_layout and reply.card_under_banner:
                card = reply.card_under_banner
                reply = replace(reply, card=card)
        pictures = (card.thumbnail, card.picture) if card else ()
        for file in (*(each for each in pictures if isinstance(each, File)), *reply.files):
            content = await self.artist.content_of(file, to.asker)
            if content is not None and len(content) > to.upload_limit:
                limit = f"The file is past Discord's limit of {to.upload_limit // 2**20} MB here."
                reply = replace(reply, text=f"{reply.text}\n{limit}")
            elif content is not None:
                files.append(_attachment(file.name, content, file.alt_text))
        return reply, files

    def _laid_out(
        self, reply: Reply, to: Destination, files: list[discord.File], must_fit: bool
    ) -> list[Component] | None:
        """None if it is too long, and needn't be made to fit."""
        attached = [file.filename for file in files]
        for look in (self.look, PLAIN):
            made = Layout(to.origin, look, attached).of(reply)
            if not layout.excess_of(made):
                return made
        if not must_fit:
            return None
        if to.upload_limit:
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


async def _as_it_stands(message: discord.PartialMessage) -> discord.Message:
    """To fetch it needs Read Message History. An edit that changes nothing gives it back without."""
    try:
        return await message.fetch()
    except discord.Forbidden:
        return await message.edit(allowed_mentions=NO_PINGS)


def _attachment(name: str, content: bytes, alt_text: str) -> discord.File:
    return discord.File(io.BytesIO(content), name, description=shorten(alt_text, 1_024) or None)


def components_of(message: discord.Message) -> list[Component]:
    # A message that came with no components has no such attribute.
    return closing.as_it_stands([each.to_dict() for each in getattr(message, "components", ())])


def size_of_files(parts: Parts) -> int:
    return sum(len(file.fp.getvalue()) for file in parts.get("files", ()))


def as_edit(parts: Parts) -> Parts:
    """The keyword arguments for sending a message, as those for editing one."""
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
