"""What a GM has on the go: called checks, clocks and random tables."""

import json
from collections.abc import Iterable, Iterator, Mapping

from pydantic import BaseModel, Field

from cogs.common.standing import Posted
from db.games import is_sound_time
from db.records import Record, Records
from games.operation_future.judgement import Check, Part
from games.operation_future.soundness import MAX_NOTE, is_sound_check
from games.operation_future.words import PRIVACY_WORDS
from games.random_tables.reading import MAX_TABLES as MAX_TABLES
from games.random_tables.reading import is_readable
from games.random_tables.table import Table, has_sound_dice
from games.references import Name, Words
from games.text import fold, is_name

MAX_CLOCKS = 25
CALLS_KEPT = 25
MAX_CALLED = 10
MAX_SEGMENTS = 20


class CalledHero(BaseModel):
    name: str
    player: int
    helpers: dict[int, Name] = {}
    result: str = ""


class Call(Posted, Record):
    KIND = "call"
    MOST = CALLS_KEPT
    IS_PERSONAL = NAMES_PEOPLE = True

    stat: str
    skill: str
    tn: int
    hidden: bool
    modifier: int = 0
    helpers: list[Name] = Field(default_factory=list)
    label: Words = ""
    privacy: str = ""
    heroes: dict[int, CalledHero]

    @property
    def is_sound(self) -> bool:
        parts = [Part(name=name, value=0) for name in (self.stat, self.skill)]
        checks = [
            Check(
                parts=parts,
                tn=self.tn,
                modifier=self.modifier,
                helpers=[*self.helpers, *hero.helpers.values()],
            )
            for hero in self.heroes.values()
        ]
        texts = [self.label, *(hero.name + hero.result for hero in self.heroes.values())]
        return (
            0 < len(self.heroes) <= MAX_CALLED
            and all(0 < id < 2**40 and 0 < hero.player < 2**63 for id, hero in self.heroes.items())
            and all(map(is_sound_check, checks))
            and all(len(text) <= MAX_NOTE for text in texts)
            and self.privacy in ("", *PRIVACY_WORDS)
            and is_sound_time(self.deadline)
        )


class Clock(Record):
    KIND = "clock"
    MOST = MAX_CLOCKS

    name: str
    size: int
    filled: int = 0
    threat: bool
    secret: bool

    @property
    def is_sound(self) -> bool:
        return is_name(self.name) and 2 <= self.size <= MAX_SEGMENTS and 0 <= self.filled <= self.size

    @property
    def unique_name(self) -> str:
        return fold(self.name)


class ClockMessage(Posted, Record):
    """Under its clock's id. It is apart so that undoing a tick doesn't depend on where the clock is shown."""

    KIND = "clock message"
    TRAVELS = IS_NUMBERED = False


class Muted(Record):
    """Under the id of a user who wants no reminders."""

    KIND = "reminder setting"
    MOST = 10_000
    IS_PERSONAL = True
    IS_NUMBERED = False


class SavedTable(Table, Record):
    KIND = "table"
    MOST = MAX_TABLES
    IS_PERSONAL = True

    @property
    def is_sound(self) -> bool:
        return is_readable(self) and has_sound_dice(self)

    @property
    def unique_name(self) -> str:
        return fold(self.name)


class OtherReading(Record):
    """What someone's last file would have given if read the other way. It is kept under their id."""

    KIND = "other reading"
    TRAVELS = IS_NUMBERED = False
    IS_PERSONAL = True

    # The entry that saved the first reading, and the names of the tables that it added.
    entry: int
    added: list[str]
    tables: list[Table]


class Shelf(Mapping[str, SavedTable]):
    """A campaign's tables, by folded name. They can be large, so each is parsed only when it is asked for."""

    def __init__(self, stored: Iterable[tuple[str, str]]) -> None:
        self._stored = {fold(name): (name, body) for name, body in stored}
        self._parsed: dict[str, SavedTable] = {}

    @classmethod
    async def of(cls, records: Records) -> "Shelf":
        sql = (
            "SELECT json_extract(body, '$.name'), body FROM records "
            "WHERE scope = ? AND campaign = ? AND kind = ? ORDER BY id"
        )
        return cls(await records.transaction.run(sql, (records.scope, records.campaign, SavedTable.KIND)))

    def with_bodies(self, removed: Iterable[str], added: Iterable[str]) -> "Shelf":
        """As it would be with some stored tables taken out, and others put in."""
        gone = {fold(json.loads(body)["name"]) for body in removed}
        kept = [stored for key, stored in self._stored.items() if key not in gone]
        return Shelf([*kept, *((json.loads(body)["name"], body) for body in added)])

    @property
    def names(self) -> list[str]:
        return [name for name, _ in self._stored.values()]

    def __getitem__(self, key: str) -> SavedTable:
        if key not in self._parsed:
            self._parsed[key] = SavedTable.model_validate_json(self._stored[key][1])
        return self._parsed[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._stored)

    def __len__(self) -> int:
        return len(self._stored)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Shelf) and self._stored == other._stored
