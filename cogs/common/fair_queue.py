"""Taking turns at something that every server shares, so that nobody can keep it to themselves."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from itertools import count
from typing import NamedTuple

from cachetools import LRUCache

from games.errors import Refusal

MOST_WAITING_EACH = 25
TURNS_REMEMBERED = 2_000


class Asker(NamedTuple):
    scope: int
    user: int


class FairQueue:
    """The next turn goes to whoever has gone longest without one, for their server or for themself.

    So someone who asks once waits only for the jobs that are under way, however many others have queued.
    """

    def __init__(self, at_once: int = 1) -> None:
        self._free = at_once
        self._waiting: list[tuple[Asker, asyncio.Event]] = []
        self._turn_numbers = count(1)
        self._last_of_server: LRUCache[int, int] = LRUCache(TURNS_REMEMBERED)
        self._last_of_user: LRUCache[int, int] = LRUCache(TURNS_REMEMBERED)

    @asynccontextmanager
    async def turn(self, asker: Asker) -> AsyncIterator[None]:
        """Wait for a turn, and hold it until the block is left."""
        if sum(other.user == asker.user for other, _ in self._waiting) >= MOST_WAITING_EACH:
            raise Refusal(f"I still have {MOST_WAITING_EACH} things of yours to do. Try again after those.")
        called = asyncio.Event()
        self._waiting.append((asker, called))
        self._call_next()
        try:
            await called.wait()
            yield
        finally:
            if called.is_set():
                self._free += 1
                self._call_next()
            else:
                self._waiting.remove((asker, called))

    def _call_next(self) -> None:
        if self._free and self._waiting:
            asker, called = min(self._waiting, key=lambda waiting: self._last_served(waiting[0]))
            self._waiting.remove((asker, called))
            self._last_of_server[asker.scope] = self._last_of_user[asker.user] = next(self._turn_numbers)
            self._free -= 1
            called.set()

    def _last_served(self, asker: Asker) -> tuple[int, int]:
        """A user's own turns count in every server, so that being in many gains them nothing."""
        own = self._last_of_user.get(asker.user, 0)
        return max(self._last_of_server.get(asker.scope, 0), own), own
