"""The connections that only read."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

import aiosqlite

from db.writer import Row, named


class Readers:
    def __init__(self, connections: list[aiosqlite.Connection]) -> None:
        self._idle, self._free = connections, asyncio.Semaphore(len(connections))

    @asynccontextmanager
    async def borrowed(self) -> AsyncIterator[aiosqlite.Connection]:
        async with self._free:
            connection = self._idle.pop()
            try:
                yield connection
            finally:
                self._idle.append(connection)


async def rows_from(connection: aiosqlite.Connection, sql: str, parameters: Row = ()) -> list[Any]:
    try:
        return list(await connection.execute_fetchall(sql, parameters))
    except sqlite3.Error as error:
        raise named(error) from error


class Snapshot:
    """The database as it stood at a transaction's first read, whatever is committed meanwhile."""

    hot_kinds = listed_kinds = frozenset[str]()

    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection = connection

    async def settled(self, scope: int | None) -> None:
        """It waits for no commit."""

    async def query(self, sql: str, parameters: Row = ()) -> list[Any]:
        return await rows_from(self._connection, sql, parameters)
