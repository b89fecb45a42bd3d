"""Putting back the records that one log entry changed."""

import json

from db.log import ENTRY, Entry, Log
from games.errors import Refusal
from games.facts import Fact
from games.references import as_plain
from games.text import shorten


class Undone(Fact):
    TAG = KIND = "undo"

    # None once its author has been erased.
    entry: int | None = None


async def undo(log: Log, entry: Entry) -> list[Entry]:
    """Restore what the entry changed, unless it has changed again. Returns entries whose data went back."""
    if entry.undone:
        raise Refusal(f"Entry {entry.id} has already been undone.")
    restored = []
    for change in await log.changes_of(entry):
        amended = await log.get(change.id) if change.kind == ENTRY else None
        now = amended.data if amended else await log.records.read(change.kind, change.id)
        if not _same(now, change.after):
            raise Refusal(
                f"I can't undo “{shorten(entry.summary, 200)}”: it has changed again, and that would be "
                "lost. Make the edit by hand, or have the later entries in ⟦/log⟧ undone first, by number."
            )
        if amended:
            await log.update(amended, data=change.before)
            restored.append(amended)
        else:
            owner = json.loads(change.before)["owner"] if change.before else 0
            await log.records.replace(change.kind, change.id, change.before, owner)
    await log.update(entry, undone=True)
    return restored


def _same(first: str | None, second: str | None) -> bool:
    return bool(as_plain(json.loads(first or "null")) == as_plain(json.loads(second or "null")))
