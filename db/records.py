"""Typed records within one campaign. Every write is noted, so that undo needs no inverse moves."""

from typing import ClassVar, NamedTuple, Self, TypeVar

from db.transaction import Transaction
from db.writer import Stored
from games.data import Model

SCOPE_WIDE = 0


class Record(Model):
    """Something that is stored. Export, import, erasure and undo learn all they need from its class."""

    KIND: ClassVar[str]
    # Whether a campaign's file holds it, and how many of it at most.
    TRAVELS: ClassVar[bool] = True
    MOST: ClassVar[int] = 1_000
    # Whether only its owner may export it.
    IS_PRIVATE: ClassVar[bool] = False
    # Whether it is its owner's work, and so is erased with them. See `left_by_owner`.
    IS_PERSONAL: ClassVar[bool] = False
    # Whether it is only a setting or an offer in hand, which /privacy show needn't list.
    IS_PASSING: ClassVar[bool] = False
    # Whether it holds things of other people's, under their ids or with a `player`. Each loses its `name`
    # when its player is erased.
    NAMES_PEOPLE: ClassVar[bool] = False
    # Whether it is what a log entry's `subject` refers to, outside a game's moves.
    IS_SUBJECT: ClassVar[bool] = False
    # False if its id is something else's, such as its user's.
    IS_NUMBERED: ClassVar[bool] = True
    # Whether it is small and most actions read it, so that it is kept in memory.
    IS_HOT: ClassVar[bool] = False
    # Whether it is large, and often looked for in vain, so that only its ids are kept in memory.
    IS_LISTED: ClassVar[bool] = False

    id: int = 0
    owner: int = 0

    @property
    def is_sound(self) -> bool:
        """Whether play could have made it. An import asks, as a file can be edited."""
        return True

    @property
    def unique_name(self) -> str | None:
        """What no other of its kind in the campaign may share. An undo or an import checks."""
        return None

    async def left_by_owner(self, records: "Records") -> Self | None:
        """What stays of a personal record when its owner is erased, because others share it."""
        return None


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
        found = await self.transaction.records(self.scope, self.campaign, model.KIND, owner)
        return [model.model_validate_json(stored.body) for stored in found]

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
        """Save under the id that it has."""
        await self.replace(record.KIND, record.id, record.model_dump_json(), record.owner)

    async def save(self, record: Record) -> None:
        """Put it if it has an id, and add it if not."""
        await (self.put if record.id else self.add)(record)

    async def delete(self, record: Record) -> None:
        await self.replace(record.KIND, record.id, None, record.owner)

    async def read(self, kind: str, id: int) -> str | None:
        """A record's JSON, unparsed."""
        stored = await self.transaction.record((self.scope, self.campaign, kind, id))
        return stored.body if stored else None

    async def replace(self, kind: str, id: int, body: str | None, owner: int) -> None:
        """Write a record's JSON, or with None delete it, and note the change for undo."""
        before = await self.read(kind, id)
        if body != before:
            self.note(Change(kind, id, before, body))
            self.kinds_written.add(kind)
            self._write(kind, id, body, owner)

    def note(self, change: Change) -> None:
        if earlier := self.changes.get(change[:2]):
            change = change._replace(before=earlier.before)
        self.changes[change[:2]] = change

    def ids_written(self, model: type[Record]) -> list[int]:
        """Those that this transaction has saved or deleted."""
        place = (self.scope, self.campaign, model.KIND)
        return [key[3] for key in self.transaction.changes.records if key[:3] == place]

    async def size_of(self, model: type[Record]) -> int:
        """How many characters are stored of a kind, without loading them."""
        sql = "SELECT total(length(body)) FROM records WHERE scope = ? AND campaign = ? AND kind = ?"
        [(size,)] = await self.transaction.run(sql, (self.scope, self.campaign, model.KIND))
        return int(size)

    def take_changes(self) -> list[Change]:
        """The changes since this was last called, which a log entry then owns."""
        changes, self.changes = self.changes, {}
        return [change for change in changes.values() if change.before != change.after]

    def _write(self, kind: str, id: int, body: str | None, owner: int) -> None:
        stored = None if body is None else Stored(owner, body)
        self.transaction.changes.records[self.scope, self.campaign, kind, id] = stored
