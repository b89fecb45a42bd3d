"""Servers that are known to have removed the bot. Their data goes once a grace is over.

Silence proves nothing: a server that added only the commands is never among the bot's guilds.
"""

from collections.abc import Collection

from db.store import Store
from db.upkeep import delete_all

_JOIN = "INSERT OR REPLACE INTO memberships VALUES {rows}"


async def note_arrival(store: Store, application: int, guild: int) -> None:
    async with store.transaction(guild) as transaction:
        transaction.changes.add_row(_JOIN, (guild, application))
        transaction.write("DELETE FROM departures WHERE scope = ?", (guild,))


async def note_departure(store: Store, guild: int, at: float) -> None:
    async with store.transaction(guild) as transaction:
        transaction.write("DELETE FROM memberships WHERE scope = ?", (guild,))
        transaction.write("INSERT OR IGNORE INTO departures VALUES (?, ?)", (guild, at))


async def note_visit(store: Store, guild: int) -> None:
    """It still uses the commands, though the bot isn't in it."""
    async with store.transaction(guild) as transaction:
        for table in ("memberships", "departures"):
            transaction.write(f"DELETE FROM {table} WHERE scope = ?", (guild,))


async def note_absences(store: Store, application: int, present: Collection[int], now: float) -> None:
    """For guilds that came or went while the bot was offline. Another bot's token sees other guilds."""
    rows = await store.query("SELECT scope FROM memberships WHERE application = ?", (application,))
    members = {scope for (scope,) in rows}
    async with store.transaction() as transaction:
        for guild in set(present) - members:
            transaction.changes.add_row(_JOIN, (guild, application))
            transaction.write("DELETE FROM departures WHERE scope = ?", (guild,))
    for guild in members - set(present):
        await note_departure(store, guild, now)


async def purge(store: Store, left_before: float, present: Collection[int]) -> None:
    for (scope,) in await store.query("SELECT scope FROM departures WHERE at <= ?", (left_before,)):
        if scope not in present:
            await delete_all(store, scope)
