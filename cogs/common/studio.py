"""All that a bot needs to make its messages look as they do."""

from typing import Any

import discord

from cogs.common.artist import Artist
from cogs.common.banners import OwedBanners
from cogs.common.components import Origin
from cogs.common.fair_queue import Asker
from cogs.common.hosting import Hosting
from cogs.common.look import Look
from cogs.common.payloads import NO_PINGS, Packer, as_edit
from cogs.common.reply import Reply
from cogs.common.worker import Worker


class Studio:
    def __init__(self, worker: Worker, hosting: Hosting) -> None:
        self.look = Look(hosting.has_layouts, hosting.has_banners)
        self.artist, self.banners = Artist(worker), OwedBanners()

    def packer(self, upload_limit: int, asker: Asker) -> Packer:
        return Packer(self.look, self.artist, upload_limit, asker)

    async def edit(
        self, message: discord.PartialMessage, reply: Reply, origin: Origin, packer: Packer
    ) -> None:
        """Through its channel. It may be in Components V2, and only to close it is that worth asking."""
        await self.banners.call_off(message.id)
        has_layouts = self.look.has_layouts
        parts: dict[str, Any]
        if not reply.closes:
            parts = await packer.parts(reply, origin, must_be_layout=has_layouts)
        else:
            parts = packer.closing_parts(reply, origin, await _as_it_stands(message) if has_layouts else None)
        await message.edit(**as_edit(parts))


async def _as_it_stands(message: discord.PartialMessage) -> discord.Message:
    """To fetch it needs Read Message History. An edit that changes nothing gives it back without."""
    try:
        return await message.fetch()
    except discord.Forbidden:
        return await message.edit(allowed_mentions=NO_PINGS)
