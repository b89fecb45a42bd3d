"""Typed records within one campaign. Every write is noted, so that undo needs no inverse moves."""

from typing import ClassVar, NamedTuple, TypeVar

from pydantic import BaseModel

from db.cache import HOT_KINDS
from db.transaction import Transaction

SCOPE_WIDE = 0


class Record(BaseModel):
    KIND: ClassVar[str]

    id: int = 0
    owner: int = 0

    @property
    def is_sound(self) -> bool:
        """Whether play could have made it. An import asks, as a file can be edited."""
        return True


R = TypeVar("R", bound=Record)


class Change(NamedTuple):
    kind: str
    id: int
    before: str | None
    after: str | None


class Records:
    """One campaign's records. No method can reach another scope's."""

    def __init__(self, transaction: Transaction, scope: int, campaign: int) -> None:
        self.transaction = transaction
        self.scope, self.campaign = scope, campaign
        self.changes: dict[tuple[str, int], Change] = {}
        self.kinds_written: set[str] = set()

    def of_campaign(self, campaign: int) -> "Records":
        return Records(self.transaction, self.scope, campaign)

    async def get(self, model: type[R], id: int) -> R | None:
        body = await self.read(model.KIND, id)
        return None if body is None else model.model_validate_json(body)

    async def all(self, model: type[R], owner: int | None = None) -> list[R]:
        if (hot := self._hot(model.KIND)) is not None:
            return [
                model.model_validate_json(hot[id][1]) for id in sorted(hot) if owner in (None, hot[id][0])
            ]
        rows = await self.transaction.run(
            "SELECT body FROM records WHERE scope = ? AND campaign = ? AND kind = ? "
            "AND owner = coalesce(?, owner) ORDER BY id",
            (self.scope, self.campaign, model.KIND, owner),
        )
        return [model.model_validate_json(body) for (body,) in rows]

    async def first(self, model: type[R]) -> R | None:
        return next(iter(await self.all(model)), None)

    async def add(self, record: R) -> R:
        """Save under a new id. Ids are never reused, so an old button can't reach a new record."""
        counter = f"last {record.KIND}"
        record.id = int(await self.read(counter, 0) or 0) + 1
        self._write(counter, 0, str(record.id), owner=0)
        await self.put(record)
        return record

    async def put(self, record: Record) -> None:
        await self.replace(record.KIND, record.id, record.model_dump_json(), record.owner)

    async def save(self, record: Record) -> None:
        await (self.put if record.id else self.add)(record)

    async def delete(self, record: Record) -> None:
        await self.replace(record.KIND, record.id, None, record.owner)

    async def read(self, kind: str, id: int) -> str | None:
        if (hot := self._hot(kind)) is not None:
            return hot[id][1] if id in hot else None
        rows = await self.transaction.run(
            "SELECT body FROM records WHERE scope = ? AND campaign = ? AND kind = ? AND id = ?",
            (self.scope, self.campaign, kind, id),
        )
        return rows[0][0] if rows else None

    async def replace(self, kind: str, id: int, body: str | None, owner: int) -> None:
        self.note(Change(kind, id, await self.read(kind, id), body))
        self.kinds_written.add(kind)
        self._write(kind, id, body, owner)

    def note(self, change: Change) -> None:
        if earlier := self.changes.get(change[:2]):
            change = change._replace(before=earlier.before)
        self.changes[change[:2]] = change

    def take_changes(self) -> list[Change]:
        changes, self.changes = self.changes, {}
        return [change for change in changes.values() if change.before != change.after]

    def _hot(self, kind: str) -> dict[int, tuple[int, str]] | None:
        hot = self.transaction.hot(self.scope)
        return hot.records.setdefault((self.campaign, kind), {}) if hot and kind in HOT_KINDS else None

    def _write(self, kind: str, id: int, body: str | None, owner: int) -> None:
        key, transaction = (self.scope, self.campaign, kind, id), self.transaction
        if (hot := self._hot(kind)) is not None:
            transaction.growth += len(body or "") - len(hot.get(id, (0, ""))[1])
            transaction.set_cached(hot, id, None if body is None else (owner, body))
        write = transaction.write if transaction.hot(self.scope) else transaction.rewrite
        if body is None:
            write("DELETE FROM records WHERE scope = ? AND campaign = ? AND kind = ? AND id = ?", key)
        else:
            write("INSERT OR REPLACE INTO records VALUES (?, ?, ?, ?, ?, ?)", (*key, owner, body))
