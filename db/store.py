"""The connections, and committing transactions on them."""

import asyncio
import re
import sqlite3
from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager, suppress
from functools import lru_cache
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import NamedTuple

import aiosqlite

from db.cache import Cache
from db.files import UnusableDatabase, claim
from db.schema import migrate
from db.transaction import Statement, Transaction

BUSY_SECONDS = 10


class StorageTrouble(Exception):
    """The database is locked, full or failing. The transaction changed nothing."""


class _Waiting(NamedTuple):
    scope: int | None
    statements: list[Statement]
    saved: asyncio.Future[None]


def _is_trouble(error: BaseException) -> bool:
    """Whether the disk is at fault, rather than our own SQL."""
    return isinstance(error, sqlite3.OperationalError) and error.sqlite_errorcode != sqlite3.SQLITE_ERROR


@contextmanager
def _naming_trouble() -> Iterator[None]:
    try:
        yield
    except sqlite3.OperationalError as error:
        if _is_trouble(error):
            raise StorageTrouble(str(error)) from error
        raise


class Store:
    """Actions run one at a time. Readers have their own connection, so they never wait for a writer."""

    def __init__(self, path: Path, writer: aiosqlite.Connection, reader: aiosqlite.Connection) -> None:
        self.path = path
        self._writer, self._writing = writer, asyncio.Lock()
        self._reader, self._reading = reader, asyncio.Lock()
        self._cache = Cache()
        self._batch: list[_Waiting] = []

    @asynccontextmanager
    async def transaction(
        self, scope: int | None = None, *, writes: bool = True
    ) -> AsyncIterator[Transaction]:
        """It has committed once the block is left. Naming the scope lets it use the cache."""
        with _naming_trouble():
            if not writes:
                async with self._reading:
                    try:
                        yield Transaction(self._reader, self._begin_reading)
                    finally:
                        await self._reader.rollback()
                return
            async with self._writing:
                hot = None if scope is None else await self._cache.get(self._writer, scope)
                transaction = Transaction(self._writer, self._begin_alone, scope, hot)
                try:
                    yield transaction
                    saved = await self._finish(transaction, scope)
                except BaseException:
                    transaction.restore_cache()
                    if transaction.is_direct:
                        await self._writer.rollback()
                    raise
                finally:
                    if not self._batch:
                        self._cache.trim()
            if saved:
                # Queueing for the lock again lets every action that is already waiting join the batch.
                async with self._writing:
                    await self._commit_batch()
                await saved

    async def _begin_reading(self) -> None:
        await self._reader.execute_fetchall("BEGIN")

    async def _begin_alone(self) -> None:
        # This action may have read what the batch wrote, so it can't outlive the batch's failure.
        if not await self._commit_batch():
            raise StorageTrouble("an earlier write failed")
        await self._writer.execute_fetchall("BEGIN IMMEDIATE")

    async def _finish(self, transaction: Transaction, scope: int | None) -> asyncio.Future[None] | None:
        if scope is not None and (hot := transaction.hot(scope)):
            self._cache.grow(hot, transaction.growth)
        if transaction.is_direct or transaction.outdates_cache:
            await transaction.flush()
            await self._writer.commit()
            if transaction.outdates_cache:
                self._cache.forget()
            return None
        self._batch.append(_Waiting(scope, transaction.held, asyncio.get_running_loop().create_future()))
        return self._batch[-1].saved

    async def _commit_batch(self) -> bool:
        batch, self._batch = self._batch, []
        error = await self._commit([statement for waiting in batch for statement in waiting.statements])
        failures: dict[int | None, BaseException] = {}
        for waiting in batch:
            # One bad write fails only itself, and what followed it in its own scope.
            own = (
                error
                if error is None or _is_trouble(error)
                else failures.get(waiting.scope) or await self._commit(waiting.statements)
            )
            if own:
                failures[waiting.scope] = own
                self._cache.forget(waiting.scope)
                waiting.saved.set_exception(own)
            else:
                waiting.saved.set_result(None)
        self._cache.trim()
        return not failures

    async def _commit(self, statements: list[Statement]) -> Exception | None:
        if not statements:
            return None
        # Each call is a trip to another thread, so writes are grouped. Order matters only within a table.
        by_table: dict[str, list[Statement]] = {}
        for statement in statements:
            by_table.setdefault(_table_of(statement[0]), []).append(statement)
        try:
            for group in by_table.values():
                for sql, run in groupby(group, key=itemgetter(0)):
                    # The first write opens the SQLite transaction by itself.
                    await self._writer.executemany(sql, [parameters for _, parameters in run])
            await self._writer.commit()
        except Exception as error:
            with suppress(sqlite3.Error):
                await self._writer.rollback()
            return error
        return None

    async def setting(self, key: str) -> str | None:
        async with self.transaction(writes=False) as transaction:
            rows = await transaction.run("SELECT value FROM meta WHERE key = ?", (key,))
        return rows[0][0] if rows else None

    async def save_setting(self, key: str, value: str) -> None:
        async with self.transaction() as transaction:
            transaction.write("INSERT OR REPLACE INTO meta VALUES (?, ?)", (key, value))

    async def flush_journal(self) -> None:
        """Empty the write-ahead log, which would otherwise keep deleted text for a while."""
        with _naming_trouble():
            async with self._writing, self._reading:
                await self._writer.execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")


@lru_cache(maxsize=64)
def _table_of(sql: str) -> str:
    return re.split(r"INTO |UPDATE |FROM ", sql)[1].split()[0]


@asynccontextmanager
async def open_store(path: Path) -> AsyncIterator[Store]:
    async with AsyncExitStack() as stack:
        try:
            stack.enter_context(claim(path))
            await asyncio.to_thread(migrate, path)
            writer = await stack.enter_async_context(
                aiosqlite.connect(path, isolation_level="IMMEDIATE", timeout=BUSY_SECONDS)
            )
            await writer.executescript("PRAGMA synchronous = FULL; PRAGMA secure_delete = ON")
            reader = await stack.enter_async_context(
                aiosqlite.connect(path, isolation_level=None, timeout=BUSY_SECONDS)
            )
            await reader.execute_fetchall("PRAGMA query_only = ON")
        except (OSError, sqlite3.Error) as error:
            raise UnusableDatabase(path, str(error)) from error
        yield Store(path, writer, reader)
