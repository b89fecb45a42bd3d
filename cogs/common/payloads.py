"""Turning a reply into discord.py's objects, within Discord's limits."""

import asyncio
import io
from types import SimpleNamespace
from typing import Any, NamedTuple

import discord

from cogs.common.controls import Button, Field, Form, Menu, Option
from cogs.common.reply import Card, File, Reply
from games.text import shorten

NO_FILES = "I may not attach files in this channel. Ask a moderator for Attach Files, or try in a DM."


class Origin(NamedTuple):
    """Whose records a message's controls point at."""

    scope: int
    campaign: int


async def message_parts(reply: Reply, origin: Origin, may_attach: bool) -> dict[str, Any]:
    """Keyword arguments for sending a reply. For an edit, `files` becomes `attachments`."""
    if reply.closes:
        return {"view": _view(reply, origin)}
    card = reply.card
    pictures = [file for file in (card.thumbnail, card.picture) if isinstance(file, File)] if card else []
    # Discord's schema wants these ids as strings, and discord.Object would make them numbers.
    users: list[Any] = [SimpleNamespace(id=str(id)) for id in reply.pings]
    text = reply.text if may_attach or not reply.files else f"{reply.text}\n{NO_FILES}".strip()
    return {
        "content": shorten(text, 2_000) or None,
        "embeds": [_embed(card, may_attach)] if card else [],
        "view": _view(reply, origin),
        "files": [await _file(file) for file in (*pictures, *reply.files) if may_attach],
        "allowed_mentions": discord.AllowedMentions(
            everyone=False, roles=False, replied_user=False, users=users
        ),
    }


async def _file(file: File) -> discord.File:
    content = file.content if isinstance(file.content, bytes) else await asyncio.to_thread(file.content)
    return discord.File(io.BytesIO(content), file.name, description=shorten(file.alt_text, 1_024) or None)


def _embed(card: Card, may_attach: bool) -> discord.Embed:
    embed = discord.Embed(title=shorten(card.title, 256) or None, colour=int(card.colour))
    if card.heading:
        embed.set_author(name=shorten(card.heading, 256))
    if card.footer:
        embed.set_footer(text=shorten(card.footer, 500))
    embed.description = shorten(card.text, 4_096) or None
    for section in card.sections[:25]:
        name, text = shorten(section.name, 256), shorten(section.text, 1_024)
        if text and len(embed) + len(name) + len(text) <= 6_000:
            embed.add_field(name=name, value=text, inline=section.inline)
    if isinstance(card.thumbnail, str):
        embed.set_thumbnail(url=card.thumbnail or None)
    elif card.thumbnail and may_attach:
        embed.set_thumbnail(url=f"attachment://{card.thumbnail.name}")
    if card.picture and may_attach:
        embed.set_image(url=f"attachment://{card.picture.name}")
    return embed


def _view(reply: Reply, origin: Origin) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    rows = [row for row in reply.rows if (row.options if isinstance(row, Menu) else row)]
    for index, row in enumerate(rows):
        if isinstance(row, Menu):
            view.add_item(
                discord.ui.Select(
                    custom_id=row.target.custom_id(*origin),
                    placeholder=shorten(row.placeholder, 150),
                    options=[_option(option) for option in row.options],
                    row=index,
                )
            )
        else:
            for button in row:
                view.add_item(_button(button, origin, index))
    # A stopped view is only a layout: discord.py keeps nothing of it in memory.
    view.stop()
    return view


def _button(button: Button, origin: Origin, row: int) -> discord.ui.Button[discord.ui.View]:
    return discord.ui.Button(
        custom_id=button.target.custom_id(*origin),
        label=shorten(button.label, 80),
        style=button.style,
        emoji=button.emoji,
        disabled=button.disabled,
        row=row,
    )


def _option(option: Option) -> discord.SelectOption:
    return discord.SelectOption(
        label=shorten(option.label, 100),
        value=option.value,
        description=shorten(option.description, 100) or None,
        default=option.chosen,
    )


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
        options = [_option(option) for option in field.options[:25]]
        return discord.ui.Select(custom_id=field.name, options=options, required=field.required)
    return discord.ui.TextInput(
        custom_id=field.name,
        default=field.value or None,
        required=field.required,
        max_length=field.limit,
        style=discord.TextStyle.paragraph if field.long else discord.TextStyle.short,
    )
