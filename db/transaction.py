"""One action's unit of work. It reads what is saved, and collects its changes for the writer."""

from collections.abc import Mapping
from typing import Any, Protocol

from db.scopes import Cache
from db.writer import Changes, RecordKey, Row, Stored

_OF_A_KIND = "FROM records WHERE scope = ? AND campaign = ? AND kind = ?"


class Source(Protocol):
    """What a transaction needs of the store."""

    hot_kinds: frozenset[str]
    listed_kinds: frozenset[str]

    async def settled(self, scope: int | None) -> None: ...

    async def query(self, sql: str, parameters: Row = ()) -> list[Any]: ...


class Transaction:
    """Reading a record shows this transaction's own changes. SQL shows only what was saved before it."""

    def __init__(self, store: Source, scope: int | None = None, cache: Cache | None = None) -> None:
        self.store, self.scope, self._cache = store, scope, cache
        self.changes = Changes()
        # By scope and campaign, the id of the last log entry that this has added.
        self.last_entries: dict[tuple[int, int], int] = {}
        self.goes_round_cache = False
        # The interaction being acted on, until something has noted it as handled.
        self.interaction: int | None = None
        self._read: dict[RecordKey, Stored | None] = {}

    async def run(self, sql: str, parameters: Row = ()) -> list[Any]:
        """Read rows by SQL, once the scope's earlier commits have ended."""
        await self.store.settled(self.scope)
        if self._cache and self._cache.chain.failure:  # This action has read something that was never saved.
            raise self._cache.chain.failure
        return await self.store.query(sql, parameters)

    def write(self, sql: str, parameters: Row = ()) -> None:
        """Add a statement to the commit. It isn't run until then."""
        self.changes.statements.append((sql, parameters))

    def rewrite(self, sql: str, parameters: Row = ()) -> None:
        """SQL that changes this scope's records or removes from its log, so that its cache is out of date."""
        self.goes_round_cache = True
        self.write(sql, parameters)

    async def record(self, key: RecordKey) -> Stored | None:
        if key in self.changes.records:
            return self.changes.records[key]
        if (cached := self._cached(*key[:3])) is not None:
            return cached.get(key[3])
        if self._is_known_absent(key):
            return None
        if key not in self._read:
            rows = await self.run(f"SELECT owner, body {_OF_A_KIND} AND id = ?", key)
            self._read[key] = Stored(*rows[0]) if rows else None
        return self._read[key]

    async def records(self, scope: int, campaign: int, kind: str, owner: int | None) -> list[Stored]:
        """In order of id."""
        saved = self._cached(scope, campaign, kind)
        if saved is None:
            sql = f"SELECT id, owner, body {_OF_A_KIND} AND owner = coalesce(?, owner)"
            saved = {id: Stored(*rest) for id, *rest in await self.run(sql, (scope, campaign, kind, owner))}
        changed = {
            key[3]: new for key, new in self.changes.records.items() if key[:3] == (scope, campaign, kind)
        }
        now = sorted({**saved, **changed}.items())
        return [stored for _, stored in now if stored and owner in (None, stored.owner)]

    async def next_entry_id(self, scope: int, campaign: int) -> int:
        last = self.last_entries.get((scope, campaign))
        if last is None and self._cache and scope == self.scope:
            last = self._cache.last_entries.get(campaign)
        if last is None:
            [(last,)] = await self.run(
                "SELECT max(id) FROM log WHERE scope = ? AND campaign = ?", (scope, campaign)
            )
        self.last_entries[scope, campaign] = id = (last or 0) + 1
        return id

    def _is_known_absent(self, key: RecordKey) -> bool:
        scope, campaign, kind, id = key
        if self._cache and scope == self.scope and kind in self.store.listed_kinds:
            return id not in self._cache.records.get((campaign, kind), {})
        return False

    def _cached(self, scope: int, campaign: int, kind: str) -> Mapping[int, Stored] | None:
        if self._cache and scope == self.scope and kind in self.store.hot_kinds:
            return self._cache.records.get((campaign, kind), {})
        return None
