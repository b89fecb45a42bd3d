"""What every interaction passes on its way in: is it new, is its user within the rate, are we still open?"""

import asyncio
from collections import deque
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager

from cachetools import TTLCache

from cogs.common.catalogue import GAMES, is_offered
from games.errors import Refusal

IDS_REMEMBERED = 10_000


class Door:
    def __init__(self, per_minute: int = 0, games: Collection[str] = tuple(GAMES)) -> None:
        """A rate of 0 is no limit."""
        self.per_minute, self.games = per_minute, games
        self.is_closing = False
        self.holds_private_campaigns = True
        # Whether other processes hold other guilds.
        self.has_peers = False
        self.backup_days = 0.0
        # Told each interaction's handler, outcome and seconds.
        self.observe: Callable[[str, str, float], None] = lambda handler, outcome, seconds: None
        self._order: deque[int] = deque()
        self._seen: set[int] = set()
        self._counts: TTLCache[int, list[int]] = TTLCache(100_000, ttl=60)
        self._in_flight = 0

    def is_new(self, interaction: int) -> bool:
        if interaction in self._seen:
            return False
        self._seen.add(interaction)
        self._order.append(interaction)
        if len(self._order) > IDS_REMEMBERED:
            self._seen.discard(self._order.popleft())
        return True

    def check_private(self) -> None:
        if not self.holds_private_campaigns:
            raise Refusal(
                "I can't reach your private campaign from this server. Send me the command in a DM."
            )

    def check_offered(self, name: str) -> None:
        if not is_offered(name, self.games):
            raise Refusal(
                "This bot's host has turned that game off. It is kept, should they turn it on again."
            )

    def check(self, user: int) -> None:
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
