"""Admission control: ignoring a repeated interaction, limiting a user's rate, and closing for a restart."""

import asyncio
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager

from cachetools import TTLCache

from games.errors import Refusal

IDS_REMEMBERED = 10_000


class Admission:
    def __init__(self, per_minute: int = 0) -> None:
        """A rate of 0 is no limit."""
        self.per_minute = per_minute
        self.is_closing = False
        self._order: deque[int] = deque()
        self._seen: set[int] = set()
        self._counts: TTLCache[int, list[int]] = TTLCache(100_000, ttl=60)
        self._in_flight = 0

    def is_new(self, interaction: int) -> bool:
        """Note an interaction's id. False if it has been seen before."""
        if interaction in self._seen:
            return False
        self._seen.add(interaction)
        self._order.append(interaction)
        if len(self._order) > IDS_REMEMBERED:
            self._seen.discard(self._order.popleft())
        return True

    def check(self, user: int) -> None:
        """Count an action against its user's rate, and refuse it if that is passed or the bot is closing."""
        if self.is_closing:
            raise Refusal("I am restarting, so nothing happened. Try again in a minute.")
        if self.per_minute:
            # A list, because assigning again would start the minute again.
            count = self._counts.setdefault(user, [0])
            count[0] += 1
            if count[0] > self.per_minute:
                raise Refusal(f"That is past the limit of {self.per_minute} actions a minute. Wait a moment.")

    @contextmanager
    def passing(self) -> Iterator[None]:
        """Count an interaction as under way, so that `close` waits for it."""
        self._in_flight += 1
        try:
            yield
        finally:
            self._in_flight -= 1

    async def close(self, patience: float) -> None:
        """Take nothing new, and wait for what is under way."""
        self.is_closing = True
        for _ in range(int(patience * 20)):
            await asyncio.sleep(0.05)
            if not self._in_flight:
                return
