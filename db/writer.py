"""The one connection that writes. Whatever is waiting when it is free shares a commit."""

import asyncio
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

import aiosqlite

BUSY_SECONDS = 10
ROWS_A_STATEMENT = 50
INDEX_PAGES_AT_ONCE = 200

Row = Sequence[object]
Statement = tuple[str, Row]
# Scope, campaign, kind and id.
RecordKey = tuple[int, int, str, int]

_PUT_RECORDS = "INSERT OR REPLACE INTO records VALUES {rows}"
_MERGE_INDEX = "INSERT INTO journal_index (journal_index, rank) VALUES ('merge', ?)"
_DELETE_RECORD = "DELETE FROM records WHERE scope = ? AND campaign = ? AND kind = ? AND id = ?"


class StorageTrouble(Exception):
    """The database is locked, full or failing. The transaction changed nothing."""


def named(error: Exception) -> Exception:
    """As StorageTrouble if the disk is at fault, rather than our own SQL."""
    if isinstance(error, sqlite3.OperationalError) and error.sqlite_errorcode != sqlite3.SQLITE_ERROR:
        return StorageTrouble(str(error))
    return error


class Stored(NamedTuple):
    owner: int
    body: str


@dataclass(slots=True)
class Changes:
    """What is to be written, in this order."""

    # None deletes.
    records: dict[RecordKey, Stored | None] = field(default_factory=dict)
    # By a statement that has {rows} where they go, so that many actions' rows can share it.
    rows: dict[str, list[Row]] = field(default_factory=dict)
    statements: list[Statement] = field(default_factory=list)

    def __bool__(self) -> bool:
        return bool(self.records or self.rows or self.statements)

    def add_row(self, sql: str, row: Row) -> None:
        self.rows.setdefault(sql, []).append(row)

    def take_in(self, later: "Changes") -> None:
        self.records |= later.records
        for sql, rows in later.rows.items():
            self.rows.setdefault(sql, []).extend(rows)
        self.statements += later.statements

    def as_sql(self) -> Iterator[Statement]:
        yield from ((_DELETE_RECORD, key) for key, stored in self.records.items() if stored is None)
        yield from _filled(_PUT_RECORDS, [(*key, *stored) for key, stored in self.records.items() if stored])
        for sql, rows in self.rows.items():
            yield from _filled(sql, rows)
        yield from self.statements


def _filled(sql: str, rows: Sequence[Row]) -> Iterator[Statement]:
    for start in range(0, len(rows), ROWS_A_STATEMENT):
        chunk = rows[start : start + ROWS_A_STATEMENT]
        marks = f"({'?,' * (len(chunk[0]) - 1)}?)"
        yield sql.replace("{rows}", ",".join([marks] * len(chunk))), [value for row in chunk for value in row]


@dataclass(slots=True)
class Chain:
    """Commits of which each may have read what the last one wrote. If one fails, so do those after it."""

    failure: Exception | None = None


@dataclass(slots=True)
class Commit:
    changes: Changes
    chain: Chain
    ended: asyncio.Event = field(default_factory=asyncio.Event)
    failure: Exception | None = None


class Writer:
    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection = connection
        self._in_use = asyncio.Lock()
        self._waiting: list[Commit] = []
        self._task: asyncio.Task[None] | None = None

    def add(self, changes: Changes, chain: Chain) -> Commit:
        """Queue changes for the next commit, and return at once."""
        self._waiting.append(Commit(changes, chain))
        self._task = self._task or asyncio.create_task(self._commit_all())
        return self._waiting[-1]

    async def finish(self) -> None:
        if self._task:
            await asyncio.shield(self._task)

    async def empty_write_ahead_log(self) -> bool:
        """False if a reader is in the way. To wait for one would hold up every commit."""
        async with self._in_use:
            await self._connection.execute_fetchall("PRAGMA busy_timeout = 0")
            try:
                [(is_blocked, _, _)] = await self._connection.execute_fetchall(
                    "PRAGMA wal_checkpoint(TRUNCATE)"
                )
            except sqlite3.Error as error:
                raise named(error) from error
            finally:
                await self._connection.execute_fetchall(f"PRAGMA busy_timeout = {BUSY_SECONDS * 1_000}")
        return not is_blocked

    async def compact_search_index(self) -> None:
        """The index keeps a deleted entry's words until it is merged. Commits go on between the steps."""
        pages, has_worked = -INDEX_PAGES_AT_ONCE, True  # A minus begins a merge of all of it.
        while has_worked:
            async with self._in_use:
                before = self._connection.total_changes
                try:
                    await self._connection.execute_fetchall(_MERGE_INDEX, (pages,))
                except sqlite3.Error as error:
                    raise named(error) from error
                pages, has_worked = INDEX_PAGES_AT_ONCE, self._connection.total_changes - before > 1

    async def _commit_all(self) -> None:
        try:
            async with self._in_use:
                while self._waiting:
                    batch, self._waiting = self._waiting, []
                    await self._commit_together(batch)
        finally:
            self._task = None

    async def _commit_together(self, batch: list[Commit]) -> None:
        together = Changes()
        for commit in batch:
            if not commit.chain.failure:
                together.take_in(commit.changes)
        error = await self._write(together)
        for commit in batch:
            if error and not commit.chain.failure:
                # Unless the disk is at fault, each is tried alone, so that a bad write fails only itself.
                is_disk = isinstance(error, StorageTrouble)
                commit.chain.failure = error if is_disk else await self._write(commit.changes)
            commit.failure, commit.changes = commit.chain.failure, Changes()
            commit.ended.set()

    async def _write(self, changes: Changes) -> Exception | None:
        statements = list(changes.as_sql())
        if len(statements) > 1:  # A lone one is a transaction by itself, which saves two trips to the thread.
            statements = [("BEGIN IMMEDIATE", ()), *statements, ("COMMIT", ())]
        try:
            for statement in statements:
                await self._connection.execute_fetchall(*statement)
        except Exception as error:
            with suppress(sqlite3.Error):
                await self._connection.rollback()
            return named(error)
        return None
