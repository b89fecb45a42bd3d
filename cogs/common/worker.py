"""Reading files and drawing, in processes with limits on time and memory, so neither can stop the bot."""

import asyncio
import multiprocessing
import os
import sys
from collections import Counter
from collections.abc import AsyncIterator, Callable
from concurrent.futures import Future, ThreadPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any
from weakref import WeakValueDictionary

from cogs.common.fair_queue import Asker, FairQueue
from games.errors import Refusal

if TYPE_CHECKING:
    from pebble import ProcessPool

# With the interpreter's own files on top, a worker stays under 400 MiB.
MAX_MEMORY = 350 * 2**20
MAX_BYTES_HELD = 60 * 2**20
SECONDS_FOR_A_FILE, SECONDS_FOR_A_CAMPAIGN = 10, 180
SECONDS_TO_START = 60


@dataclass(frozen=True)
class Job:
    """A function at a module's top level, and its arguments. They and its result are pickled."""

    function: Callable[..., Any]
    arguments: tuple[Any, ...]

    def __call__(self) -> Any:
        return self.function(*self.arguments)


def _take_limits() -> None:
    if sys.platform != "win32":
        os.nice(5)
    if sys.platform == "linux":  # No other system enforces it.
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (MAX_MEMORY, MAX_MEMORY))


def _attempt(job: Job) -> Any:
    try:
        return job()
    except Refusal as error:  # Its subclasses take other arguments, so they wouldn't unpickle.
        raise Refusal(str(error)) from None


class Worker:
    """One process, started on first need. A job that passes a limit is refused, and the process replaced."""

    def __init__(self, seconds: float, idle_rounds: int = 1) -> None:
        self.seconds, self._most_idle_rounds = seconds, idle_rounds
        self._pool: ProcessPool | None = None
        self._process_id = 0
        self._running: Future[Any] | None = None
        self._idle_rounds = 0
        self._queue = FairQueue()
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="worker")

    async def run(self, job: Job, asker: Asker) -> Any:
        """Its time is counted from when its turn comes and the process is up."""
        async with self._queue.turn(asker):
            return await asyncio.get_running_loop().run_in_executor(self._thread, self._run, job)

    def rest_if_idle(self) -> None:
        """Give the process's memory back, if it has had no job for its `idle_rounds` calls."""
        self._idle_rounds += 1
        if self._pool and self._idle_rounds > self._most_idle_rounds:
            self._thread.submit(self._stop)

    def close(self) -> None:
        """For when the program ends, which would otherwise wait for every job in the line."""
        self._thread.shutdown(wait=False, cancel_futures=True)
        if self._running:
            self._running.cancel()

    def _run(self, job: Job) -> Any:
        from pebble import ProcessExpired  # Late, so that a bot that gets no files doesn't carry it.

        self._idle_rounds = 0
        try:
            self._running = self._started().schedule(_attempt, [job])
            return self._running.result(self.seconds)
        except TimeoutError:
            problem = f"longer than the limit of {self.seconds:g} seconds"
        except (MemoryError, ProcessExpired, BrokenProcessPool):
            problem = f"more memory than the limit of {MAX_MEMORY // 2**20} MB"
        finally:
            self._running = None
        self._stop()
        raise Refusal(f"That took {problem}. Try something smaller or simpler. Nothing was changed.")

    def _started(self) -> "ProcessPool":
        from pebble import ProcessPool

        # A pool whose process was killed while it was idle never works again.
        is_alive = any(child.pid == self._process_id for child in multiprocessing.active_children())
        if self._pool is None or not (is_alive and self._pool.active):
            self._stop()
            # Not a fork, which would copy the bot's memory, its threads' locks and its database's.
            spawn: Any = multiprocessing.get_context("spawn")
            self._pool = ProcessPool(1, initializer=_take_limits, context=spawn)
            self._process_id = self._pool.schedule(os.getpid).result(SECONDS_TO_START)
        return self._pool

    def _stop(self) -> None:
        pool, self._pool = self._pool, None
        if pool:
            pool.stop()  # type: ignore[no-untyped-call]
            pool.join()


class Workers:
    """Whole campaigns have a worker of their own, so that a sheet never waits behind one."""

    def __init__(self) -> None:
        self.files = Worker(SECONDS_FOR_A_FILE)
        self.campaigns = Worker(SECONDS_FOR_A_CAMPAIGN)
        # It stays up between a game's moves, as each board would otherwise wait for it to start.
        self.pictures = Worker(SECONDS_FOR_A_FILE, idle_rounds=30)
        self._bytes_held: Counter[int] = Counter()
        self._uploaders: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    def rest_if_idle(self) -> None:
        self.files.rest_if_idle()
        self.campaigns.rest_if_idle()
        self.pictures.rest_if_idle()

    def close(self) -> None:
        self.files.close()
        self.campaigns.close()
        self.pictures.close()

    @asynccontextmanager
    async def holding(self, size: int, asker: Asker) -> AsyncIterator[None]:
        """Uploads are in memory while they wait. So a user holds one at a time, and a server half of all."""
        async with self._uploaders.setdefault(asker.user, asyncio.Lock()):
            held = self._bytes_held
            if held.total() + size > MAX_BYTES_HELD or held[asker.scope] + size > MAX_BYTES_HELD // 2:
                raise Refusal("I am busy with other large files. Try again in a minute.")
            held[asker.scope] += size
            try:
                yield
            finally:
                held -= Counter({asker.scope: size})
