"""The listener as the bot runs it: loaded on first need, on a thread of its own."""

import asyncio
import logging
import math
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from time import monotonic
from typing import TYPE_CHECKING, TypeVar

from bot.listener import files
from cogs.common.fair_queue import Asker, FairQueue
from games.hearing import Ear

if TYPE_CHECKING:
    from bot.listener.ear import Listening

T = TypeVar("T")
logger = logging.getLogger(__name__)

SECONDS_BETWEEN_TRIES = 600
# How long after a download begins a line will still wait for it. Later ones are asked by menu meanwhile.
SECONDS_FOR_A_DOWNLOAD = 12


class LocalListener:
    def __init__(self, folder: Path | None = None) -> None:
        """With no folder, the model comes from the hub, or from its cache."""
        self._folder = folder
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="listener")
        self._spare_thread = ThreadPoolExecutor(1, thread_name_prefix="listener")
        self._preparing: Future[None] | None = None
        self._listening: Listening | None = None
        self._queue = FairQueue()
        self._fetch: files.Fetch | None = None
        self._next_try = 0.0
        self._told: set[int] = set()

    async def listen(self, read: Callable[[Ear], T], asker: Asker) -> T | None:
        async with self._queue.turn(asker):
            return await asyncio.get_running_loop().run_in_executor(self._thread, self._listen, read)

    def stop_fetching(self) -> None:
        """For when the program ends."""
        self._next_try = math.inf
        if fetch := self._fetch:
            fetch.stop()

    def expect(self, phrases: Sequence[str]) -> None:
        """On a thread of its own, so that no typed line waits behind it. A busy bot goes without."""
        if self._listening and (self._preparing is None or self._preparing.done()):
            self._preparing = self._spare_thread.submit(self._listening.expect, phrases)

    def has_told(self, scope: int) -> bool:
        was_told = scope in self._told
        self._told.add(scope)
        return was_told

    def _listen(self, read: Callable[[Ear], T]) -> T | None:
        if self._listening is None and monotonic() >= self._next_try:
            try:
                self._listening = self._load()
            except Exception as error:  # The hub, the disk and the runtime each fail in ways of their own.
                self._fetch, self._next_try = None, max(self._next_try, monotonic() + SECONDS_BETWEEN_TRIES)
                logger.warning("The listener's model can't be had, so /do asks by menu: %s", error)
        return read(self._listening.ear()) if self._listening else None

    def _load(self) -> "Listening | None":
        """None while its model is still on the way."""
        if missing := files.missing_libraries():
            raise ImportError(f"{missing[0]} isn't installed. `space-opera doctor` says more")
        if files.at_hand(self._folder) is None:
            self._fetch = self._fetch or files.Fetch()
            if not self._fetch.has_finished(SECONDS_FOR_A_DOWNLOAD):
                if self._fetch.seconds < files.SECONDS_TO_FETCH:
                    return None
                self._fetch.stop()
                raise TimeoutError("the model hub has stopped answering")
        from bot.listener.ear import load_listening  # Late, so that a bot that never listens stays small.

        return load_listening(self._folder)
