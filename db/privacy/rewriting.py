"""Going through a log a slice at a time to change its entries, so that nobody waits for it."""

from typing import NamedTuple

from db.transaction import Transaction

# About ten milliseconds' work.
ENTRIES_AT_ONCE = 50


class StoredEntry(NamedTuple):
    """The columns of an entry that can hold anything of a person's."""

    campaign: int
    id: int
    actor: int
    actor_name: str
    kind: str
    subject: int | None
    audience: str
    summary: str
    data: str
    story: str | None
    undoer: str
    changes: str


_SETTINGS = ", ".join(f"{name} = column{at}" for at, name in enumerate(StoredEntry._fields[2:], 4))
_REWRITE = (
    f"UPDATE log SET {_SETTINGS} FROM (VALUES {{rows}}) "
    "WHERE scope = column1 AND campaign = column2 AND id = column3"
)


async def entries_after(transaction: Transaction, scope: int, campaign: int, id: int) -> list[StoredEntry]:
    """The next slice of a scope's entries, which may run on into its next campaign."""
    sql = (
        f"SELECT {', '.join(StoredEntry._fields)} FROM log WHERE scope = ? AND (campaign, id) > (?, ?) "
        f"ORDER BY campaign, id LIMIT {ENTRIES_AT_ONCE}"
    )
    return [StoredEntry(*row) for row in await transaction.run(sql, (scope, campaign, id))]


def rewrite(transaction: Transaction, scope: int, old: StoredEntry, new: StoredEntry) -> None:
    if new != old:
        transaction.changes.add_row(_REWRITE, (scope, *new))
