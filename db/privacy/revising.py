"""Bringing a campaign that an older version stored up to date. A restart takes it up again."""

from collections.abc import Callable
from typing import Protocol

from db.privacy import rewriting
from db.privacy.rewriting import StoredEntry
from db.records import Records
from db.store import Store
from db.transaction import Transaction

_ONE = "WHERE scope = ? AND campaign = ?"


class Reviser(Protocol):
    """For one campaign. It studies the records and then each entry, before it is asked to revise any."""

    async def study_records(self, records: Records) -> None: ...

    def study(self, entry: StoredEntry) -> None: ...

    def revised(self, entry: StoredEntry) -> StoredEntry: ...

    async def revise_records(self, records: Records) -> None: ...


def note_as_old(transaction: Transaction, scope: int, campaign: int) -> None:
    sql = (
        "INSERT INTO old_campaigns SELECT ?1, ?2, 0, coalesce(max(id), 0) FROM log "
        "WHERE scope = ?1 AND campaign = ?2"
    )
    transaction.write(sql, (scope, campaign))


async def revise_old_campaigns(
    store: Store, new_reviser: Callable[[], Reviser], only_in: int | None = None
) -> None:
    """All of them, or one scope's."""
    sql = "SELECT scope, campaign, last FROM old_campaigns WHERE scope = coalesce(?, scope)"
    for scope, campaign, last in await store.query(sql, (only_in,)):
        await _revise(store, scope, campaign, last, new_reviser())


async def _slice(records: Records, after: int, last: int) -> list[StoredEntry]:
    entries = await rewriting.entries_after(records.transaction, records.scope, records.campaign, after)
    return [entry for entry in entries if entry.campaign == records.campaign and entry.id <= last]


async def _revise(store: Store, scope: int, campaign: int, last: int, reviser: Reviser) -> None:
    reading, studied_to = Records(Transaction(store), scope, campaign), 0
    await reviser.study_records(reading)
    while entries := await _slice(reading, studied_to, last):
        studied_to = entries[-1].id
        for entry in entries:
            reviser.study(entry)
    while await _revise_a_slice(store, scope, campaign, reviser):
        pass


async def _revise_a_slice(store: Store, scope: int, campaign: int, reviser: Reviser) -> bool:
    """Whether there is more to do."""
    async with store.transaction(scope) as transaction:
        progress = await transaction.run(
            f"SELECT revised_to, last FROM old_campaigns {_ONE}", (scope, campaign)
        )
        if not progress:  # An erasure has hurried it along, or it has been deleted.
            return False
        records = Records(transaction, scope, campaign)
        entries = await _slice(records, *progress[0])
        for entry in entries:
            rewriting.rewrite(transaction, scope, entry, reviser.revised(entry))
        if entries:
            transaction.write(
                f"UPDATE old_campaigns SET revised_to = ? {_ONE}", (entries[-1].id, scope, campaign)
            )
        else:
            await reviser.revise_records(records)
            transaction.write(f"DELETE FROM old_campaigns {_ONE}", (scope, campaign))
        return bool(entries)
