"""The database while the bot runs: a lock for each scope, a few readers, and one writer."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Collection
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from typing import Any

import aiosqlite

from db.files import UnusableDatabase, claim
from db.readers import Readers, Snapshot, rows_from
from db.schema import migrate
from db.scopes import Cache, Scope, Scopes, query_for
from db.transaction import Transaction
from db.writer import BUSY_SECONDS, Chain, Changes, Commit, Row, Writer

READERS, SNAPSHOT_READERS = 2, 3
NOTES_WAIT_SECONDS = 0.5


class Store:
    def __init__(
        self,
        path: Path,
        writer: Writer,
        readers: list[aiosqlite.Connection],
        hot_kinds: Collection[str],
        listed_kinds: Collection[str],
        notes_wait: float,
    ) -> None:
        self.path, self.hot_kinds = path.resolve(), frozenset(hot_kinds)
        self.listed_kinds, self._writer = frozenset(listed_kinds), writer
        # Apart, so that long snapshots can't keep a writing action from its reads.
        self._readers, self._snapshot_readers = Readers(readers[:READERS]), Readers(readers[READERS:])
        self._scopes, self._cache_query = Scopes(), query_for(hot_kinds, listed_kinds)
        self._notes, self._noted_scopes = Changes(), set[int]()
        self._notes_wait = notes_wait
        self._notes_timer: asyncio.TimerHandle | None = None
        self._has_deleted = False

    @asynccontextmanager
    async def transaction(
        self, scope: int | None = None, *, writes: bool = True
    ) -> AsyncIterator[Transaction]:
        """It has committed once the block is left.

        A scope's actions run one at a time, and each starts while the last one commits. One that only
        reads waits for none of them, and sees all of each or nothing. With no scope, it is for what
        belongs to none, such as settings.
        """
        if not writes:
            async with self._snapshot_readers.borrowed() as connection:
                try:
                    await rows_from(connection, "BEGIN")
                    yield Transaction(Snapshot(connection))
                finally:
                    await connection.rollback()
            return
        if scope is None:
            transaction = Transaction(self)
            yield transaction
            commit = self._hand_over(transaction, None)
        else:
            own = self._scopes.enter(scope)
            try:
                async with own.lock:
                    if own.cache is None or own.cache.chain.failure:
                        await self.settled(scope)
                        own.cache = Cache(await self.query(self._cache_query, (scope,)))
                    transaction = Transaction(self, scope, own.cache)
                    yield transaction
                    commit = self._hand_over(transaction, own)
            finally:
                self._scopes.leave(own)
        if commit:
            await commit.ended.wait()
            if commit.failure:
                raise commit.failure

    def _hand_over(self, transaction: Transaction, own: Scope | None) -> Commit | None:
        """Give the changes to the writer, and show them to the scope's next action."""
        if not transaction.changes:
            return None
        for key, stored in transaction.changes.records.items():
            cache = (scope := self._scopes.get(key[0])) and scope.cache
            if cache and key[2] in self.hot_kinds:
                cache.put(key, stored)
            elif cache and key[2] in self.listed_kinds:
                cache.put(key, stored and stored._replace(body=""))
        for (scope_id, campaign), id in transaction.last_entries.items():
            if (scope := self._scopes.get(scope_id)) and scope.cache:
                scope.cache.last_entries[campaign] = id
        commit = self._writer.add(transaction.changes, own.cache.chain if own and own.cache else Chain())
        self._has_deleted |= transaction.goes_round_cache
        if own:
            own.last_commit = commit
            own.cache = None if transaction.goes_round_cache else own.cache
        return commit

    async def settled(self, scope: int | None) -> None:
        """Wait until SQL would show all that has been done in a scope."""
        if scope in self._noted_scopes:
            self._save_notes()
        if (own := self._scopes.get(scope)) and own.last_commit:
            await own.last_commit.ended.wait()

    async def query(self, sql: str, parameters: Row = ()) -> list[Any]:
        async with self._readers.borrowed() as connection:
            return await rows_from(connection, sql, parameters)

    def note(self, scope: int, sql: str, row: Row) -> None:
        """A row that nobody waits for, and that a kill may lose. Many are saved in one later commit."""
        self._notes.add_row(sql, row)
        self._noted_scopes.add(scope)
        if self._notes_timer is None:
            self._notes_timer = asyncio.get_running_loop().call_later(self._notes_wait, self._save_notes)

    def _save_notes(self) -> None:
        if self._notes_timer:
            self._notes_timer.cancel()
            commit = self._writer.add(self._notes, Chain())
            for scope in filter(None, map(self._scopes.get, self._noted_scopes)):
                scope.last_commit = commit
            self._notes, self._noted_scopes, self._notes_timer = Changes(), set(), None

    async def setting(self, key: str) -> str | None:
        rows = await self.query("SELECT value FROM meta WHERE key = ?", (key,))
        return rows[0][0] if rows else None

    async def save_setting(self, key: str, value: str) -> None:
        async with self.transaction() as transaction:
            transaction.write("INSERT OR REPLACE INTO meta VALUES (?, ?)", (key, value))

    async def scour(self) -> None:
        """Rid the search index and the write-ahead log of deleted text, which they would keep for a while."""
        if self._has_deleted:
            self._has_deleted = False
            await self._writer.compact_search_index()
            if not await self._writer.empty_write_ahead_log():
                self._has_deleted = True

    async def close(self) -> None:
        self._save_notes()
        await self._writer.finish()


@asynccontextmanager
async def open_store(
    path: Path,
    hot_kinds: Collection[str] = (),
    listed_kinds: Collection[str] = (),
    notes_wait: float = NOTES_WAIT_SECONDS,
) -> AsyncIterator[Store]:
    """`hot_kinds` are the kinds of record to keep in memory, and `listed_kinds` those whose ids to."""
    async with AsyncExitStack() as stack:

        async def connect(pragmas: str) -> aiosqlite.Connection:
            opening = aiosqlite.connect(path, isolation_level=None, timeout=BUSY_SECONDS)
            connection = await stack.enter_async_context(opening)
            await connection.executescript(pragmas)
            return connection

        try:
            stack.enter_context(claim(path))
            await asyncio.to_thread(migrate, path)
            writer = Writer(await connect("PRAGMA synchronous = FULL; PRAGMA secure_delete = ON"))
            readers = [await connect("PRAGMA query_only = ON") for _ in range(READERS + SNAPSHOT_READERS)]
        except (OSError, sqlite3.Error) as error:
            raise UnusableDatabase(path, str(error)) from error
        store = Store(path, writer, readers, hot_kinds, listed_kinds, notes_wait)
        stack.push_async_callback(store.close)
        yield store
