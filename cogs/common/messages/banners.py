"""Banners that are added to their messages afterwards, so that no result waits for a picture."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from cachetools import TTLCache

# An interaction's token lasts this long.
SECONDS_OWED, MOST_OWED = 15 * 60, 1_000


class OwedBanners:
    """To add one sends its whole message again, which must not undo a later edit."""

    def __init__(self) -> None:
        self._turns: TTLCache[int, asyncio.Lock] = TTLCache(MOST_OWED, SECONDS_OWED)

    def owe(self, message_id: int) -> asyncio.Lock:
        """Note that a message awaits its banner. `paying` takes the claim that this returns."""
        self._turns[message_id] = claim = asyncio.Lock()
        return claim

    @asynccontextmanager
    async def paying(self, message_id: int, claim: asyncio.Lock) -> AsyncIterator[bool]:
        """Whether it is still owed."""
        async with claim:
            yield self._turns.get(message_id) is claim
            if self._turns.get(message_id) is claim:
                del self._turns[message_id]

    async def call_off(self, message_id: int) -> None:
        """Before any other edit of a message. If its banner is on the way, this waits for that."""
        if claim := self._turns.pop(message_id, None):
            async with claim:
                pass
