"""The connection, and transactions on it."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from typing import Any

import aiosqlite

from db.schema import UnusableDatabase, migrate

BUSY_SECONDS = 10


class StorageTrouble(Exception):
    """The database is locked, full or failing. The transaction changed nothing."""


class Transaction:
    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection = connection

    async def run(self, sql: str, parameters: Sequence[object] = ()) -> list[Any]:
        return list(await self._connection.execute_fetchall(sql, parameters))


class _Lane:
    """A connection and the lock that keeps its transactions from interleaving."""

    def __init__(self, connection: aiosqlite.Connection, begin: str) -> None:
        self.connection, self.begin, self.lock = connection, begin, asyncio.Lock()


class Store:
    """Readers have a connection of their own, so autocomplete never waits behind a locked writer."""

    def __init__(self, writer: aiosqlite.Connection, reader: aiosqlite.Connection) -> None:
        self._writer = _Lane(writer, "BEGIN IMMEDIATE")
        self._reader = _Lane(reader, "BEGIN")

    @asynccontextmanager
    async def transaction(self, *, writes: bool = True) -> AsyncIterator[Transaction]:
        lane = self._writer if writes else self._reader
        async with lane.lock:
            try:
                try:
                    await lane.connection.execute_fetchall(lane.begin)
                    yield Transaction(lane.connection)
                    await lane.connection.commit()
                except BaseException:
                    await lane.connection.rollback()
                    raise
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode == sqlite3.SQLITE_ERROR:  # Our own bad SQL, not the disk.
                    raise
                raise StorageTrouble(str(error)) from error

    async def setting(self, key: str) -> str | None:
        async with self.transaction(writes=False) as transaction:
            rows = await transaction.run("SELECT value FROM meta WHERE key = ?", (key,))
        return rows[0][0] if rows else None

    async def save_setting(self, key: str, value: str) -> None:
        async with self.transaction() as transaction:
            await transaction.run("INSERT OR REPLACE INTO meta VALUES (?, ?)", (key, value))


@asynccontextmanager
async def open_store(path: Path) -> AsyncIterator[Store]:
    async with AsyncExitStack() as stack:
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            writer = await stack.enter_async_context(_connect(path))
            await migrate(writer)
            await writer.execute_fetchall("PRAGMA synchronous = FULL")
            reader = await stack.enter_async_context(_connect(path))
            await reader.execute_fetchall("PRAGMA query_only = ON")
        except (OSError, sqlite3.Error, UnusableDatabase) as error:
            raise UnusableDatabase(f"Can't use the database {path}: {error}.") from error
        yield Store(writer, reader)


def _connect(path: Path) -> aiosqlite.Connection:
    return aiosqlite.connect(path, isolation_level=None, timeout=BUSY_SECONDS)
