"""Commands that take a file. It is fetched before the transaction, so a slow download holds nobody up."""

from asyncio import to_thread
from collections.abc import Awaitable, Callable
from typing import TypeVar

import aiohttp
import discord

from cogs.common.context import Context
from cogs.common.pipeline import Request
from cogs.common.reply import Reply
from games.errors import Refusal

T = TypeVar("T")


async def act_on_upload(
    interaction: discord.Interaction,
    file: discord.Attachment,
    limit: int,
    prepare: Callable[[bytes], T],
    action: Callable[[Context, T], Awaitable[Reply]],
) -> None:
    request = Request(interaction, private=True)

    async def work() -> Reply:
        if file.size > limit:
            raise Refusal(f"That file is too large. The limit is {limit // 1024:,} KB.")
        try:
            data = await file.read()
        except (discord.HTTPException, aiohttp.ClientError, OSError):
            raise Refusal("I couldn't fetch that file from Discord. Upload it again.") from None
        prepared = await to_thread(prepare, data)
        async with request.context() as context:
            return await action(context, prepared)

    await request.answer(work)
