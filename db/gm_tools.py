"""What a GM has on the go: called checks, a conflict, clocks and random tables."""

from typing import ClassVar

from pydantic import BaseModel, Field

from db.records import Record, Records
from games.operation_future.conflict import Conflict
from games.random_tables.table import Table

MAX_CLOCKS = 25
MAX_TABLES = 50
CALLS_KEPT = 25


class Posted(BaseModel):
    """Something with a message that is kept current, and a time after which it needn't wait."""

    channel_id: int | None = None
    message_id: int | None = None
    deadline: float = 0


class CalledHero(BaseModel):
    name: str
    player: int
    helpers: dict[int, str] = {}
    result: str = ""


class Call(Posted, Record):
    KIND: ClassVar[str] = "call"

    stat: str
    skill: str
    tn: int
    hidden: bool
    modifier: int = 0
    helpers: list[str] = Field(default_factory=list)
    label: str = ""
    privacy: str = ""
    heroes: dict[int, CalledHero]


class SavedConflict(Conflict, Posted, Record):
    """A campaign has one at most."""

    KIND: ClassVar[str] = "conflict"

    heroes: list[int]


class Clock(Record):
    KIND: ClassVar[str] = "clock"

    name: str
    size: int
    filled: int = 0
    threat: bool
    secret: bool


class SavedTable(Table, Record):
    KIND: ClassVar[str] = "table"

    @property
    def is_sound(self) -> bool:
        return bool(self.rows) and 0 < self.dice <= min(9, self.rows[-1].high)


async def remember_posted(
    model: type[Call] | type[SavedConflict], id: int, records: Records, channel_id: int, message_id: int
) -> None:
    if found := await records.get(model, id):
        await records.put(found.model_copy(update={"channel_id": channel_id, "message_id": message_id}))
