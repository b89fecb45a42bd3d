"""One action's view of the database."""

from collections.abc import Awaitable, Callable, Sequence
from typing import Any

import aiosqlite

from db.cache import HotScope

Statement = tuple[str, Sequence[object]]


class Transaction:
    """Writes are held back while every read comes from memory, so that many actions can share a commit.

    The first real query ends that: the transaction then has the connection to itself.
    """

    def __init__(
        self,
        connection: aiosqlite.Connection,
        begin: Callable[[], Awaitable[None]],
        scope: int | None = None,
        hot: HotScope | None = None,
    ) -> None:
        self._connection, self._begin = connection, begin
        self._scope, self._hot = scope, hot
        self.held: list[Statement] = []
        self.is_direct = False
        self.outdates_cache = False
        self.growth = 0
        # The interaction being acted on, until something has noted it as handled.
        self.interaction: int | None = None
        self._restorers: list[Callable[[], object]] = []

    def hot(self, scope: int) -> HotScope | None:
        return self._hot if scope == self._scope else None

    async def run(self, sql: str, parameters: Sequence[object] = ()) -> list[Any]:
        await self.flush()
        return list(await self._connection.execute_fetchall(sql, parameters))

    def write(self, sql: str, parameters: Sequence[object] = ()) -> None:
        self.held.append((sql, parameters))

    def rewrite(self, sql: str, parameters: Sequence[object] = ()) -> None:
        """A write to records or the log that goes round the cache."""
        self.outdates_cache = True
        self.write(sql, parameters)

    async def flush(self) -> None:
        if not self.is_direct:
            self.is_direct = True
            await self._begin()
        held, self.held = self.held, []
        for sql, parameters in held:
            await self._connection.execute_fetchall(sql, parameters)

    def set_cached(self, mapping: dict[int, Any], key: int, value: object) -> None:
        """Change or, with None, remove something in the cache, in a way that a rollback takes back."""
        before = mapping.get(key)
        self._restorers.append(lambda: _assign(mapping, key, before))
        _assign(mapping, key, value)

    def restore_cache(self) -> None:
        for restore in reversed(self._restorers):
            restore()


def _assign(mapping: dict[int, Any], key: int, value: object) -> None:
    if value is None:
        mapping.pop(key, None)
    else:
        mapping[key] = value
