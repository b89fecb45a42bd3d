"""What the store keeps in memory for a scope in use: its lock, and the records that most actions read."""

import asyncio
from collections import OrderedDict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from db.writer import Chain, Commit, RecordKey, Stored

MAX_CHARACTERS = 4_000_000
# Roughly what a scope's dictionaries cost beside the text in them.
_OVERHEAD = 2_000


def query_for(hot: Collection[str], listed: Collection[str]) -> str:
    """A scope's hot records and the last id in each log, with one index seek for each campaign and kind.

    A listed record comes without its body.
    """
    return f"""
    WITH RECURSIVE campaigns(id) AS (
        SELECT 0 UNION ALL SELECT coalesce(
            (SELECT min(campaign) FROM records WHERE scope = ?1
                AND campaign > campaigns.id AND campaigns.id > 0),
            CASE campaigns.id WHEN 0 THEN 1 END
        ) FROM campaigns WHERE campaigns.id IS NOT NULL
    )
    SELECT campaign, kind, records.id, owner, iif(kind IN ({", ".join(map(repr, hot))}), body, '')
    FROM campaigns CROSS JOIN records
    WHERE scope = ?1 AND campaign = campaigns.id AND kind IN ({", ".join(map(repr, (*hot, *listed)))})
    UNION ALL
    SELECT id, NULL, (SELECT max(id) FROM log WHERE scope = ?1 AND campaign = campaigns.id), NULL, NULL
    FROM campaigns WHERE id > 0
    """


class Cache:
    """A scope's hot records as its next action should see them, so with changes that are still committing."""

    def __init__(self, rows: Iterable[Sequence[Any]]) -> None:
        self.chain = Chain()
        # By campaign and kind, and then by id.
        self.records: dict[tuple[int, str], dict[int, Stored]] = {}
        self.last_entries: dict[int, int] = {}
        self.size = _OVERHEAD
        for campaign, kind, id, owner, body in rows:
            if kind is None:
                self.last_entries[campaign] = id or 0
            else:
                self.put((0, campaign, kind, id), Stored(owner, body))

    def put(self, key: RecordKey, stored: Stored | None) -> None:
        _, campaign, kind, id = key
        records = self.records.setdefault((campaign, kind), {})
        if old := records.pop(id, None):
            self.size -= len(old.body)
        if stored:
            records[id] = stored
            self.size += len(stored.body)


@dataclass(slots=True)
class Scope:
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    # Actions that hold the lock or wait for it.
    users: int = 0
    cache: Cache | None = None
    last_commit: Commit | None = None
    counted_size: int = 0

    @property
    def is_idle(self) -> bool:
        return not self.users and (self.last_commit is None or self.last_commit.ended.is_set())


class Scopes:
    """The scopes that were used last, as many as fit."""

    def __init__(self) -> None:
        self._scopes: OrderedDict[int, Scope] = OrderedDict()
        self._size = 0

    def get(self, id: int | None) -> Scope | None:
        return None if id is None else self._scopes.get(id)

    def enter(self, id: int) -> Scope:
        scope = self._scopes.get(id) or self._scopes.setdefault(id, Scope())
        self._scopes.move_to_end(id)
        scope.users += 1
        return scope

    def leave(self, scope: Scope) -> None:
        scope.users -= 1
        size = scope.cache.size if scope.cache else _OVERHEAD
        self._size, scope.counted_size = self._size + size - scope.counted_size, size
        while self._size > MAX_CHARACTERS and len(self._scopes) > 1:
            id, oldest = next(iter(self._scopes.items()))
            if not oldest.is_idle:
                return
            self._size -= self._scopes.pop(id).counted_size
