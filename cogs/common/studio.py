"""All that a bot needs to make its messages look as they do."""

from typing import Any

import discord

from cogs.common.artist import Artist
from cogs.common.banners import OwedBanners
from cogs.common.components import Origin
from cogs.common.hosting import Hosting
from cogs.common.look import Look
from cogs.common.payloads import Packer, as_edit
from cogs.common.reply import Reply
from cogs.common.worker import Worker


class Studio:
    def __init__(self, worker: Worker, hosting: Hosting) -> None:
        self.look = Look(hosting.has_layouts, hosting.has_banners)
        self.artist, self.banners = Artist(worker), OwedBanners()

    def packer(self, upload_limit: int) -> Packer:
        return Packer(self.look, self.artist, upload_limit)

    async def edit(
        self, message: discord.PartialMessage, reply: Reply, origin: Origin, upload_limit: int
    ) -> None:
        """Through its channel. It may be in Components V2, and only to close it is that worth asking."""
        await self.banners.call_off(message.id)
        packer, has_layouts = self.packer(upload_limit), self.look.has_layouts
        parts: dict[str, Any]
        if reply.closes:
            parts = packer.closing_parts(reply, origin, await message.fetch() if has_layouts else None)
        else:
            parts = await packer.parts(reply, origin, must_be_layout=has_layouts)
        await message.edit(**as_edit(parts))
