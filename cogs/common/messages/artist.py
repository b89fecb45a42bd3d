"""Making a reply's pictures off the event loop, and keeping the last few banners."""

import asyncio
import logging
from concurrent.futures import ThreadPoolExecutor

from cachetools import LRUCache

from cogs.common.fair_queue import Asker, FairQueue
from cogs.common.reply import File
from cogs.common.worker import Job, Worker
from games.errors import Refusal

logger = logging.getLogger(__name__)

BYTES_KEPT = 2 * 2**20
# One thread, because each more that works takes the interpreter from the event loop more often.
_THREAD = ThreadPoolExecutor(1, thread_name_prefix="files")


class Artist:
    def __init__(self, worker: Worker) -> None:
        self._worker, self._thread_queue = worker, FairQueue()
        self._drawn: LRUCache[Job, bytes] = LRUCache(BYTES_KEPT, getsizeof=len)

    def has_ready(self, file: File) -> bool:
        return isinstance(file.content, bytes) or (_is_a_key(file.content) and file.content in self._drawn)

    async def content_of(self, file: File, asker: Asker) -> bytes | None:
        """None for a picture that couldn't be drawn. Its message says the same in words."""
        content = file.content
        if isinstance(content, bytes):
            return content
        if not isinstance(content, Job):
            async with self._thread_queue.turn(asker):
                return await asyncio.get_running_loop().run_in_executor(_THREAD, content)
        if self.has_ready(file):
            return self._drawn[content]
        try:
            drawn: bytes = await self._worker.run(content, asker)
        except Refusal:
            logger.warning("Drawing %s passed the worker's limits", file.name)
            return None
        if _is_a_key(content) and len(drawn) < BYTES_KEPT:
            self._drawn[content] = drawn
        return drawn


def _is_a_key(job: object) -> bool:
    """A banner is drawn from a few plain values. A board's game is no such thing, and changes anyway."""
    try:
        hash(job)
    except TypeError:
        return False
    return True
