"""A campaign's random tables, and what can happen to them."""

import json
from collections.abc import Iterable, Iterator, Mapping

from cogs.common.sentences import sentence
from cogs.common.story import Line, event, lines_of
from db.records import Record, Records
from games.facts import Fact, Filed
from games.random_tables.building import is_readable
from games.random_tables.reading import MAX_TABLES
from games.random_tables.table import Table, has_sound_dice
from games.text import fold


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
    IS_PERSONAL = IS_PASSING = True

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


class TableRolled(Fact):
    TAG, KIND = "table rolled", "table"

    table: str
    number: int
    result: str


class TablesFiled(Filed):
    TAG, KIND = "tables filed", "table"


@sentence.register
def _in_the_log(fact: TableRolled) -> str:
    return f"{fact.table}: {fact.result}"


@lines_of.register
def _in_the_journal(fact: TableRolled) -> list[Line]:
    return event("📜", sentence(fact))
