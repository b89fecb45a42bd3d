"""Commands that take a file. It is fetched before the transaction, so a slow download holds nobody up."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager

import aiohttp
import discord

from cogs.common.actions.request import Request
from cogs.common.reply import Reply
from games.errors import Refusal


@asynccontextmanager
async def fetched(request: Request, file: discord.Attachment, limit: int) -> AsyncIterator[bytes]:
    """An attachment's bytes, which count against the memory for uploads until the block is left."""
    if file.size > limit:
        raise Refusal(f"That file is too large. The limit is {limit // 1024:,} KB.")
    async with request.services.workers.holding(file.size, request.caller.asker):
        try:
            data = await file.read()
        except (discord.HTTPException, aiohttp.ClientError, OSError):
            raise Refusal("I couldn't fetch that file from Discord. Upload it again.") from None
        yield data


async def act_on_upload(
    interaction: discord.Interaction,
    file: discord.Attachment,
    limit: int,
    steps: Callable[[Request, bytes], Awaitable[Reply]],
) -> None:
    """Fetch a file and act on it. The steps must leave the reading of its bytes to `Request.in_worker`."""
    request = Request(interaction)

    async def work() -> Reply:
        async with fetched(request, file, limit) as data:
            return await steps(request, data)

    await request.answer(work)
