"""The log: the one record behind history, undo and dice statistics."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, NamedTuple

from db.records import Change, Records
from db.store import Store

# The kind under which a change to an entry's own data is noted.
ENTRY = "log entry"


class Audience(StrEnum):
    PUBLIC = "public"
    SECRET = "secret"  # whoever did it, and the GMs
    BLIND = "blind"  # the GMs
    PRIVATE = "private"  # whoever did it


class Undoer(StrEnum):
    NOBODY = "nobody"
    ACTOR = "actor"
    GM = "gm"


class Viewer(NamedTuple):
    user: int
    is_gm: bool


EVERYONE = Viewer(0, is_gm=False)
ANY_GM = Viewer(0, is_gm=True)


@dataclass
class Entry:
    id: int
    at: float
    actor: int
    actor_name: str
    kind: str
    subject: int | None
    audience: str
    summary: str
    data: str
    undoer: str
    undone: bool = False
    channel_id: int | None = None
    message_id: int | None = None

    @property
    def is_public(self) -> bool:
        return self.audience == Audience.PUBLIC


COLUMNS = ", ".join(Entry.__dataclass_fields__)
_ADD_ENTRIES = (
    f"INSERT INTO log (scope, campaign, interaction, faces, changes, story, {COLUMNS}) VALUES {{rows}}"
)
_NOTE_MESSAGES = (
    "UPDATE log SET channel_id = column4, message_id = column5 FROM (VALUES {rows}) "
    "WHERE scope = column1 AND campaign = column2 AND id = column3"
)


def seen_by(viewer: Viewer) -> tuple[str, list[object]]:
    """The one filter that every reader of the log goes through."""
    return (
        "(audience = 'public' OR (audience IN ('secret', 'private') AND actor = ?) "
        "OR (audience IN ('secret', 'blind') AND ?))",
        [viewer.user, viewer.is_gm],
    )


def note_message(store: Store, scope: int, campaign: int, entry: int, channel: int, message: int) -> None:
    """Where an entry is shown. It is only a note, so that a roll costs one commit."""
    store.note(scope, _NOTE_MESSAGES, (scope, campaign, entry, channel, message))


class Log:
    """One campaign's entries. Reading shows those that were saved before this transaction."""

    def __init__(self, records: Records) -> None:
        self.records = records

    async def _run(self, verb: str, condition: str, parameters: Sequence[object]) -> list[Any]:
        return await self.records.transaction.run(
            f"{verb} WHERE scope = ? AND campaign = ? AND {condition}",
            (self.records.scope, self.records.campaign, *parameters),
        )

    async def append(self, entry: Entry, faces: dict[int, list[int]], story: str | None = None) -> Entry:
        """Add an entry that owns every change made since the last one. A story puts it in the journal."""
        records, transaction = self.records, self.records.transaction
        entry.id = await transaction.next_entry_id(records.scope, records.campaign)
        changes = records.take_changes()
        snapshots = json.dumps(changes) if changes and entry.undoer != Undoer.NOBODY else "[]"
        interaction, transaction.interaction = transaction.interaction, None
        row = (
            records.scope,
            records.campaign,
            interaction,
            json.dumps(faces),
            snapshots,
            story,
            *vars(entry).values(),
        )
        transaction.changes.add_row(_ADD_ENTRIES, row)
        return entry

    async def get(self, id: int, viewer: Viewer | None = None) -> Entry | None:
        """An entry that the viewer may see or, without one, any entry for the bot's own use."""
        seen, parameters = seen_by(viewer) if viewer else ("1", [])
        rows = await self._run(f"SELECT {COLUMNS} FROM log", f"id = ? AND {seen}", [id, *parameters])
        return Entry(*rows[0]) if rows else None

    async def latest(
        self,
        viewer: Viewer,
        limit: int,
        *,
        before: int | None = None,
        after: int | None = None,
        kinds: Sequence[str] = (),
        not_kind: str | None = None,
        about_roll: int | None = None,
        holding: Mapping[str, object] | None = None,
        **equal_to: object,
    ) -> list[Entry]:
        """Entries, newest first. `holding` names fields of their data, and `equal_to` the table's columns."""
        seen, parameters = seen_by(viewer)
        conditions = [seen]
        tests: dict[str, object] = {"id < ?": before, "id > ?": after, "kind != ?": not_kind}
        tests["json_extract(data, '$.roll') = ?"] = about_roll
        tests |= {f"json_extract(data, '$.{name}') = ?": value for name, value in (holding or {}).items()}
        tests |= {f"{name} = ?": value for name, value in equal_to.items()}
        for test, value in tests.items():
            if value is not None:
                conditions.append(test)
                parameters.append(value)
        if kinds:
            conditions.append(f"kind IN ({', '.join('?' * len(kinds))})")
        rows = await self._run(
            f"SELECT {COLUMNS} FROM log",
            f"{' AND '.join(conditions)} ORDER BY id DESC LIMIT ?",
            [*parameters, *kinds, limit],
        )
        return [Entry(*row) for row in rows]

    async def update(self, entry: Entry, **columns: object) -> None:
        """Change some of an entry's columns. A change to its data is noted for undo."""
        if "data" in columns:
            self.records.note(Change(ENTRY, entry.id, entry.data, str(columns["data"])))
        self.records.transaction.write(
            f"UPDATE log SET {', '.join(f'{name} = ?' for name in columns)} "
            "WHERE scope = ? AND campaign = ? AND id = ?",
            (*columns.values(), self.records.scope, self.records.campaign, entry.id),
        )
        vars(entry).update({name: value for name, value in columns.items() if name != "story"})

    async def last_by(self, user: int, until: float, among_latest: int | None = None) -> int:
        """The id of the last thing that someone had done by then, or 0. `among_latest` bounds the cost.

        What was done `by_proxy` is in their name, but they weren't there.
        """
        [(newest,)] = await self._run("SELECT coalesce(max(id), 0) FROM log", "1", [])
        rows = await self._run(
            "SELECT id FROM log",
            f"id > ? AND actor = ? AND at <= ? AND audience != '{Audience.PRIVATE}' "
            "AND json_extract(data, '$.by_proxy') IS NULL ORDER BY id DESC LIMIT 1",
            [newest - among_latest if among_latest else 0, user, until],
        )
        return int(rows[0][0]) if rows else 0

    async def changes_of(self, entry: Entry) -> list[Change]:
        """Each record that the entry changed, as it was before and after."""
        [(changes,)] = await self._run("SELECT changes FROM log", "id = ?", [entry.id])
        return [Change(*change) for change in json.loads(changes)]

    async def face_counts(self, sides: int, viewer: Viewer, actor: int | None = None) -> dict[int, int]:
        seen, parameters = seen_by(viewer)
        rows = await self._run(
            f"SELECT face.value, count(*) FROM log, json_each(faces, '$.\"{int(sides)}\"') AS face",
            f"{seen} AND actor = coalesce(?, actor) GROUP BY 1",
            [*parameters, actor],
        )
        return dict(rows)
