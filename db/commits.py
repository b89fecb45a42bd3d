"""Committing many actions' writes with one fsync."""

import asyncio
import re
import sqlite3
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

import aiosqlite

from db.cache import HotScope
from db.transaction import Statement

ROWS_A_STATEMENT = 50


class _Waiting(NamedTuple):
    hot: HotScope
    statements: list[Statement]
    saved: asyncio.Future[None]


def is_trouble(error: BaseException) -> bool:
    """Whether the disk is at fault, rather than our own SQL."""
    return isinstance(error, sqlite3.OperationalError) and error.sqlite_errorcode != sqlite3.SQLITE_ERROR


class SharedCommits:
    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection = connection
        self._waiting: list[_Waiting] = []
        self._committer: asyncio.Task[None] | None = None

    def add(self, hot: HotScope, statements: list[Statement]) -> asyncio.Future[None]:
        saved = asyncio.get_running_loop().create_future()
        self._waiting.append(_Waiting(hot, statements, saved))
        self._committer = self._committer or asyncio.create_task(self._commit_all())
        return saved

    async def drain(self) -> None:
        if self._committer:
            await asyncio.shield(self._committer)

    async def _commit_all(self) -> None:
        try:
            while self._waiting:
                batch, self._waiting = self._waiting, []
                sound = [waiting for waiting in batch if not waiting.hot.failure]
                error = await self._commit(
                    [statement for waiting in sound for statement in waiting.statements]
                )
                for hot, statements, saved in batch:
                    # One bad write fails only itself, and whatever has since read it from the cache.
                    if error and not hot.failure:
                        hot.failure = error if is_trouble(error) else await self._commit(statements)
                    if not saved.cancelled():
                        saved.set_exception(hot.failure) if hot.failure else saved.set_result(None)
        finally:
            self._committer = None

    async def _commit(self, statements: list[Statement]) -> Exception | None:
        merged = list(_merged(statements))
        try:
            # A lone statement is a transaction by itself, which saves two trips to the connection's thread.
            for statement in (
                merged if len(merged) < 2 else [("BEGIN IMMEDIATE", ()), *merged, ("COMMIT", ())]
            ):
                await self._connection.execute_fetchall(*statement)
        except Exception as error:
            with suppress(sqlite3.Error):
                await self._connection.rollback()
            return error
        return None


@lru_cache(maxsize=64)
def _table_of(sql: str) -> str:
    return re.split(r"INTO |UPDATE |FROM ", sql)[1].split()[0]


def _merged(statements: list[Statement]) -> Iterator[Statement]:
    """The same writes, with runs of inserts as one. Order matters only within a table."""
    for sql, run in groupby(
        sorted(statements, key=lambda statement: _table_of(statement[0])), key=itemgetter(0)
    ):
        rows = [parameters for _, parameters in run]
        values = sql.partition(" VALUES ")[2]
        step = ROWS_A_STATEMENT if values else 1
        for start in range(0, len(rows), step):
            chunk = rows[start : start + step]
            yield sql + f", {values}" * (len(chunk) - 1), [value for row in chunk for value in row]
