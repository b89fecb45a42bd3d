"""The few small records that nearly every action reads, kept in memory for the scopes in use."""

from collections import OrderedDict
from dataclasses import dataclass, field

import aiosqlite

HOT_KINDS = ("campaign", "link", "sheet", "player", "macro", "conflict")
MAX_CHARACTERS = 4_000_000
# Roughly what a scope's dictionaries cost beside the text in them.
_SCOPE_OVERHEAD = 2_000

# One query, with one index seek for each campaign and kind, however long the scope's log is.
_LOAD = f"""
WITH RECURSIVE campaigns(id) AS (
    SELECT 0 UNION ALL SELECT coalesce(
        (SELECT min(campaign) FROM records WHERE scope = ?1 AND campaign > campaigns.id AND campaigns.id > 0),
        CASE campaigns.id WHEN 0 THEN 1 END
    ) FROM campaigns WHERE campaigns.id IS NOT NULL
)
SELECT campaign, kind, records.id, owner, body FROM campaigns CROSS JOIN records
WHERE scope = ?1 AND campaign = campaigns.id AND kind IN {HOT_KINDS}
UNION ALL
SELECT id, NULL, (SELECT max(id) FROM log WHERE scope = ?1 AND campaign = campaigns.id), NULL, NULL
FROM campaigns WHERE id > 0
"""


@dataclass
class HotScope:
    # By campaign and kind, then by id: the owner and the body.
    records: dict[tuple[int, str], dict[int, tuple[int, str]]] = field(default_factory=dict)
    last_entry: dict[int, int] = field(default_factory=dict)
    size: int = _SCOPE_OVERHEAD
    # Set once a write that this copy already shows has failed to commit.
    failure: Exception | None = None


class Cache:
    def __init__(self) -> None:
        self._scopes: OrderedDict[int, HotScope] = OrderedDict()
        self._size = 0

    async def get(self, connection: aiosqlite.Connection, scope: int) -> HotScope:
        if scope in self._scopes and self._scopes[scope].failure:
            self.forget(scope)
        if scope in self._scopes:
            self._scopes.move_to_end(scope)
            return self._scopes[scope]
        hot = HotScope()
        for campaign, kind, id, owner, body in await connection.execute_fetchall(_LOAD, (scope,)):
            if kind is None:
                hot.last_entry[campaign] = id or 0
            else:
                hot.records.setdefault((campaign, kind), {})[id] = (owner, body)
                hot.size += len(body)
        self._scopes[scope] = hot
        self._size += hot.size
        return hot

    def grow(self, hot: HotScope, characters: int) -> None:
        hot.size += characters
        self._size += characters

    def forget(self, scope: int | None = None) -> None:
        """Drop one scope, or all."""
        for key in list(self._scopes) if scope is None else [scope]:
            if hot := self._scopes.pop(key, None):
                self._size -= hot.size

    @property
    def is_full(self) -> bool:
        return self._size > MAX_CHARACTERS

    def trim(self) -> None:
        """Only safe while nothing is waiting to be committed."""
        while self._size > 0.9 * MAX_CHARACTERS and len(self._scopes) > 1:
            self.forget(next(iter(self._scopes)))
