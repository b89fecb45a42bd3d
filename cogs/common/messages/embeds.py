"""A card as an embed: for the console, and for a new message that is too long for Components V2."""

from collections.abc import Collection

import discord

from cogs.common.markup import unbracketed
from cogs.common.messages.look import PLAIN
from cogs.common.reply import Card, File
from games.text import shorten


def embed_of(card: Card, attached: Collection[str]) -> discord.Embed:
    embed = discord.Embed(title=shorten(PLAIN.dressed(card.title), 256) or None, colour=int(card.colour))
    if card.heading:
        embed.set_author(name=shorten(card.heading, 256))
    if card.footer:
        embed.set_footer(text=shorten(unbracketed(card.footer), 500))
    embed.description = shorten(PLAIN.dressed(card.whole_text), 4_096) or None
    for section in card.sections[:25]:
        name, text = shorten(section.name, 256), shorten(PLAIN.dressed(section.text), 1_024)
        if text and len(embed) + len(name) + len(text) <= 6_000:
            embed.add_field(name=name, value=text, inline=section.inline)
    if isinstance(card.thumbnail, str):
        embed.set_thumbnail(url=card.thumbnail or None)
    elif isinstance(card.thumbnail, File) and card.thumbnail.name in attached:
        embed.set_thumbnail(url=f"attachment://{card.thumbnail.name}")
    if card.picture and card.picture.name in attached:
        embed.set_image(url=f"attachment://{card.picture.name}")
    return embed
