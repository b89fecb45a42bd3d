"""The bot's own bookkeeping: interactions already handled, and deletions to make."""

from db.shards import SCOPED_TABLES
from db.store import Store
from db.transaction import Transaction

# An id's upper bits are milliseconds. No interaction is delivered again an hour later.
_AN_HOUR_OF_IDS = 3_600_000 << 22
ENTRIES_DELETED_AT_ONCE = 1_000


def note_handled(transaction: Transaction) -> None:
    """For an action that wrote no log entry, which would have done this."""
    if transaction.interaction:
        transaction.changes.add_row("INSERT OR IGNORE INTO handled VALUES {rows}", (transaction.interaction,))


async def lately_handled(store: Store, limit: int) -> list[int]:
    rows = await store.query("SELECT interaction FROM handled ORDER BY 1 DESC LIMIT ?", (limit,))
    return [id for (id,) in reversed(rows)]


async def forget_old_interactions(store: Store) -> None:
    async with store.transaction() as transaction:
        sql = "DELETE FROM handled WHERE interaction < (SELECT max(interaction) FROM handled) - ?"
        transaction.write(sql, (_AN_HOUR_OF_IDS,))


async def delete_all(store: Store, scope: int, campaign: int | None = None) -> None:
    """A whole scope, or one of its campaigns. The log goes a slice at a time, so that nobody waits long."""
    place = "scope = ?1" if campaign is None else f"scope = ?1 AND campaign = {campaign:d}"
    a_slice = f"SELECT campaign, id FROM log WHERE {place} LIMIT {ENTRIES_DELETED_AT_ONCE}"
    is_last = False
    while not is_last:
        async with store.transaction(scope) as transaction:
            is_last = len(await transaction.run(a_slice, (scope,))) < ENTRIES_DELETED_AT_ONCE
            transaction.rewrite(
                f"DELETE FROM log WHERE scope = ?1 AND (campaign, id) IN ({a_slice})", (scope,)
            )
            if is_last:
                for table in SCOPED_TABLES if campaign is None else ("records", "outbox", "old_campaigns"):
                    transaction.rewrite(f"DELETE FROM {table} WHERE {place}", (scope,))
